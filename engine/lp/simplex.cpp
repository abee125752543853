#include "engine/lp/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/simplex/vectors.hpp"

namespace brood::lp {
namespace {

constexpr double primal_tolerance = 1e-7;
constexpr double dual_tolerance = 1e-9;
constexpr double pivot_tolerance = 1e-8;
constexpr double tiny = 1e-13;
constexpr double least_weight = 1e-4;

std::size_t padded(int size) { return (size / kernels::simplex_block + 1) * kernels::simplex_block; }

// A power of two, which changes no digit, that brings `size` near 1.
double scale_for(double size) { return size > 0 ? std::ldexp(1.0, -std::ilogb(size)) : 1; }

}  // namespace

Simplex::Simplex(std::vector<double> costs, Kernel kernel)
    : kernel_(kernel),
      columns_(static_cast<int>(costs.size())),
      costs_(std::move(costs)),
      lower_(columns_),
      upper_(columns_) {
  double total = 0;
  for (const double cost : costs_) total += std::abs(cost);
  cost_scale_ = scale_for(total / std::max(columns_, 1));
  for (double& cost : costs_) cost *= cost_scale_;
  state_.position.assign(columns_, -1);
  resize();
}

void Simplex::resize() {
  for (auto* by_variable : {&state_.value, &state_.side, &state_.reduced, &pivot_row_}) {
    by_variable->resize(variables());
    by_variable->resize(padded(variables()));
  }
  for (auto* by_row : {&state_.basic_value, &state_.basic_lower, &state_.basic_upper, &inverse_row_,
                       &pivot_column_, &scratch_})
    by_row->assign(padded(rows()), 0);
  state_.weight.resize(padded(rows()), 1);
  places_.resize(padded(variables()));
  inverse_places_.resize(padded(rows()));
}

void Simplex::add_row(std::span<const Entry> entries, double lower, double upper) {
  double largest = 0;
  for (const Entry& entry : entries) largest = std::max(largest, std::abs(entry.value));
  const double scale = scale_for(largest);
  state_.weight.resize(rows());
  state_.weight.push_back(1);
  state_.position.push_back(rows());
  state_.basic.push_back(variables());
  for (const Entry& entry : entries) rows_.push({entry.index, scale * entry.value});
  rows_.close();
  row_scales_.push_back(scale);
  lower_.push_back(-scale * upper);
  upper_.push_back(-scale * lower);
  rows_changed_ = stale_ = true;
}

void Simplex::remove_rows(const std::vector<bool>& unwanted) {
  State& s = state_;
  const int old_rows = rows();
  std::vector<int> renamed(old_rows, -1);
  SparseVectors kept;
  s.value.resize(variables());
  for (int row = 0; row < old_rows; ++row) {
    if (unwanted[row]) continue;
    row_scales_[kept.size()] = row_scales_[row];
    renamed[row] = columns_ + kept.size();
    for (auto* by_variable : {&lower_, &upper_, &s.value})
      (*by_variable)[renamed[row]] = (*by_variable)[columns_ + row];
    kept.add(rows_[row]);
  }
  rows_ = std::move(kept);
  row_scales_.resize(rows());
  lower_.resize(variables());
  upper_.resize(variables());
  s.position.assign(variables(), -1);
  int next = 0;
  for (int position = 0; position < old_rows; ++position) {
    const int variable =
        s.basic[position] < columns_ ? s.basic[position] : renamed[s.basic[position] - columns_];
    if (variable < 0) continue;
    s.basic[next] = variable;
    s.weight[next] = s.weight[position];
    s.position[variable] = next++;
  }
  s.basic.resize(next);
  rows_changed_ = stale_ = true;
}

void Simplex::factorise() {
  State& s = state_;
  if (std::exchange(rows_changed_, false)) {
    by_column_.transpose(rows_, columns_, [](int row) { return row; });
    resize();
    work_ += 4 * (rows_.entry_count() + variables());
  }
  std::vector<int> chosen;
  std::vector<char> unit(rows());
  for (const int variable : s.basic) {
    if (variable < columns_) chosen.push_back(variable);
    if (variable >= columns_) unit[variable - columns_] = 1;
  }
  const std::vector<int>& column_at = factor_.build(by_column_, chosen, unit);
  const std::vector<double> weights = s.weight;
  for (int row = 0; row < rows(); ++row) {
    s.basic[row] = column_at[row] < 0 ? columns_ + row : column_at[row];
    s.weight[row] = s.position[s.basic[row]] < 0 ? 1 : weights[s.position[s.basic[row]]];
  }
  for (const int column : chosen) s.position[column] = -1;
  for (int row = 0; row < rows(); ++row) s.position[s.basic[row]] = row;
  s.factorisation = ++factorisations_;
  s.updates = 0;
  stale_ = false;
  compute_duals();
}

void Simplex::compute_duals() {
  State& s = state_;
  for (int row = 0; row < rows(); ++row) scratch_[row] = s.basic[row] < columns_ ? costs_[s.basic[row]] : 0;
  factor_.solve_transposed(scratch_.data());
  std::ranges::copy(costs_, s.reduced.begin());
  for (int row = 0; row < rows(); ++row) {
    s.reduced[columns_ + row] = -scratch_[row];
    if (scratch_[row] == 0) continue;
    subtract(s.reduced.data(), scratch_[row], rows_[row]);
    work_ += rows_[row].size();
  }
  for (const int variable : s.basic) s.reduced[variable] = 0;
  work_ += variables() + 8 * rows();
}

void Simplex::add_column(int variable, double factor, double* dense) {
  if (variable >= columns_) {
    dense[variable - columns_] += factor;
    return;
  }
  subtract(dense, -factor, by_column_[variable]);
  work_ += 4 + by_column_[variable].size();
}

void Simplex::compute_primals() {
  State& s = state_;
  std::ranges::fill(s.basic_value, 0);
  s.objective = 0;
  for (int variable = 0; variable < variables(); ++variable) {
    if (const int position = s.position[variable]; position >= 0) {
      s.basic_lower[position] = lower_[variable];
      s.basic_upper[position] = upper_[variable];
      s.side[variable] = 0;
      continue;
    }
    // Without a preference it stays as near as it can to where it was.
    const double reduced = s.reduced[variable];
    const bool high = std::abs(reduced) > 10 * dual_tolerance
                          ? reduced < 0
                          : 2 * s.value[variable] > lower_[variable] + upper_[variable];
    const double value = s.value[variable] = high ? upper_[variable] : lower_[variable];
    s.side[variable] = lower_[variable] == upper_[variable] ? 0 : high ? -1 : 1;
    if (value == 0) continue;
    add_column(variable, -value, s.basic_value.data());
    s.objective += reduced * value;
  }
  factor_.solve(s.basic_value.data());
  work_ += 4 * variables();
}

std::span<const int> Simplex::nonzeros(std::vector<double>& dense, std::vector<int>& places) {
  work_ += dense.size() / 2;
  return {places.data(), kernels::list_nonzeros(kernel_, dense.data(), dense.size(), tiny, places.data())};
}

void Simplex::compute_inverse_row(int position) {
  std::ranges::fill(inverse_row_, 0);
  inverse_row_[position] = 1;
  factor_.solve_transposed(inverse_row_.data());
  inverse_nonzeros_ = nonzeros(inverse_row_, inverse_places_);
}

void Simplex::compute_pivot_row() {
  std::ranges::fill(pivot_row_, 0);
  for (const int row : inverse_nonzeros_) {
    subtract(pivot_row_.data(), -inverse_row_[row], rows_[row]);
    pivot_row_[columns_ + row] = inverse_row_[row];
    work_ += 8 + rows_[row].size();
  }
}

// The dual objective rises along the pivot row at the rate of the violation. Each reduced cost that changes
// sign flips its variable to the other bound, which lessens that rate. Returns the variable at which it would
// stop rising, or -1 if it never does; `flipped_` has those before it.
int Simplex::ratio_test(double violation) {
  const State& s = state_;
  const std::size_t count =
      kernels::list_blocking(kernel_, pivot_row_.data(), s.side.data(), violation > 0 ? 1 : -1,
                             pivot_tolerance, pivot_row_.size(), places_.data());
  breakpoints_.resize(count);
  double limit = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < count; ++i) {
    const int variable = places_[i];
    const double slope = std::abs(pivot_row_[variable]);
    const double inverse = 1 / slope;
    breakpoints_[i] = {std::max(s.reduced[variable] * s.side[variable], 0.0) * inverse, slope, variable};
    limit = std::min(limit, breakpoints_[i].ratio + dual_tolerance * inverse);
  }
  work_ += pivot_row_.size() + 6 * count;
  flipped_.clear();
  double rate = std::abs(violation);
  const auto drop_of = [&](const Breakpoint& each) {
    return each.slope * (upper_[each.variable] - lower_[each.variable]);
  };

  // Only the earliest are sorted: enough of them to stop the rise.
  auto end = breakpoints_.begin();
  for (double dropped = 0; end != breakpoints_.end() && dropped < rate; limit *= 4) {
    work_ += 2 * (breakpoints_.end() - end);
    const auto first = end;
    end = std::partition(end, breakpoints_.end(),
                         [&](const Breakpoint& each) { return !(each.ratio > limit); });
    for (auto each = first; each != end; ++each) dropped += drop_of(*each);
    if (first == end)
      limit = std::min_element(end, breakpoints_.end(), [](auto& a, auto& b) {
                return a.ratio < b.ratio;
              })->ratio;
  }
  std::sort(breakpoints_.begin(), end,
            [](const Breakpoint& a, const Breakpoint& b) { return a.ratio < b.ratio; });
  work_ += 16 * (end - breakpoints_.begin());
  auto last = breakpoints_.begin();
  for (; last != end && rate - drop_of(*last) > primal_tolerance; ++last) rate -= drop_of(*last);
  if (last == end) return -1;

  // Of those that tie with it within the tolerance, the largest pivot is the safest.
  auto best = last;
  limit = last->ratio + dual_tolerance / last->slope;
  for (auto each = last + 1; each != end && each->ratio <= limit; ++each) {
    limit = std::min(limit, each->ratio + dual_tolerance / each->slope);
    if (each->slope > best->slope) best = each;
  }
  // So is a much larger one that comes earlier, though it gains less.
  for (auto each = last; each != breakpoints_.begin() && best->slope < 1e-3;) {
    if ((--each)->slope > 100 * best->slope) last = best = each;
  }
  for (auto each = breakpoints_.begin(); each != last; ++each) flipped_.push_back(each->variable);
  return best->variable;
}

void Simplex::flip_bounds() {
  State& s = state_;
  std::ranges::fill(scratch_, 0);
  for (const int variable : flipped_) {
    const double change = s.side[variable] * (upper_[variable] - lower_[variable]);
    s.side[variable] = -s.side[variable];
    s.value[variable] = s.side[variable] > 0 ? lower_[variable] : upper_[variable];
    s.objective += s.reduced[variable] * change;
    add_column(variable, change, scratch_.data());
  }
  factor_.solve(scratch_.data());
  kernels::add_multiple(kernel_, s.basic_value.data(), -1, scratch_.data(), scratch_.size());
}

// False, with nothing changed, if the row and the column disagree about the pivot.
bool Simplex::pivot(int position, int entering, double violation) {
  State& s = state_;
  std::ranges::fill(pivot_column_, 0);
  add_column(entering, 1, pivot_column_.data());
  factor_.solve(pivot_column_.data());
  const std::span<const int> column_places = nonzeros(pivot_column_, places_);
  const double entry = pivot_column_[position];
  if (!(std::abs(entry - pivot_row_[entering]) <= (factor_.updates() > 0 ? 1e-6 : 1e-2) * std::abs(entry)))
    return false;

  const int leaving = s.basic[position];
  // A reduced cost just past zero is taken for zero, so that the objective never falls.
  const double dual_step = s.reduced[entering] * s.side[entering] > 0 ? s.reduced[entering] / entry : 0;
  kernels::add_multiple(kernel_, s.reduced.data(), -dual_step, pivot_row_.data(), pivot_row_.size());
  s.reduced[entering] = 0;
  s.reduced[leaving] = -dual_step;
  s.objective += dual_step * violation;
  if (!flipped_.empty()) flip_bounds();

  const double bound = violation > 0 ? upper_[leaving] : lower_[leaving];
  const double primal_step = (s.basic_value[position] - bound) / entry;
  double weight = 0;
  for (const int row : inverse_nonzeros_) weight += inverse_row_[row] * inverse_row_[row];
  scratch_ = inverse_row_;
  factor_.solve(scratch_.data());
  for (const int row : column_places) {
    const double ratio = pivot_column_[row] / entry;
    s.basic_value[row] -= primal_step * pivot_column_[row];
    s.weight[row] = std::max(least_weight, s.weight[row] + ratio * (ratio * weight - 2 * scratch_[row]));
  }
  s.weight[position] = std::max(least_weight, weight / (entry * entry));
  s.basic_value[position] = s.value[entering] + primal_step;
  s.basic_lower[position] = lower_[entering];
  s.basic_upper[position] = upper_[entering];
  s.basic[position] = entering;
  s.position[entering] = position;
  s.position[leaving] = -1;
  s.value[leaving] = bound;
  s.side[entering] = 0;
  s.side[leaving] = lower_[leaving] == upper_[leaving] ? 0 : violation > 0 ? -1 : 1;
  factor_.update(position, pivot_column_.data(), column_places);
  s.updates = factor_.updates();
  work_ += 200 + pivot_row_.size() / 2 + 2 * scratch_.size() + 6 * column_places.size();
  return true;
}

Status Simplex::solve(const Budget& budget) {
  State& s = state_;
  const std::uint64_t last_work = work() + budget.work;
  const std::uint64_t last_iteration = iterations_ + budget.iterations;
  if (stale_ || factor_.is_worn()) factorise();
  compute_primals();
  while (true) {
    const int position =
        kernels::steepest_violation(kernel_,
                                    {s.basic_value.data(), s.basic_lower.data(), s.basic_upper.data(),
                                     s.weight.data(), s.basic_value.size()},
                                    primal_tolerance);
    if (position < 0) return Status::optimal;
    if (objective() >= budget.cutoff) return Status::cut_off;
    if (work() >= last_work || iterations_ >= last_iteration) return Status::paused;
    ++iterations_;
    const double value = s.basic_value[position];
    const double violation = value - std::clamp(value, s.basic_lower[position], s.basic_upper[position]);
    compute_inverse_row(position);
    compute_pivot_row();
    const int entering = ratio_test(violation);
    if (entering < 0) {
      ray_sign_ = violation > 0 ? 1 : -1;
      return Status::infeasible;
    }
    const bool pivoted = pivot(position, entering, violation);
    if (!pivoted && factor_.updates() == 0) {
      // The basis is too close to singular to go on from, so it starts again from the logicals.
      std::ranges::fill(s.position, -1);
      for (int row = 0; row < rows(); ++row) s.basic[row] = columns_ + row;
    }
    // A short trial is left to wear the factor, as factorising would cost its caller a second time.
    if (!pivoted || (factor_.is_worn() && last_iteration - iterations_ > 20)) {
      factorise();
      compute_primals();
    }
  }
}

void Simplex::duals(std::vector<Entry>& multipliers) const {
  multipliers.clear();
  for (int row = 0; row < rows(); ++row) {
    const double reduced = state_.reduced[columns_ + row];
    if (std::abs(reduced) > tiny) multipliers.push_back({row, -reduced * row_scales_[row] / cost_scale_});
  }
}

void Simplex::scale_inverse_row(double factor, std::vector<Entry>& multipliers) const {
  multipliers.clear();
  for (const int row : inverse_nonzeros_)
    multipliers.push_back({row, factor * inverse_row_[row] * row_scales_[row]});
}

void Simplex::farkas_ray(std::vector<Entry>& multipliers) const { scale_inverse_row(ray_sign_, multipliers); }

void Simplex::tableau_row(int column, std::vector<Entry>& multipliers) {
  compute_inverse_row(state_.position[column]);
  scale_inverse_row(1, multipliers);
}

void Simplex::restore(const State& state) {
  stale_ = stale_ || state.factorisation != factorisations_ || state.updates > factor_.updates();
  if (!stale_) factor_.undo_updates(state.updates);
  state_ = state;
  work_ += 2 * variables() + 3 * rows();
}

std::size_t Simplex::bytes() const {
  return rows_.bytes() + by_column_.bytes() + factor_.bytes() + 96 * lower_.capacity();
}

}  // namespace brood::lp
