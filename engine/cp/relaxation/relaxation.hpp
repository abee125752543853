// One worker's linear relaxation, solved under the solver's current bounds. The simplex only suggests: each
// bound, conflict and fixing that leaves this class has been derived again by a certificate.
//
// Rows enter the simplex once they are violated, and leave it when they have long been slack.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/cp/relaxation/certificate.hpp"
#include "engine/cp/relaxation/pseudo_costs.hpp"
#include "engine/cp/worker.hpp"
#include "engine/lp/simplex.hpp"

namespace brood::cp {

// Any call may throw Stopped.
class Relaxation {
 public:
  enum class Result {
    optimal,
    refuted,     // No solution that is still sought lies within the bounds.
    unfinished,  // `bound` holds, but the values mean little.
  };

  // The worker must be at the root.
  Relaxation(Worker& worker, const Settings& settings);

  const LinearModel& linear() const { return linear_; }
  int columns() const { return static_cast<int>(linear_.columns.size()); }

  // The solver must have nothing left to propagate.
  Result solve(std::uint64_t work);

  // These are as the last solve left them.
  std::span<const double> values() const { return values_; }
  std::span<const Range> bounds() const { return bounds_; }
  double objective() const { return simplex_->objective() + static_cast<double>(linear_.offset); }
  Value bound() const { return bound_; }  // Proven, and rounded up to the objective's step.
  double step() const { return static_cast<double>(step_); }
  // The columns that the solver has, and whose values are not whole.
  const std::vector<int>& fractional() const { return fractional_; }
  // The literals that would fix each column at its nearest whole value.
  std::vector<Lit> rounded() const;

  // After a solve that did not refute: tightens bounds by reduced costs, with a reason, and propagates. False
  // on a conflict.
  bool fix_by_reduced_costs();
  // Whether the solver's bounds have since cut the last solve's values off.
  bool is_outdated() const;
  // After a solve that refuted: makes that a conflict in the solver, if it has at most `most` causes.
  bool raise_conflict(std::size_t most);

  // The objective after a few pivots with other bounds on one column; infinite if it seems refuted.
  double try_bounds(int column, Range range);

  // At the root, after a solve: keeps its certificate and values.
  void keep_root();
  // At the root: applies the kept certificate and the objective's step again. False if the solver is refuted.
  bool tighten_root();
  std::span<const double> root_values() const { return root_values_; }
  std::span<const double> root_reduced_costs() const { return root_reduced_costs_; }  // Their sizes.
  // At the root: the share of the columns that are fixed, and taking them out.
  double fixed_share() const;
  void shrink();

  // A cut that stays slack for long is forgotten.
  void add_cut(Row cut);
  // The model's rows that are in the simplex.
  std::span<const int> active_rows() const { return active_; }
  bool is_cut(int row) const { return uses_[row].is_cut; }
  bool is_tight(int place) const { return !simplex_->is_slack(place); }
  // The combination of the model's rows that isolates a basic column.
  void tableau_row(int column, std::vector<lp::Entry>& multipliers);
  // Takes slack rows out of the simplex after `patience` solves.
  void retire_rows(std::uint64_t patience);

  PseudoCosts& pseudo_costs() { return pseudo_costs_; }

  // Whether the root has been solved and cut, so that searches may use it.
  bool is_ready() const { return ready_; }
  void set_ready(bool ready) { ready_ = ready; }
  // Tells it of a bound on the objective that came from this relaxation.
  void note_bound(double bound) { best_bound_ = std::max(best_bound_, bound); }
  // From 0 to 1, mostly by how much of the gap between propagation's bound and the incumbent it has closed.
  double promise(std::optional<Value> incumbent) const;

  std::size_t bytes() const {
    return simplex_->bytes() + 24 * terms_ + 128 * (linear_.rows.size() + linear_.columns.size());
  }

 private:
  struct RowUse {
    bool is_cut = false;
    bool active = false;
    std::uint64_t last_needed = 0;  // In solves.
  };

  void start_simplex();
  void activate(int row);
  bool activate_violated();
  void read_bounds();
  void read_values();
  lp::Status run_simplex(lp::Budget budget);
  bool certify(lp::Status status);
  Wide limit() const;
  bool apply_fixings(const Certificate& certificate);

  Worker& worker_;
  Solver& solver_;
  const Settings& settings_;
  std::optional<Term> objective_;
  LinearModel linear_;
  std::unique_ptr<lp::Simplex> simplex_;
  lp::Simplex::State saved_;
  bool saved_is_current_ = false;
  std::vector<RowUse> uses_;  // By the model's rows.
  std::vector<int> active_;   // By the simplex's.
  std::size_t terms_ = 0;
  std::uint64_t solves_ = 0;
  Value step_ = 1;  // It divides every cost.

  std::vector<Range> bounds_;
  std::vector<double> values_;
  std::vector<int> fractional_;
  Value bound_ = -max_value;
  Certificate certificate_;
  bool has_duals_ = false;
  std::optional<Certificate> root_certificate_;
  std::vector<double> root_values_;
  std::vector<double> root_reduced_costs_;
  std::vector<lp::Entry> entries_;
  std::vector<Lit> lits_;
  std::vector<Lit> causes_;

  PseudoCosts pseudo_costs_;
  bool ready_ = false;
  double first_bound_ = 0;  // Propagation's, when the relaxation was built.
  double best_bound_ = -1e300;
};

}  // namespace brood::cp
