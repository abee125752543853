// The linear program of a presolved problem with several dimensions, by the dual simplex method in doubles.
//
// It only gives advice: prices that branch_and_bound turns into an exact bound, and a point to branch on. So
// no rounding here can make an answer wrong.
//
// Every variable has two bounds, so any basis is dual feasible once the others stand at the bound that their
// reduced cost favours. Each solve so starts from the last basis, wherever in the tree that was.
//
// It is dense because lp::Simplex made whole runs slower on all but many groups: see docs/knapsack.md.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/presolve.hpp"

namespace brood::knapsack {

class Simplex {
 public:
  static std::size_t bytes(const PresolvedProblem& presolved);

  // Throws Stopped.
  Simplex(const PresolvedProblem& presolved, Meter& meter);

  // Over the `open` kinds, each from 0 to its range; the others' ranges are 0. Throws Stopped.
  void solve(const std::vector<std::uint32_t>& open, std::span<const std::int64_t> ranges,
             std::span<const std::int64_t> room, const std::vector<bool>& group_is_served);

  double copies(std::size_t kind) const { return levels_[kind]; }
  // Of a unit of weight. If the program is infeasible, the prices are far out in a direction that shows it.
  double price(std::size_t dimension) const {
    return duals_[dimension] * row_scales_[dimension] / value_scale_;
  }

 private:
  // The inverse is dense. Groups past this many get no row, which only makes the advice worse.
  static constexpr std::size_t most_group_rows = 2000;
  static constexpr std::uint32_t no_row = UINT32_MAX;

  struct Candidate {
    double ratio;
    double pivot;
    std::uint32_t variable;
  };

  void reset_basis();
  double dot(const double* row, std::size_t variable) const;
  void subtract_column(std::size_t variable, double times, std::vector<double>& from) const;
  void move_basics(const std::vector<double>& change);
  void start(std::span<const std::int64_t> room, const std::vector<bool>& group_is_served);
  std::uint32_t worst_row() const;
  bool pivot_on(std::size_t row);
  void exchange(std::size_t row, std::uint32_t entering, double bound);

  // The variables are the kinds, then a slack for each row. The rows are the dimensions, then the groups.
  const PresolvedProblem& presolved_;
  Meter& meter_;
  std::size_t kinds_, dimensions_, rows_;
  double value_scale_;
  std::vector<double> row_scales_, columns_, costs_;
  std::vector<std::uint32_t> group_rows_;

  std::vector<double> inverse_;
  std::vector<std::uint32_t> basics_;  // For each row.
  std::vector<bool> is_basic_;
  std::size_t pivots_ = 0;  // Since the basis was reset.

  std::vector<std::uint32_t> movable_;
  std::vector<double> uppers_, levels_, reduced_, duals_, pivot_row_, change_, entering_;
  std::vector<Candidate> candidates_;
};

}  // namespace brood::knapsack
