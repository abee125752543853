// Decides bundles of a 0-1 knapsack without search, for solutions of some target value or more.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/relaxation.hpp"

namespace brood::knapsack {

enum class Fixing : std::uint8_t { open, taken, left };

// A bundle goes the way of its reduced cost if the other way alone would lose more than the gap (Dembo and
// Hammer, 1980). Every solution that reaches the target agrees.
std::vector<Fixing> fix_by_loss(std::span<const Bundle> bundles, std::int64_t capacity,
                                const Relaxation& relaxation, Int128 gap, Meter& meter);

// A bundle *dominates* one that is no lighter and worth no more; of two equals, the first does. Trading a
// bundle for one that dominates it does no harm, so some best solution takes each bundle only with all that
// dominate it. Then their weights must fit together, and their losses add up; so do those of all the bundles
// that must be left with one. That solution agrees, if it reaches the target. Reorders the bundles.
std::vector<Fixing> fix_by_dominance(std::vector<Bundle>& bundles, std::int64_t capacity,
                                     const Relaxation& relaxation, Int128 gap, Meter& meter);

}  // namespace brood::knapsack
