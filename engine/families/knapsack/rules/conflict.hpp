// Says why a knapsack has no packing: it finds rules that cannot all hold, and from which none can be left
// out.
#pragma once

#include "engine/families/knapsack/rules/solver.hpp"

namespace brood::knapsack {

struct RuleName {
  enum class Kind { dimension, minimum, group, requirement, exclusion } kind;
  std::uint32_t index;  // Of the dimension, the item, the group or the pair.
};

struct Conflict {
  std::vector<RuleName> rules;
  bool minimal = true;  // Otherwise the search was cut short: they conflict, but some may not be needed.
};

// The problem must have no packing. The items' counts always hold, and are never named.
Conflict find_conflict(const Problem& problem, const Rules& rules, RuledSolver& solver);

}  // namespace brood::knapsack
