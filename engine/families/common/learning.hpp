// The general constraint solver as a fallback, for puzzles whose few solutions a plain search cannot reach
// because it fails for the same reason again and again.
//
// One worker runs, so the same solution comes first on every run. Each solution is then forbidden by a
// clause, which is why this suits few of them only.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/cp/solve.hpp"
#include "engine/search/walk.hpp"

namespace brood {

// A solution is a set of true *facts*, and never a subset of another solution.
class Encoding {
 public:
  virtual ~Encoding() = default;

  // Adds the constraints, and returns the facts.
  virtual std::vector<cp::Lit> build(cp::Encoder& encoder) const = 0;
  // For rules that the model leaves out: sets of the true facts, none of which any solution holds whole.
  virtual std::vector<std::vector<int>> flaws(const std::vector<bool>& /*facts*/) const { return {}; }
  virtual void write(const std::vector<bool>& facts, search::Solution& solution) const = 0;
};

inline constexpr std::uint64_t most_solutions_by_learning = 64;

struct Learnt {
  // Status::limit if it was stopped, or gave up: the budget ran out, or there are too many solutions.
  search::Tally tally;
  bool stopped = false;  // By time or memory.
  std::uint64_t work = 0;
};

// The budget is in a walk's units of work.
Learnt count_by_learning(const Encoding& encoding, std::uint64_t limit, std::uint64_t budget,
                         const SearchLimits& limits, const cp::Parameters& parameters = {});

}  // namespace brood
