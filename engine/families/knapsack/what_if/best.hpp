// The packings that come after the best, by Lawler's partition (1972): once a packing is listed, the others
// in its box fall into smaller boxes, by the first item at which they differ from it. A box is solved only
// when its Lagrangian bound is the highest left.
#pragma once

#include "engine/families/knapsack/rules/solver.hpp"

namespace brood::knapsack {

// `list` holds an optimal packing. Adds others in order of value, until it holds `wanted` or there are no
// more. Throws Stopped, with the list true so far.
void list_best(const Problem& problem, const Rules& rules, std::size_t wanted, RuledSolver& solver,
               std::vector<Packing>& list);

}  // namespace brood::knapsack
