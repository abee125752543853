// Lifted cover inequalities (Balas, 1975).
#pragma once

#include "engine/knapsack/dimensions/program.hpp"

namespace brood::knapsack {

// The cut that the point breaks by most, of one for each dimension; or nothing.
std::optional<Cut> find_cover_cut(const PresolvedProblem& presolved, std::span<const double> point,
                                  Meter& meter);

}  // namespace brood::knapsack
