// The best value as a function of one capacity, or of one amount that must be reached.
#pragma once

#include <optional>

#include "engine/families/knapsack/rules/solver.hpp"

namespace brood::knapsack {

struct SweepRange {
  std::size_t dimension;  // Its sense is not `exactly`.
  std::int64_t from, to;

  // The end that allows the most packings.
  std::int64_t loosest(const Rules& rules) const {
    return rules.sense(dimension) == Sense::at_most ? to : from;
  }
};

// The tightest amount in the range at which a value is the best.
struct SweepStep {
  std::int64_t amount, value;

  bool operator==(const SweepStep&) const = default;
};

// Adds every step, from the loosest to the tightest. Throws Stopped, with those so far true. `is_plain` says
// that the problem has no side rules.
void find_steps(Problem problem, const Rules& rules, bool is_plain, const SweepRange& range,
                RuledSolver& solver, std::vector<SweepStep>& steps);

}  // namespace brood::knapsack
