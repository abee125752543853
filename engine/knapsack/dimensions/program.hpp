// A presolved problem without groups, as an integer program for a dense tableau.
//
// Its rows are the dimensions, one that counts the copies, and any cuts. Each is an equation with a slack.
// Its variables are the kinds and then the slacks, so the number of copies is an integer variable like the
// others, and a search can branch on it.
//
// All its numbers are whole, and small enough for doubles to add them exactly. Larger ones are divided, with
// weights rounded down and values up. That loses no solution, but one of the program may be none of the
// problem.
#pragma once

#include <optional>

#include "engine/knapsack/presolve.hpp"

namespace brood::knapsack {

// An inequality that every solution keeps.
struct Cut {
  std::vector<std::int64_t> weights;  // For each kind. None is negative.
  std::int64_t capacity;
};

// The solutions within some bounds on the kinds and on the slack of the count.
struct Region {
  struct Range {
    std::uint32_t variable;
    std::int32_t low, high;
  };

  std::vector<Range> ranges;  // A kind that is not listed has no copies.
  std::int64_t bound = INT64_MAX;

  std::size_t bytes() const { return sizeof(Region) + ranges.size() * sizeof(Range); }
};

class Program {
 public:
  static constexpr std::size_t most_rows = 124;

  // Nothing if the problem has groups, is too large, or would lose too much by rounding. It must outlive
  // this.
  static std::optional<Program> of(const PresolvedProblem& presolved, std::span<const Cut> cuts,
                                   Meter& meter);

  const PresolvedProblem& presolved() const { return *presolved_; }
  std::uint32_t kinds() const { return presolved_->size(); }
  std::size_t rows() const { return rows_; }
  // Of a column: its rows, then its value, then zeros.
  std::size_t height() const { return height_; }
  std::uint32_t count_slack() const { return kinds() + presolved_->dimensions(); }
  bool is_integer(std::uint32_t variable) const { return variable < kinds() || variable == count_slack(); }

  const double* column(std::uint32_t variable) const { return &columns_[variable * height_]; }
  // The costs of the simplex method differ a little from the values, so that it does not stall on ties.
  double cost(std::uint32_t kind) const { return costs_[kind]; }
  double capacity(std::size_t row) const { return capacities_[row]; }
  // No solution sums to more in this row, or in the values.
  double total(std::size_t row) const { return totals_[row]; }
  // A power of two by which the tableau multiplies the variable, so that its entries are near 1.
  double unit(std::uint32_t variable) const { return variable < kinds() ? 1 : units_[variable - kinds()]; }

  // The least value in the program of a solution that is worth more than this in the problem.
  std::int64_t target_above(std::int64_t value) const;
  // No solution with at most this value in the program is worth more in the problem.
  std::int64_t bound_for(std::int64_t value) const;

  Region everything() const;
  // Of a region that lists the count's slack last, as `everything` does. False if there are not so many.
  bool fix_copies(Region& region, std::int64_t copies) const;
  std::size_t bytes() const { return (columns_.size() + costs_.size()) * sizeof(double); }

 private:
  Program(const PresolvedProblem& presolved, std::size_t rows, Meter& meter);
  template <class Entry>
  std::optional<std::int64_t> set_row(std::size_t row, const Entry& entry, std::int64_t capacity,
                                      Meter& meter);

  const PresolvedProblem* presolved_;
  std::size_t rows_, height_;
  std::vector<double> columns_, costs_, capacities_, totals_, units_;
  std::int64_t value_divisor_ = 1;
};

}  // namespace brood::knapsack
