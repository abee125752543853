// What a knapsack may ask beyond the most value within its capacities.
#pragma once

#include <utility>
#include <vector>

#include "engine/knapsack/problem.hpp"

namespace brood::knapsack {

enum class Sense { at_most, at_least, exactly };

using ItemPair = std::pair<std::uint32_t, std::uint32_t>;

// They go with a `Problem`, whose weights and capacities may then be negative.
struct Rules {
  std::vector<Sense> senses;  // For each dimension; empty if all are capacities.
  bool minimize = false;
  std::vector<ItemPair> requirements;  // A copy of the first needs a copy of the second.
  std::vector<ItemPair> exclusions;    // A copy of the one rules out any of the other.

  Sense sense(std::size_t dimension) const { return senses.empty() ? Sense::at_most : senses[dimension]; }
  // Times a value, it gives a gain: more of that is better.
  int direction() const { return minimize ? -1 : 1; }
};

}  // namespace brood::knapsack
