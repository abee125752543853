// Solves knapsacks under any rules, one after the other, within the limits of one record.
#pragma once

#include "engine/core/context.hpp"
#include "engine/families/knapsack/rules/rules.hpp"

namespace brood::knapsack {

class RuledSolver {
 public:
  // Make it when the record's own solving starts. The context must outlive it.
  explicit RuledSolver(const Context& context);

  // By the plain methods if the rules allow it, and else by the optimiser. The packing depends on the problem
  // and the rules alone, unless a limit stops it. Throws BadRecord as `find_ranges` does.
  Packing solve(const Problem& problem, const Rules& rules);
  // For a problem that keeps the promises of `Problem`.
  void solve_plain(const Problem& problem, Packing& packing);

  bool is_late() const { return limits_.deadline.passed(); }
  const SearchLimits& limits() const { return limits_; }
  const Context& context() const { return context_; }
  std::uint64_t work() const { return work_; }

 private:
  Context what_is_left() const;

  const Context& context_;
  SearchLimits limits_;
  Duration start_;
  std::uint64_t work_ = 0;
};

}  // namespace brood::knapsack
