// Decides pieces of a 0-1 knapsack without search, for solutions of some target value or more.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/relaxation.hpp"

namespace brood::knapsack {

enum class Fate : std::uint8_t { open, taken, left };

// A piece goes the way of its surplus if the other way alone would lose more than the gap (Dembo and Hammer,
// 1980). Every solution that reaches the target agrees.
std::vector<Fate> fix_by_loss(std::span<const Piece> pieces, std::int64_t capacity,
                              const Relaxation& relaxation, Int128 gap, Meter& meter);

// A piece *dominates* one that is no lighter and worth no more; of two equals, the first does. Trading a
// piece for one that dominates it does no harm, so some best solution takes each piece only with all that
// dominate it. Then their weights must fit together, and their losses add up; so do those of all the pieces
// that must be left with one. That solution agrees, if it reaches the target. Reorders the pieces.
std::vector<Fate> fix_by_dominance(std::vector<Piece>& pieces, std::int64_t capacity,
                                   const Relaxation& relaxation, Int128 gap, Meter& meter);

}  // namespace brood::knapsack
