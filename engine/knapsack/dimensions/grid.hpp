// A table with a cell for every combination of weights. It needs no bound, so it suits flat ones.
#pragma once

#include "engine/knapsack/dimensions/descent.hpp"

namespace brood::knapsack {

// The work of `fill_grid`; nothing if the table would be too large.
std::optional<std::uint64_t> grid_work(const PresolvedProblem& presolved);

// Makes the incumbent optimal, or throws Stopped.
void fill_grid(const PresolvedProblem& presolved, Meter& meter, Incumbent& incumbent);

}  // namespace brood::knapsack
