// Solves a presolved problem of several dimensions exactly, on all free threads.
//
// The search goes in rounds. In each, a fixed number of dives take a box each and the best value known at the
// round's start, and their findings are joined in order. So the answer is the same on any number of threads.
#pragma once

#include "engine/knapsack/presolve.hpp"

namespace brood::knapsack {

// Starts from the solution's bound, and from no copies if it is `found`. Throws Stopped, with the solution
// true.
Status branch_and_bound(const PresolvedProblem& presolved, Meter& meter, Solution& solution);

}  // namespace brood::knapsack
