// Solves any knapsack exactly, by the method that suits it. docs/knapsack.md describes the methods.
//
// The packing depends on the problem alone: not on threads, kernel or memory, unless a limit stops it.
#pragma once

#include <cstdint>

#include "engine/knapsack/core/expanding_core.hpp"
#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/problem.hpp"

namespace brood::knapsack {

// Returns the steps of work done.
std::uint64_t solve(const Problem& problem, const Context& context, Packing& packing,
                    std::int64_t stride = usual_stride, std::uint64_t first_states = usual_first_states);

}  // namespace brood::knapsack
