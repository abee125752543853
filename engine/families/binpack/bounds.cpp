#include "engine/families/binpack/bounds.hpp"

namespace brood::binpack {
namespace {

// A dual feasible function gives the items new sizes under which every bin still fits, so their total over
// the new capacity is a bound. This is u^(k) of Fekete and Schepers (2001), and for k = 0 the identity.
//
// It is applied after a second such function: for a threshold t of at most half the capacity, items below t
// vanish, and items that leave less room than t fill their bin. With k = 0 that is the bound L2 of Martello
// and Toth (1990).
std::int64_t bound_by_rounding(const Order& order, int k, Meter& meter) {
  const Int128 capacity = order.capacity, full = k == 0 ? capacity : k * (k + 1);
  const auto rounded = [&](std::uint32_t place) -> Int128 {
    if (k == 0) return order.sizes[place];
    const Int128 stretched = Int128{order.sizes[place]} * (k + 1), steps = stretched / capacity;
    return steps * (steps * capacity == stretched ? k : k + 1);
  };
  Int128 total = 0;
  for (const std::uint32_t place : meter.up_to(order.size())) total += rounded(place) * order.demands[place];
  Int128 most = total;
  std::uint32_t large = 0;
  for (std::uint32_t end = order.size(); end > 0 && order.sizes[end - 1] <= order.capacity / 2; --end) {
    const std::uint32_t small = end - 1;
    meter.spend();
    for (; order.sizes[large] > order.capacity - order.sizes[small]; ++large)
      total += (full - rounded(large)) * order.demands[large];
    most = std::max(most, total);
    total -= rounded(small) * order.demands[small];
  }
  return static_cast<std::int64_t>((most + full - 1) / full);
}

}  // namespace

// Martello and Toth's dominance: if an item's largest possible partner fills the bin, or no two items fit
// beside it, then whatever shares its bin can change places with that partner.
Cutting take_dominant_bins(Order& order, Meter& meter) {
  Cutting taken;
  Demands& demands = order.demands;
  Remaining remaining(demands);
  std::uint32_t end = order.size();
  for (std::uint32_t item = remaining.from(0); item < order.size(); meter.spend()) {
    while (demands[end - 1] == 0) --end;
    const std::int64_t room = order.capacity - order.sizes[item];
    std::uint32_t partner = remaining.from(order.first_fitting(room));
    if (partner == item && demands[item] == 1) partner = remaining.from(item + 1);
    if (partner != order.size() && order.sizes[partner] != room && order.sizes[end - 1] <= room / 2) {
      item = remaining.from(item + 1);
      continue;
    }
    Pattern pattern = {{std::min(item, partner), partner == item ? 2 : 1}};
    if (partner != item && partner != order.size()) pattern.push_back({std::max(item, partner), 1});
    const std::int64_t times = most_times(pattern, demands);
    subtract(pattern, times, demands);
    taken.add(std::move(pattern), times);
    item = remaining.from(item);
  }
  return taken;
}

std::int64_t lower_bound(const Order& order, std::int64_t enough, Meter& meter) {
  constexpr int most_steps = 10;
  std::int64_t bound = 0;
  for (int k = 0; k <= most_steps && bound < enough; ++k)
    bound = std::max(bound, bound_by_rounding(order, k, meter));
  return bound;
}

}  // namespace brood::binpack
