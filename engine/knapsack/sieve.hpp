// A first, cheap cut for a 0-1 knapsack of which only a small part fits: two passes of a few instructions an
// item.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/knapsack/menus.hpp"
#include "engine/knapsack/price.hpp"

namespace brood::knapsack {

class Sieve {
 public:
  // False if the problem is not of that kind. Otherwise kept() has every item of every selection of the best
  // value, in order. `total` is the sum of the items.
  bool sift(const Menus& menus, Item total, Meter& meter);

  const Menus& kept() const { return kept_; }
  std::uint32_t origin(std::uint32_t item) const { return origins_[item]; }

 private:
  void keep(const Menus& menus, Price price, std::int64_t least_surplus, Meter& meter);

  Menus kept_;
  std::vector<std::uint32_t> origins_;
  PriceFinder finder_;
};

}  // namespace brood::knapsack
