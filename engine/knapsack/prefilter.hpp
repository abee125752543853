// A first, cheap cut for a 0-1 knapsack of which only a small part fits: two passes of a few instructions an
// item.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/knapsack/multiple_choice.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

class Prefilter {
 public:
  // False if the problem is not of that kind. Otherwise kept() has every item of every selection of the best
  // value, in order. `total` is the sum of the items.
  bool filter(const ItemClasses& classes, Item total, Meter& meter);

  const ItemClasses& kept() const { return kept_; }
  std::uint32_t origin(std::uint32_t item) const { return origins_[item]; }

 private:
  void keep(const ItemClasses& classes, Price price, std::int64_t least_reduced_cost, Meter& meter);

  ItemClasses kept_;
  std::vector<std::uint32_t> origins_;
  PriceFinder finder_;
};

}  // namespace brood::knapsack
