// A depth-first search of one region, for a limited amount of work.
#pragma once

#include "engine/knapsack/dimensions/program.hpp"

namespace brood::knapsack {

// The best solution that some search knows of.
struct Incumbent {
  std::int64_t value = 0;
  std::vector<std::int64_t> copies;  // Of each kind; empty where only the value to beat is known.

  // Takes the copies if they fit and are worth more.
  bool offer(const PresolvedProblem& presolved, std::vector<std::int64_t> candidate);
};

// Improves the incumbent, also if it throws Stopped. What it has not ruled out when the work is spent, it
// adds to `rest`.
void descend(const Program& program, const Region& region, std::uint64_t work, Meter& meter,
             Incumbent& incumbent, std::vector<Region>& rest);

}  // namespace brood::knapsack
