#include "engine/knapsack/price.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/random.hpp"

namespace brood::knapsack {
namespace {

Price price_of(Item item) { return {item.value, item.weight}; }

// Appends the steps along the class's upper convex hull, each a worse buy than the last (Sinha and Zoltners,
// 1979). The linear program takes them as if they were single items.
void add_hull_steps(std::span<const Item> item_class, std::vector<Item>& steps, Meter& meter) {
  const std::size_t first = steps.size();
  Item last = {0, 0};
  for (const Item item : meter.over(item_class)) {
    Item step = {item.weight - last.weight, item.value - last.value};
    while (steps.size() > first && price_of(steps.back()).reduced_cost(step) >= 0) {
      step = {step.weight + steps.back().weight, step.value + steps.back().value};
      steps.pop_back();
    }
    steps.push_back(step);
    last = item;
  }
}

// One of a few items drawn at random: just past where the capacity's share of the weight suggests the price
// lies.
Price choose_pivot(std::span<const Item> items, double share, Random& random) {
  std::array<Item, 7> sample;
  if (items.size() < 8 * sample.size()) return price_of(random.pick(items));
  for (Item& item : sample) item = random.pick(items);
  const auto rank = static_cast<std::size_t>(
      std::clamp(share * sample.size() + (share < 0.5 ? 1 : -1), 0.0, sample.size() - 1.0));
  std::ranges::nth_element(sample, sample.begin() + rank,
                           [](Item a, Item b) { return price_of(b).reduced_cost(a) > 0; });
  return price_of(sample[rank]);
}

}  // namespace

Price PriceFinder::find(const ItemClasses& classes, Meter& meter) {
  if (classes.items.size() == classes.size()) {
    meter.copy(classes.items, steps_);
  } else {
    steps_.clear();
    steps_.reserve(classes.items.size());
    for (const std::uint32_t item_class : meter.up_to(classes.size()))
      add_hull_steps(classes[item_class], steps_, meter);
  }
  return find(steps_, classes.capacity, meter);
}

Price PriceFinder::find(std::span<Item> items, std::int64_t capacity, Meter& meter) {
  Item total = {0, 0};
  for (const Item item : meter.over(items)) total = {total.weight + item.weight, total.value + item.value};
  if (total.weight <= capacity) return {};
  return is_small(total) ? select<std::int64_t>(items, capacity, total.weight, meter)
                         : select<Int128>(items, capacity, total.weight, meter);
}

// A weighted quickselect (Balas and Zemel, 1980). The partition takes no branch.
template <class Wide>
Price PriceFinder::select(std::span<Item> items, std::int64_t capacity, std::int64_t total, Meter& meter) {
  constexpr int sign_bit = 8 * sizeof(Wide) - 1;
  if (spare_size_ < items.size()) {
    spare_.reset();
    spare_ = std::make_unique_for_overwrite<Item[]>(items.size());
    spare_size_ = items.size();
  }
  std::span<Item> spare(spare_.get(), spare_size_);
  Random random(items.size());
  while (true) {
    const Price pivot =
        choose_pivot(items, static_cast<double>(capacity) / static_cast<double>(total), random);
    std::size_t better = 0, worse = 0;
    std::int64_t better_weight = 0, worse_weight = 0;
    for (const Item item : meter.over(items)) {
      const Wide reduced_cost = pivot.reduced_cost<Wide>(item);
      const std::int64_t is_worse = static_cast<std::int64_t>(reduced_cost >> sign_bit);
      const std::int64_t is_better = static_cast<std::int64_t>(-reduced_cost >> sign_bit);
      items[better] = item;
      spare[worse] = item;
      better -= is_better;
      worse -= is_worse;
      better_weight += item.weight & is_better;
      worse_weight += item.weight & is_worse;
    }
    if (better_weight > capacity) {
      items = items.first(better);
      total = better_weight;
    } else if (total - worse_weight > capacity) {
      return pivot;
    } else {
      capacity -= total - worse_weight;
      total = worse_weight;
      items = std::exchange(spare, items).first(worse);
    }
  }
}

}  // namespace brood::knapsack
