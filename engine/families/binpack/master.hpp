// The linear program of Gilmore and Gomory (1961) over the patterns known so far: cover the demands with the
// fewest bins. It is solved by the revised simplex method in doubles, with a dense inverse.
//
// It only gives advice: prices that `Pricing` turns into an exact bound, and patterns to branch on. So no
// rounding here can make an answer wrong.
#pragma once

#include <span>

#include "engine/core/random.hpp"
#include "engine/families/binpack/subproblem.hpp"

namespace brood::binpack {

// Any call may throw Stopped.
class Master {
 public:
  struct Use {
    const Pattern* pattern;
    double times;
  };

  Master(std::uint32_t sizes, Meter& meter);

  void add(Pattern pattern);
  // Takes the subproblem's demands, and sets aside the patterns that it does not allow.
  void restrict_to(const Subproblem& subproblem);
  // Starts from the last basis.
  void solve();

  double objective() const;
  std::span<const double> prices() const { return {prices_.data(), rows_}; }
  // The allowed patterns of the solution. They last until the next change.
  std::vector<Use> uses() const;

 private:
  struct Entry {
    std::uint32_t row;
    double copies;
  };
  struct Column {
    Pattern pattern;  // Empty for a surplus or an artificial variable.
    double cost;
    bool allowed = true, basic = false;
  };
  // A column that may enter or leave, with its entries beside those of the others.
  struct Active {
    std::uint32_t column, first, end;
    double reduced_cost = 0, weight = 1, in_pivot_row = 0;
  };

  double* inverse_row(std::size_t row) { return inverse_.data() + row * stride_; }
  void activate(std::uint32_t column);
  void drop_idle_patterns();
  void reset_basis();
  void invert();
  void compute_levels();
  void compute_prices();
  void compute_pivot_row(std::size_t row);
  void compute_pivot_column(std::uint32_t column);
  void exchange(std::size_t row, std::uint32_t column);
  void pivot(std::size_t row, const Active& entering);
  bool dual_step();
  bool primal_step();
  double dot(const double* row, const Active& active) const;

  Meter& meter_;
  Reservation reservation_;
  Random random_{1};
  std::size_t rows_, stride_;
  std::vector<Column>
      columns_;  // A surplus for each row, an artificial variable for each, then the patterns.
  std::size_t pattern_bytes_ = 0;
  std::vector<Active> active_;
  std::vector<Entry> entries_;

  std::vector<double> inverse_, norms_;
  std::vector<std::uint32_t> basics_;
  std::vector<double> demands_, perturbations_, levels_, prices_, pivot_column_;
  std::size_t pivots_ = 0;  // Since the inverse was made afresh.
};

}  // namespace brood::binpack
