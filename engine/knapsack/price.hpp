// A dual price for weight, which turns the capacity into a cost: the Lagrangian relaxation.
//
// At a price p an item's reduced cost is value - p * weight. A selection within capacity C has
//     value <= p * C + the sum of its reduced costs
//           <= p * C + the sum of each class's best reduced cost, or 0.
// So what a selection loses against the best reduced costs comes off that bound. All of it is exact in 128
// bits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/multiple_choice.hpp"

namespace brood::knapsack {

// Of the total weight and value of a problem: whether all its reduced costs and bounds fit 64 bits.
constexpr bool is_small(Item total) { return Int128{total.weight} * total.value < Int128{1} << 61; }

// The fraction value / weight. Reduced costs and bounds are scaled by `weight`, to be whole.
struct Price {
  std::int64_t value = 0;
  std::int64_t weight = 1;

  // 64 bits are enough where is_small holds.
  template <class Wide = Int128>
  Wide reduced_cost(Item item) const {
    return Wide{item.value} * weight - Wide{value} * item.weight;
  }
  Int128 best_reduced_cost(std::span<const Item> item_class) const {
    Int128 best = 0;
    for (const Item item : item_class) best = std::max(best, reduced_cost(item));
    return best;
  }
};

// Finds the price that gives the tightest bound, which is that of the linear program. At that price, the
// lightest items of best reduced cost fit together.
class PriceFinder {
 public:
  // Takes linear time on average. The price is 0 if the heaviest items fit.
  Price find(const ItemClasses& classes, Meter& meter);
  // The same for single items, which it overwrites.
  Price find(std::span<Item> items, std::int64_t capacity, Meter& meter);

 private:
  template <class Wide>
  Price select(std::span<Item> items, std::int64_t capacity, std::int64_t total, Meter& meter);

  std::vector<Item> steps_;
  std::unique_ptr<Item[]> spare_;
  std::size_t spare_size_ = 0;
};

}  // namespace brood::knapsack
