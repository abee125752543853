// A knapsack's rules as linear constraints on the copies of its items.
#pragma once

#include <functional>

#include "engine/families/knapsack/rules/ranges.hpp"

namespace brood::knapsack {

struct LinearRule {
  // Pairs of an item and its coefficient. No item stands twice, and none that has no copies.
  std::vector<std::pair<std::uint32_t, std::int64_t>> terms;
  Sense sense;
  std::int64_t amount;
};

// Whether the exclusion is among the linear rules: it is unless an item may have several copies.
bool is_linear(ItemPair exclusion, const Ranges& ranges);

void for_each_linear_rule(const Problem& problem, const Rules& rules, const Ranges& ranges,
                          const std::function<void(const LinearRule&)>& visit);

}  // namespace brood::knapsack
