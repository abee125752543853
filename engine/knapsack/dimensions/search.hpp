// Solves a presolved problem of several dimensions exactly, on all free threads.
//
// The search goes in rounds. In each, a fixed number of tasks search a region or search locally, from the
// best value known at the round's start. Their findings are joined in order, so the answer is the same on any
// number of threads. A method that needs no bound takes over once the rounds have cost as much as it would.
#pragma once

#include "engine/knapsack/presolve.hpp"

namespace brood::knapsack {

// Tests shrink these, so that small problems reach every part of the search.
struct Effort {
  std::uint64_t first_work = 4000;  // Of a descent. Later ones get up to 16 times as much.
  std::size_t first_neighbourhood = 24;
  bool without_bounds = true;  // Whether a table or meeting in the middle may take over.
};

// Starts from the solution's bound, and from no copies if it is `found`. Throws Stopped, with the solution
// true.
Status solve_dimensions(const PresolvedProblem& presolved, Meter& meter, Solution& solution,
                        const Effort& effort = {});

}  // namespace brood::knapsack
