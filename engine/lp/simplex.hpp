// The dual simplex method on sparse rows, for programs in which every variable has two finite bounds. It
// chooses rows by steepest edge and columns by a bound-flipping ratio test with Harris's tolerances, as
// Koberstein describes them ("The dual simplex method", 2005).
//
// With both bounds, any basis is dual feasible once each nonbasic variable stands at the bound that its
// reduced cost prefers. So there is no first phase, a solve starts from wherever the last one ended, and the
// duals give a bound however early it is stopped. Results are only as good as floating point: a caller that
// prunes must check them in exact arithmetic. One thread may use an object at a time.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/lp/factor.hpp"
#include "kernels/kernel.hpp"

namespace brood::lp {

enum class Status {
  optimal,
  infeasible,
  cut_off,  // The objective is at least the cutoff.
  paused,
};

struct Budget {
  std::uint64_t work = std::numeric_limits<std::uint64_t>::max() / 2;
  std::uint64_t iterations = std::numeric_limits<std::uint64_t>::max() / 2;
  double cutoff = std::numeric_limits<double>::infinity();
};

class Simplex {
 public:
  // The part of the state that a solve changes. Variables are the columns, and then a logical for each row.
  struct State {
    std::vector<int> basic;       // By position.
    std::vector<int> position;    // By variable; -1 if it is not basic.
    std::vector<double> value;    // By variable, if it is not basic.
    std::vector<double> side;     // By variable: 1 at its lower bound, -1 at its upper, 0 if basic or fixed.
    std::vector<double> reduced;  // By variable.
    std::vector<double> basic_value;  // These are by position.
    std::vector<double> basic_lower;
    std::vector<double> basic_upper;
    std::vector<double> weight;
    double objective = 0;
    std::uint64_t factorisation = 0;
    int updates = 0;
  };

  // To minimise. Every column starts fixed at 0.
  explicit Simplex(std::vector<double> costs, Kernel kernel = best_kernel());

  int columns() const { return columns_; }
  int rows() const { return rows_.size(); }
  std::size_t entry_count() const { return rows_.entry_count(); }

  void set_bounds(int column, double lower, double upper) {
    lower_[column] = lower;
    upper_[column] = upper;
  }
  // No column may be named twice.
  void add_row(std::span<const Entry> entries, double lower, double upper);
  // Only slack rows may be removed. The others keep their order.
  void remove_rows(const std::vector<bool>& unwanted);

  Status solve(const Budget& budget = {});

  // The rest is as the last solve left it.
  double objective() const { return state_.objective / cost_scale_; }
  double value(int column) const {
    const int position = state_.position[column];
    return position < 0 ? state_.value[column] : state_.basic_value[position];
  }
  double reduced_cost(int column) const { return state_.reduced[column] / cost_scale_; }
  bool is_basic(int column) const { return state_.position[column] >= 0; }
  bool is_slack(int row) const { return is_basic(columns_ + row); }

  // These give a multiplier for each row that has one. A positive one goes with the row's lower bound.
  // The costs less this combination of the rows are the reduced costs.
  void duals(std::vector<Entry>& multipliers) const;
  // After Status::infeasible: within the columns' bounds, this combination stays below its own bound.
  void farkas_ray(std::vector<Entry>& multipliers) const;
  // In this combination the basic `column` has coefficient 1, and every other basic column 0.
  void tableau_row(int column, std::vector<Entry>& multipliers);

  // To come back from a trial solve. No rows may be added or removed in between.
  const State& state() const { return state_; }
  void restore(const State& state);

  // In units of a few nanoseconds, the same on every run.
  std::uint64_t work() const { return (work_ + factor_.work()) / 3; }
  std::uint64_t iterations() const { return iterations_; }
  std::size_t bytes() const;

 private:
  struct Breakpoint {
    double ratio;
    double slope;  // The size of the variable's entry in the pivot row.
    int variable;
  };

  int variables() const { return columns_ + rows(); }
  void resize();
  void factorise();
  void compute_duals();
  void compute_primals();
  void add_column(int variable, double factor, double* dense);
  std::span<const int> nonzeros(std::vector<double>& dense, std::vector<int>& places);
  void compute_inverse_row(int position);
  void compute_pivot_row();
  int ratio_test(double violation);
  void flip_bounds();
  bool pivot(int position, int entering, double violation);
  void scale_inverse_row(double factor, std::vector<Entry>& multipliers) const;

  Kernel kernel_;
  int columns_;
  double cost_scale_ = 1;
  std::vector<double> costs_;
  SparseVectors rows_;  // Scaled. Each, with its logical added, is 0.
  SparseVectors by_column_;
  std::vector<double> row_scales_;
  std::vector<double> lower_;  // By variable.
  std::vector<double> upper_;
  State state_;
  Factor factor_;
  std::uint64_t factorisations_ = 0;
  bool rows_changed_ = true;
  bool stale_ = true;  // The factor is not that of the basis.

  // Dense, and padded for the kernels.
  std::vector<double> inverse_row_;
  std::vector<double> pivot_row_;
  std::vector<double> pivot_column_;
  std::vector<double> scratch_;
  std::vector<int> places_;
  std::vector<int> inverse_places_;
  std::span<const int> inverse_nonzeros_;
  std::vector<Breakpoint> breakpoints_;
  std::vector<int> flipped_;
  double ray_sign_ = 0;

  std::uint64_t work_ = 0;
  std::uint64_t iterations_ = 0;
};

}  // namespace brood::lp
