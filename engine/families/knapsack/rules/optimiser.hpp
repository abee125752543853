// Hands a knapsack with side rules to the integer optimiser.
#pragma once

#include "engine/core/context.hpp"
#include "engine/families/knapsack/rules/ranges.hpp"

namespace brood::knapsack {

// It searches on one thread, so that the packing is the same at any number. `loosest` is a bound on the
// value. Adds to `work`. Throws BadRecord at a limit of the optimiser.
Packing optimise(const Problem& problem, const Rules& rules, const Ranges& ranges, std::int64_t loosest,
                 const Context& context, std::uint64_t& work);

}  // namespace brood::knapsack
