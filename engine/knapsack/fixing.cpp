#include "engine/knapsack/fixing.hpp"

#include <algorithm>
#include <tuple>

namespace brood::knapsack {
namespace {

// Sums over the ranks up to any one (Fenwick, 1994).
template <class Sum>
class RankSums {
 public:
  RankSums(std::size_t ranks, Meter& meter) : sums_(meter.filled<Sum>(ranks)) {}

  // Returns the sum up to this rank, with the term.
  Sum add(std::size_t rank, Sum term) {
    for (std::size_t at = rank; term != 0 && at < sums_.size(); at |= at + 1) sums_[at] += term;
    Sum sum = 0;
    for (std::size_t end = rank + 1; end != 0; end &= end - 1) sum += sums_[end - 1];
    return sum;
  }

 private:
  std::vector<Sum> sums_;
};

}  // namespace

std::vector<Fixing> fix_by_loss(std::span<const Bundle> bundles, std::int64_t capacity,
                                const Relaxation& relaxation, Int128 gap, Meter& meter) {
  std::vector<Fixing> fixings = meter.filled<Fixing>(bundles.size());
  for (const std::uint32_t place : meter.up_to(bundles.size())) {
    const Int128 reduced_cost = relaxation.reduced_cost(bundles[place]);
    const bool left = -reduced_cost > gap || bundles[place].weight > capacity;
    fixings[place] = reduced_cost > gap ? Fixing::taken : left ? Fixing::left : Fixing::open;
  }
  return fixings;
}

std::vector<Fixing> fix_by_dominance(std::vector<Bundle>& bundles, std::int64_t capacity,
                                     const Relaxation& relaxation, Int128 gap, Meter& meter) {
  // In this order, a bundle's dominators are the earlier ones of no less value.
  meter.sort(bundles, [](const Bundle& a, const Bundle& b) {
    return std::tie(a.weight, b.value, a.id) < std::tie(b.weight, a.value, b.id);
  });
  const std::size_t size = bundles.size();
  std::vector<std::pair<std::int64_t, std::uint32_t>> dearest_first;
  dearest_first.reserve(size);
  for (const std::uint32_t place : meter.up_to(size))
    dearest_first.emplace_back(-bundles[place].value, place);
  meter.sort(dearest_first, std::less());

  std::vector<Fixing> fixings = meter.filled(size, Fixing::open);
  RankSums<std::int64_t> weights(size, meter);
  RankSums<Int128> losses(size, meter);
  for (const auto& [value, place] : dearest_first) {
    meter.spend(4);
    const std::int64_t weight = weights.add(place, bundles[place].weight);
    const Int128 loss = losses.add(place, std::max<Int128>(-relaxation.reduced_cost(bundles[place]), 0));
    if (weight > capacity || loss > gap) fixings[place] = Fixing::left;
  }
  losses = RankSums<Int128>(size, meter);
  for (std::size_t rank = size; rank-- > 0;) {
    meter.spend(4);
    const std::size_t place = dearest_first[rank].second;
    // If a bundle can be neither taken nor left, the target is out of reach, and either fixing will do.
    if (losses.add(size - 1 - place, std::max<Int128>(relaxation.reduced_cost(bundles[place]), 0)) > gap)
      fixings[place] = Fixing::taken;
  }
  return fixings;
}

}  // namespace brood::knapsack
