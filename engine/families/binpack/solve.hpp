// Solves bin packing exactly. docs/binpack.md describes the methods.
//
// The plan depends on the problem alone: not on threads, kernel or memory, unless a limit stops it.
#pragma once

#include <cstdint>

#include "engine/core/context.hpp"
#include "engine/families/binpack/branch_and_price.hpp"
#include "engine/families/binpack/problem.hpp"

namespace brood::binpack {

// Returns the steps of work done.
std::uint64_t solve(const Problem& problem, const Context& context, Plan& plan, const Tuning& tuning = {},
                    std::int64_t stride = knapsack::usual_stride);

}  // namespace brood::binpack
