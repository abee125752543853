// A node of the search: the linear program of a region, as a dense tableau over the variables that are still
// open. Fixed ones leave it, so deep nodes are small, and a child is a plain copy.
//
// The dual simplex method only suggests prices. They are rounded to whole numbers, and `narrow` sums the
// Lagrangian bound exactly: at any prices y, a solution is worth at most y . capacities, plus each variable's
// reduced cost at the bound that favours it. So no rounding can make an answer wrong.
#pragma once

#include <array>

#include "engine/knapsack/dimensions/program.hpp"

namespace brood::knapsack {

using Heights = std::array<double, Program::most_rows + 4>;

class Tableau {
 public:
  // What the tableaus of one depth-first search have in common.
  struct Shared {
    Shared(const Program& whole, Meter& work);

    const Program& program;
    Meter& meter;
    std::int64_t target = 0;  // The least value in the program that is wanted.
    // The copies of the kinds that have left a tableau. A child only sets those that are open in its parent.
    std::vector<std::int32_t> fixed;

    struct Candidate {
      double ratio, rate;
      std::uint32_t place;
    };
    std::vector<Candidate> candidates;
    std::vector<double> scratch;
    Heights prices = {}, pivot = {}, highest = {}, lowest = {};
  };

  // The variable at a place is either at most `floor`, or above it.
  struct Split {
    std::uint32_t place;
    double floor;
    bool upper_first;
  };

  explicit Tableau(Shared& shared) : shared_(&shared) {}

  void load(const Region& region);
  // Solves the program, lowers the bound, and fixes what reduced costs rule out. False if no solution reaches
  // the target. Throws Stopped.
  bool narrow();
  // Nothing if the program's point is whole.
  std::optional<Split> choose_split();
  // For where the program gives no advice. Nothing if every kind is fixed.
  std::optional<Split> any_split() const;
  void restrict_to(const Split& split, bool upper);

  // The program's point, and after `narrow` each kind's reduced cost in the program's values.
  std::vector<double> point() const;
  std::vector<double> reduced_costs() const;
  std::vector<double> prices() const;  // Of about the heaviest weight of each row, all times one factor.
  double objective() const { return levels_[rows()]; }
  Region region() const;
  std::size_t bytes() const {
    return sizeof(Tableau) + entries_.capacity() * sizeof(double) +
           variables_.capacity() * 2 * sizeof(Variable);
  }

 private:
  struct Variable {
    double low, high;
    double unit;
    double sign;  // Outside the basis: 1 at the lower bound, and -1 at the upper. It moves that way.

    double range() const { return (high - low) * unit; }
    double bound() const { return sign > 0 ? low : high; }
  };
  enum class Step { pivoted, optimal, below_target };

  std::size_t rows() const { return shared_->program.rows(); }
  std::size_t height() const { return shared_->program.height(); }
  double* column(std::size_t place) { return entries_.data() + (place - rows()) * height(); }
  const double* column(std::size_t place) const { return entries_.data() + (place - rows()) * height(); }

  // How far the objective must miss the target for rounded prices to be likely to show it.
  double margin() const { return 0.01 + 1e-8 * static_cast<double>(shared_->target); }
  Step step();
  void flip(std::size_t place);
  void exchange(std::size_t row, std::size_t place, double direction);
  void suggest_prices(std::size_t row, double move);
  double sum_bound();
  void fix_by_reduced_costs(double gap);
  void raise_low(std::size_t place, double low);
  void drop(std::size_t place);

  Shared* shared_;
  // By place: the basic variables, row by row, and then those of the columns.
  std::vector<std::uint32_t> ids_;
  std::vector<Variable> variables_;
  // A basic variable is its level, less each column's entry times that column's move. So is the objective.
  std::vector<double> entries_, levels_;
  // Exact: what the lower bounds leave of each capacity, and then their value, negated.
  std::vector<double> room_;
  std::int64_t bound_ = 0;
};

}  // namespace brood::knapsack
