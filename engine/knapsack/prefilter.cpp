#include "engine/knapsack/prefilter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace brood::knapsack {

void Prefilter::keep(const ItemClasses& classes, Price price, std::int64_t least_reduced_cost, Meter& meter) {
  meter.resize(origins_, classes.size());
  std::uint32_t* end = origins_.data();
  const Item* const items = classes.items.data();
  const auto is_kept = [&](std::size_t place) {
    return price.reduced_cost<std::int64_t>(items[place]) >= least_reduced_cost;
  };
  // Few are kept, so a word of them is judged before any is stored.
  for (const std::size_t word : meter.up_to((classes.size() + 63) / 64)) {
    std::uint64_t kept = 0;
#pragma GCC unroll 8
    for (std::size_t place = std::min(classes.size(), 64 * word + 64); place-- > 64 * word;)
      kept = 2 * kept + (is_kept(place) ? 1 : 0);
    for (; kept != 0; kept &= kept - 1) *end++ = 64 * word + std::countr_zero(kept);
  }
  meter.resize(kept_.items, end - origins_.data());
  for (const std::uint32_t place : meter.up_to(kept_.items.size()))
    kept_.items[place] = classes.items[origins_[place]];
}

bool Prefilter::filter(const ItemClasses& classes, Item total, Meter& meter) {
  constexpr std::size_t samples = 32;
  const std::size_t count = classes.size();
  if (classes.items.size() != count || count < 8 * samples || total.weight / 16 < classes.capacity ||
      !is_small(total))
    return false;

  // Guess a price at which a few times the capacity is worth taking. If more than the capacity is, the true
  // price is no lower, and so can be found among those items.
  std::array<Item, samples> sample;
  for (std::size_t place = 0; place < samples; ++place)
    sample[place] = classes.items[place * count / samples];
  const Price guess =
      finder_.find(sample, 4 * classes.capacity / static_cast<std::int64_t>(count / samples), meter);
  keep(classes, guess, 0, meter);
  const std::size_t candidates = kept_.items.size();
  const Price price = finder_.find(kept_.items, classes.capacity, meter);
  if (price.value == 0 || candidates > count / 2) return false;

  // Take the items of positive reduced cost, then those of none until one does not fit. That selection leaves
  // less room than such an item weighs, so it is within that weight's price of the bound. An item that loses
  // more is out.
  std::int64_t heaviest_tie = 0;
  for (const std::uint32_t place : meter.over(std::span(origins_).first(candidates))) {
    const Item item = classes.items[place];
    if (price.reduced_cost<std::int64_t>(item) == 0) heaviest_tie = std::max(heaviest_tie, item.weight);
  }
  keep(classes, price, -price.value * heaviest_tie, meter);
  kept_.capacity = classes.capacity;
  meter.resize(kept_.starts, kept_.items.size() + 1);
  std::iota(kept_.starts.begin(), kept_.starts.end(), 0);
  return true;
}

}  // namespace brood::knapsack
