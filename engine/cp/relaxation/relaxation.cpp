#include "engine/cp/relaxation/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "engine/cp/relaxation/relax.hpp"

namespace brood::cp {
namespace {

constexpr double whole_tolerance = 1e-6;
constexpr double no_cutoff = std::numeric_limits<double>::infinity();

}  // namespace

Relaxation::Relaxation(Worker& worker, const Settings& settings)
    : worker_(worker),
      solver_(worker.solver()),
      settings_(settings),
      linear_(relax(worker, settings.parameters.lp_terms)),
      pseudo_costs_(solver_.variable_count()) {
  if (linear_.has_objective) objective_ = worker.goal().objective;
  if (objective_) first_bound_ = static_cast<double>(solver_.min(*objective_));
  start_simplex();
}

// Costs are perturbed a little, or the many ties of a combinatorial program would stall the simplex.
void Relaxation::start_simplex() {
  double mean = 0;
  step_ = 0;
  for (const Value cost : linear_.costs) {
    mean += std::abs(static_cast<double>(cost)) / columns();
    step_ = std::gcd(step_, cost);
  }
  if (step_ == 0) mean = static_cast<double>(step_ = 1);
  std::vector<double> costs(columns());
  for (int column = 0; column < columns(); ++column) {
    const auto cost = static_cast<double>(linear_.costs[column]);
    const double noise = 1e-10 * static_cast<double>(1000 + worker_.random().below(4000));
    costs[column] = cost + std::copysign(noise * (mean + std::abs(cost)), cost) /
                               std::sqrt(static_cast<double>(linear_.columns[column].width));
  }
  simplex_ = std::make_unique<lp::Simplex>(std::move(costs), settings_.kernel);
  uses_.assign(linear_.rows.size(), {});
  active_.clear();
  terms_ = 0;
  for (const Row& row : linear_.rows) terms_ += row.terms.size();
  bounds_.assign(columns(), {0, 0});
  values_.assign(columns(), 0);
  root_certificate_.reset();
  root_values_.clear();
}

void Relaxation::activate(int row) {
  const Row& own = linear_.rows[row];
  entries_.clear();
  for (const auto& [column, weight] : own.terms) entries_.push_back({column, static_cast<double>(weight)});
  simplex_->add_row(entries_, static_cast<double>(own.lower), static_cast<double>(own.upper));
  active_.push_back(row);
  uses_[row].active = true;
  uses_[row].last_needed = solves_;
}

bool Relaxation::activate_violated() {
  std::vector<std::pair<double, int>> violated;
  std::size_t read = linear_.rows.size();
  for (int row = 0; row < std::ssize(linear_.rows); ++row) {
    if (uses_[row].active) continue;
    const Row& own = linear_.rows[row];
    read += 4 + own.terms.size();
    const double violation = own.violation(values_);
    if (violation <= whole_tolerance) continue;
    // Only the last few digits of a cut are not worth a row.
    const double depth = violation / own.norm();
    if (depth > (uses_[row].is_cut ? 1e-3 : 1e-9))
      violated.emplace_back(own.lower == own.upper ? -1e300 : -depth, row);
  }
  worker_.spend(read / 2);
  std::ranges::sort(violated);
  violated.resize(std::min(violated.size(), 200 + active_.size() / 2));
  for (const auto& [depth, row] : violated) activate(row);
  return !violated.empty();
}

void Relaxation::add_cut(Row cut) {
  terms_ += cut.terms.size();
  linear_.rows.push_back(std::move(cut));
  uses_.push_back({.is_cut = true});
  activate(static_cast<int>(linear_.rows.size()) - 1);
}

void Relaxation::retire_rows(std::uint64_t patience) {
  std::vector<bool> unwanted(active_.size());
  for (int place = 0; place < std::ssize(active_); ++place) {
    const int row = active_[place];
    unwanted[place] = !is_tight(place) && solves_ - uses_[row].last_needed >= patience &&
                      linear_.rows[row].lower != linear_.rows[row].upper;
    uses_[row].active = !unwanted[place];
  }
  if (std::erase_if(active_, [&](int row) { return !uses_[row].active; }) > 0)
    simplex_->remove_rows(unwanted);
  std::vector<int> renamed(uses_.size());
  int kept = 0;
  for (int row = 0; row < std::ssize(renamed); ++row) {
    if (uses_[row].is_cut && !uses_[row].active && solves_ - uses_[row].last_needed > 8 * patience) {
      terms_ -= linear_.rows[row].terms.size();
      continue;
    }
    std::swap(linear_.rows[kept], linear_.rows[row]);
    uses_[kept] = uses_[row];
    renamed[row] = kept++;
  }
  linear_.rows.resize(kept);
  uses_.resize(kept);
  for (int& row : active_) row = renamed[row];
  worker_.spend(2 * uses_.size());
}

void Relaxation::read_bounds() {
  for (int index = 0; index < columns(); ++index) {
    const Column& column = linear_.columns[index];
    Range range = column.bounds(solver_);
    // Given the objective's own lower bound, the simplex would see every branch as equally good.
    if (objective_ && variable_of(column.view) == variable_of(objective_->view) && column.width > 1) {
      if (linear_.costs[index] > 0) range.min = 0;
      if (linear_.costs[index] < 0) range.max = column.width;
    }
    bounds_[index] = range;
    simplex_->set_bounds(index, static_cast<double>(range.min), static_cast<double>(range.max));
  }
  solver_.spend(2 * bounds_.size());
}

void Relaxation::read_values() {
  fractional_.clear();
  for (int column = 0; column < columns(); ++column) {
    double& value = values_[column] = simplex_->value(column);
    if (!simplex_->is_basic(column)) continue;
    const auto least = static_cast<double>(bounds_[column].min);
    value = value > least ? std::min(value, static_cast<double>(bounds_[column].max)) : least;
    if (std::abs(value - std::round(value)) > whole_tolerance && !linear_.columns[column].is_auxiliary())
      fractional_.push_back(column);
  }
  solver_.spend(values_.size());
}

lp::Status Relaxation::run_simplex(lp::Budget budget) {
  // It runs in slices, to keep to the limits.
  const std::uint64_t slice = 1'000'000 + 4 * terms_;
  for (std::uint64_t left = budget.work;;) {
    const std::uint64_t before = simplex_->work();
    const std::uint64_t last_iteration = simplex_->iterations() + budget.iterations;
    budget.work = std::min(left, slice);
    const lp::Status status = simplex_->solve(budget);
    const std::uint64_t spent = simplex_->work() - before + 1;
    worker_.spend(spent);
    if (status != lp::Status::paused || spent >= left || simplex_->iterations() >= last_iteration)
      return status;
    left -= spent;
  }
}

// The most that the costs may add up to.
Wide Relaxation::limit() const {
  if (!objective_) return 0;
  return floor_div<Wide>(Wide{solver_.root_max(objective_->view)} + objective_->offset - linear_.offset,
                         step_) *
         step_;
}

// True if the certificate refutes the bounds.
bool Relaxation::certify(lp::Status status) {
  has_duals_ = status != lp::Status::infeasible && objective_;
  if (status == lp::Status::infeasible) {
    simplex_->farkas_ray(entries_);
  } else if (objective_) {
    simplex_->duals(entries_);
  } else {
    return false;
  }
  std::size_t work = 3 * bounds_.size();
  for (lp::Entry& entry : entries_) {
    entry.index = active_[entry.index];
    uses_[entry.index].last_needed = solves_;
    work += linear_.rows[entry.index].terms.size();
  }
  worker_.spend(work);
  certificate_.derive(linear_, entries_, has_duals_);
  certificate_.evaluate(bounds_, limit());
  if (has_duals_) {
    const Wide least = ceil_div<Wide>(certificate_.least_objective(), step_) * step_ + linear_.offset;
    bound_ = static_cast<Value>(std::clamp<Wide>(least, bound_, max_value));
  }
  return certificate_.is_violated();
}

Relaxation::Result Relaxation::solve(std::uint64_t work) {
  // However little is given, it is enough to get past setting up.
  const std::uint64_t end = solver_.work() + work + 1000 + 4 * terms_ + 20 * bounds_.size();
  const std::uint64_t patience = settings_.parameters.lp_row_patience;
  if (++solves_ % patience == 0) retire_rows(patience);
  saved_is_current_ = false;
  bound_ = -max_value;
  read_bounds();
  const auto most = static_cast<double>(limit());
  double cutoff = objective_ ? most + 0.01 + 2e-6 * std::abs(most) : no_cutoff;
  while (true) {
    const lp::Status status = run_simplex({.work = end - std::min(end, solver_.work()), .cutoff = cutoff});
    if (status == lp::Status::optimal) {
      read_values();
      if (simplex_->objective() < cutoff && activate_violated()) continue;
    }
    if (certify(status)) return Result::refuted;
    if (status == lp::Status::paused || status == lp::Status::infeasible) {
      read_values();
      return Result::unfinished;
    }
    if (status == lp::Status::optimal && !(simplex_->objective() >= cutoff)) break;
    if (std::exchange(cutoff, no_cutoff) == no_cutoff) break;
  }
  for (int place = 0; place < std::ssize(active_); ++place) {
    if (is_tight(place)) uses_[active_[place]].last_needed = solves_;
  }
  return Result::optimal;
}

std::vector<Lit> Relaxation::rounded() const {
  std::vector<Lit> lits;
  // Raised columns come first, as they propagate most.
  for (const bool raising : {true, false}) {
    for (int index = 0; index < columns(); ++index) {
      const Column& column = linear_.columns[index];
      const Value value = std::llround(values_[index]);
      if (column.is_auxiliary()) continue;
      if (raising && value > bounds_[index].min) lits.push_back(column.at_least(value));
      if (!raising && value < bounds_[index].max) lits.push_back(column.at_most(value));
    }
  }
  return lits;
}

bool Relaxation::apply_fixings(const Certificate& certificate) {
  lits_.clear();
  certificate.find_fixings(linear_, bounds_, lits_);
  solver_.spend(bounds_.size());
  if (lits_.empty()) return true;
  certificate.explain(linear_, solver_, bounds_, 0, causes_);
  solver_.spend(2 * bounds_.size());
  const Reason reason = solver_.store(causes_);
  return std::ranges::all_of(lits_, [&](Lit lit) { return solver_.set(lit, reason); }) && worker_.settle();
}

bool Relaxation::fix_by_reduced_costs() { return !has_duals_ || apply_fixings(certificate_); }

bool Relaxation::is_outdated() const {
  solver_.spend(bounds_.size());
  for (int column = 0; column < columns(); ++column) {
    const Range range = linear_.columns[column].bounds(solver_);
    const bool moved_up = values_[column] < static_cast<double>(range.min) - whole_tolerance;
    const bool moved_down = values_[column] > static_cast<double>(range.max) + whole_tolerance;
    if ((moved_up || moved_down) &&
        (!objective_ || variable_of(linear_.columns[column].view) != variable_of(objective_->view)))
      return true;
  }
  return false;
}

bool Relaxation::raise_conflict(std::size_t most) {
  certificate_.explain(linear_, solver_, bounds_, certificate_.excess(), causes_);
  solver_.spend(4 * bounds_.size());
  return causes_.size() <= most && !solver_.fail(causes_);
}

double Relaxation::try_bounds(int column, Range range) {
  constexpr std::uint64_t most_pivots = 25;
  if (!std::exchange(saved_is_current_, true)) saved_ = simplex_->state();
  simplex_->set_bounds(column, static_cast<double>(range.min), static_cast<double>(range.max));
  const double cutoff = objective_ ? static_cast<double>(limit()) + 0.01 : no_cutoff;
  const lp::Status status = run_simplex({.iterations = most_pivots, .cutoff = cutoff});
  double reached = objective();
  if (status == lp::Status::infeasible || simplex_->objective() >= cutoff) reached = no_cutoff;
  simplex_->set_bounds(column, static_cast<double>(bounds_[column].min),
                       static_cast<double>(bounds_[column].max));
  simplex_->restore(saved_);
  solver_.spend(bounds_.size());
  return reached;
}

void Relaxation::keep_root() {
  if (has_duals_) root_certificate_ = certificate_;
  root_values_ = values_;
  root_reduced_costs_.resize(columns());
  for (int column = 0; column < columns(); ++column)
    root_reduced_costs_[column] = std::abs(simplex_->reduced_cost(column));
}

bool Relaxation::tighten_root() {
  if (!objective_) return true;
  if (!worker_.require(at_most(*objective_, limit() + linear_.offset))) return false;
  if (!root_certificate_) return true;
  read_bounds();
  root_certificate_->evaluate(bounds_, limit());
  return (!root_certificate_->is_violated() && apply_fixings(*root_certificate_)) || worker_.require(never);
}

double Relaxation::fixed_share() const {
  const auto fixed = std::ranges::count_if(linear_.columns, [&](const Column& column) {
    const Range range = column.root_bounds(solver_);
    return range.min == range.max;
  });
  return static_cast<double>(fixed) / std::max(columns(), 1);
}

void Relaxation::shrink() {
  // The cuts that are in use become rows like any other.
  for (std::size_t row = 0; row < uses_.size(); ++row) {
    if (uses_[row].is_cut && !uses_[row].active) linear_.rows[row] = {};
  }
  drop_fixed_columns(linear_, solver_);
  worker_.spend(30 * terms_);
  start_simplex();
}

void Relaxation::tableau_row(int column, std::vector<lp::Entry>& multipliers) {
  simplex_->tableau_row(column, multipliers);
  for (lp::Entry& entry : multipliers) entry.index = active_[entry.index];
  worker_.spend(4 * active_.size());
}

double Relaxation::promise(std::optional<Value> incumbent) const {
  constexpr double least = 0.003;
  if (!objective_) return linear_.coverage > 0.99 ? 0.01 : least;
  if (best_bound_ < first_bound_ + 0.5) return least;
  // Without a solution there is no gap. A model that is all linear is then given the benefit of the doubt.
  const double guess =
      (0.4 + 0.4 * std::pow(linear_.coverage, 40)) / (1 + static_cast<double>(solver_.work()) / 4e9);
  const double closed =
      incumbent
          ? std::min(1.0, (best_bound_ - first_bound_) / (static_cast<double>(*incumbent) - first_bound_))
          : guess;
  // A bound that other techniques have passed is of little use.
  const bool leads = best_bound_ + 1.001 * static_cast<double>(step_) >=
                     static_cast<double>(solver_.root_min(objective_->view) + objective_->offset);
  return std::max(least, std::pow(closed * linear_.coverage, 4) * (leads ? 1 : 0.1));
}

}  // namespace brood::cp
