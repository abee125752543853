// A first try at a plain 0-1 knapsack, which settles most in a few nanoseconds an item (Pisinger, 1997). It
// finds the break item by partition, and sorts only the core that a dynamic program grows around it. It has
// 64-bit arithmetic only, and gives up after a fixed amount of work.
#pragma once

#include <optional>

#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/problem.hpp"

namespace brood::knapsack {

struct FirstTry {
  enum Verdict : std::uint8_t { left, taken, open };

  std::vector<std::uint8_t> best;  // For each item: whether the best packing found has it.
  std::int64_t value = 0, bound = 0;
  // Empty if that packing is optimal. Otherwise, what holds for each item in every better one.
  std::vector<Verdict> verdicts;
};

// A large problem gets up to 17 times as many. Tests take fewer, to reach the methods that follow.
inline constexpr std::uint64_t usual_first_states = 1000;

// Nothing if the problem is not of that kind, or its numbers are too large. Throws Stopped.
std::optional<FirstTry> try_expanding_core(const Problem& problem, Meter& meter,
                                           std::uint64_t most_states = usual_first_states);

}  // namespace brood::knapsack
