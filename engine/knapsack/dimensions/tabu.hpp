// A tabu search among the solutions with one number of copies, near the linear program's point for that
// number (Vasquez and Hao, 2001). It swaps one copy for another, stays above the best value known, never
// returns to a solution, and takes the swap that overfills the capacities least.
#pragma once

#include "engine/knapsack/dimensions/neighbourhoods.hpp"

namespace brood::knapsack {

// Improves the incumbent, also if it throws Stopped.
void search_by_tabu(const PresolvedProblem& presolved, const Advice& advice, std::uint64_t work,
                    Random& random, Meter& meter, Incumbent& incumbent);

}  // namespace brood::knapsack
