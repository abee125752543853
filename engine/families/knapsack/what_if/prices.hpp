// A Lagrangian bound for any part of a knapsack's packings. The linear program suggests a price for each
// rule. The prices are rounded to binary fractions, and all that follows from them is exact.
#pragma once

#include "engine/core/limits.hpp"
#include "engine/families/knapsack/rules/ranges.hpp"
#include "kernels/kernel.hpp"

namespace brood::knapsack {

// A packing's gain, times 2^shift, is at most the base plus the reduced gain of each of its copies.
struct RulePrices {
  Int128 base = 0;
  std::vector<Int128> reduced_gains;
  int shift = 0;
};

// Throws Stopped.
RulePrices price_rules(const Problem& problem, const Rules& rules, const Ranges& ranges, Kernel kernel,
                       const SearchLimits& limits);

}  // namespace brood::knapsack
