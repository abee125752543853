#include "engine/families/binpack/master.hpp"

#include <cmath>

#include "kernels/knapsack/elimination.hpp"

namespace brood::binpack {
namespace {

// An artificial variable covers one copy of a size, so that the program always has a solution.
constexpr double artificial_cost = 3;
constexpr double least_pivot = 1e-7, level_tolerance = 1e-9, cost_tolerance = 1e-11;

double unit_interval(Random& random) { return static_cast<double>(random.next() >> 11) * 0x1p-53; }

}  // namespace

Master::Master(std::uint32_t sizes, Meter& meter)
    : meter_(meter),
      reservation_(meter.memory()),
      rows_(sizes),
      stride_((rows_ + kernels::elimination_block - 1) / kernels::elimination_block *
              kernels::elimination_block),
      norms_(rows_),
      basics_(rows_),
      demands_(rows_),
      levels_(rows_),
      prices_(stride_),
      pivot_column_(rows_) {
  knapsack::hold(reservation_, rows_ * stride_ * sizeof(double));
  meter.resize(inverse_, rows_ * stride_);
  columns_.resize(rows_, {{}, 0});
  columns_.resize(2 * rows_, {{}, artificial_cost});
  // Demands that differ a little keep the primal method from stalling.
  for (std::size_t row = 0; row < rows_; ++row) perturbations_.push_back(1e-7 * (1 + unit_interval(random_)));
  reset_basis();
}

void Master::add(Pattern pattern) {
  pattern_bytes_ +=
      2 * (sizeof(Column) + sizeof(Active)) + pattern.size() * (sizeof(Part) + 2 * sizeof(Entry));
  knapsack::hold(reservation_, inverse_.size() * sizeof(double) + pattern_bytes_);
  columns_.push_back({std::move(pattern), 1});
  activate(columns_.size() - 1);
}

void Master::activate(std::uint32_t column) {
  const auto first = static_cast<std::uint32_t>(entries_.size());
  if (column < 2 * rows_)
    entries_.push_back({static_cast<std::uint32_t>(column % rows_), column < rows_ ? -1. : 1.});
  for (const Part& part : columns_[column].pattern)
    entries_.push_back({part.item, static_cast<double>(part.copies)});
  active_.push_back({column, first, static_cast<std::uint32_t>(entries_.size())});
}

// Keeps the patterns that the last prices favour. Pricing finds the others again if they are needed.
void Master::drop_idle_patterns() {
  std::vector<std::pair<double, std::uint32_t>> idle;
  for (std::uint32_t column = 2 * rows_; column < columns_.size(); ++column) {
    if (columns_[column].basic) continue;
    double worth = 0;
    for (const Part& part : columns_[column].pattern)
      worth += static_cast<double>(part.copies) * prices_[part.item];
    idle.emplace_back(std::isnan(worth)          ? 0
                      : columns_[column].allowed ? worth
                                                 : std::min(worth, 1.0) - 0.02,
                      column);
  }
  std::ranges::sort(idle);
  std::vector<std::uint32_t> places(columns_.size());
  for (std::size_t rank = 0; rank < idle.size() / 2; ++rank) places[idle[rank].second] = UINT32_MAX;
  std::uint32_t kept = 0;
  const std::size_t before = columns_.size() - 2 * rows_;
  for (std::uint32_t column = 0; column < columns_.size(); ++column) {
    if (places[column] == UINT32_MAX) continue;
    std::swap(columns_[kept], columns_[column]);
    places[column] = kept++;
  }
  columns_.resize(kept);
  pattern_bytes_ = pattern_bytes_ / before * (kept - 2 * rows_);
  for (std::uint32_t& basic : basics_) basic = places[basic];
  active_.clear();
  entries_.clear();
  for (std::uint32_t column = 0; column < kept; ++column) {
    if (columns_[column].allowed) activate(column);
  }
}

void Master::restrict_to(const Subproblem& subproblem) {
  for (std::size_t row = 0; row < rows_; ++row)
    demands_[row] = static_cast<double>(subproblem.demands()[row]) - perturbations_[row];
  active_.clear();
  entries_.clear();
  for (std::uint32_t column = 0; column < columns_.size(); ++column) {
    columns_[column].allowed = column < 2 * rows_ || subproblem.allows(columns_[column].pattern);
    if (columns_[column].allowed) activate(column);
  }
  meter_.spend(columns_.size());
  compute_levels();
}

void Master::reset_basis() {
  for (Column& column : columns_) column.basic = false;
  for (std::size_t row = 0; row < rows_; ++row) {
    meter_.spend(1 + stride_ / 16);
    std::fill_n(inverse_row(row), stride_, 0);
    inverse_row(row)[row] = norms_[row] = 1;
    basics_[row] = rows_ + row;
    columns_[rows_ + row].basic = true;
  }
  pivots_ = 0;
}

// Brings the basic columns in again one by one, which sheds the rounding errors of many pivots.
void Master::invert() {
  std::vector<std::uint32_t> wanted = basics_;
  std::ranges::sort(wanted);
  reset_basis();
  std::vector<bool> settled(rows_);
  for (const std::uint32_t column : wanted) {
    if (columns_[column].basic) settled[column - rows_] = true;
  }
  for (const std::uint32_t column : wanted) {
    if (columns_[column].basic) continue;
    compute_pivot_column(column);
    std::size_t best = rows_;
    double largest = least_pivot;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (!settled[row] && std::abs(pivot_column_[row]) > largest)
        largest = std::abs(pivot_column_[best = row]);
    }
    if (best == rows_) continue;
    exchange(best, column);
    settled[best] = true;
  }
  pivots_ = 0;
  compute_levels();
}

void Master::compute_levels() {
  for (std::size_t row = 0; row < rows_; ++row) {
    meter_.spend(1 + stride_ / 16);
    const double* inverse = inverse_row(row);
    double level = 0;
#pragma omp simd reduction(+ : level)
    for (std::size_t place = 0; place < rows_; ++place) level += inverse[place] * demands_[place];
    levels_[row] = level;
  }
}

double Master::dot(const double* row, const Active& active) const {
  double sum = 0;
  for (std::uint32_t entry = active.first; entry < active.end; ++entry)
    sum += row[entries_[entry].row] * entries_[entry].copies;
  return sum;
}

void Master::compute_prices() {
  std::ranges::fill(prices_, 0);
  for (std::size_t row = 0; row < rows_; ++row) {
    meter_.spend(1 + stride_ / 16);
    if (const double cost = columns_[basics_[row]].cost; cost != 0)
      kernels::eliminate(meter_.context().kernel, prices_.data(), inverse_row(row), -cost, stride_);
  }
  for (Active& active : active_) {
    const Column& column = columns_[active.column];
    active.reduced_cost = column.basic ? 0 : column.cost - dot(prices_.data(), active);
    active.weight = 1;
  }
}

void Master::compute_pivot_row(std::size_t row) {
  meter_.spend(entries_.size() / 8);
  const double* inverse = inverse_row(row);
  for (Active& active : active_) active.in_pivot_row = dot(inverse, active);
}

void Master::compute_pivot_column(std::uint32_t column) {
  for (std::size_t row = 0; row < rows_; ++row) {
    const double* inverse = inverse_row(row);
    double sum = column < rows_ ? -inverse[column] : column < 2 * rows_ ? inverse[column - rows_] : 0;
    for (const Part& part : columns_[column].pattern)
      sum += inverse[part.item] * static_cast<double>(part.copies);
    pivot_column_[row] = sum;
  }
}

void Master::exchange(std::size_t row, std::uint32_t column) {
  double* const source = inverse_row(row);
  const double scale = 1 / pivot_column_[row];
  for (std::size_t place = 0; place < rows_; ++place)
    source[place] = std::abs(source[place]) < 1e-14 ? 0 : source[place] * scale;
  norms_[row] *= scale * scale;
  levels_[row] *= scale;
  std::size_t changed = 1;
  for (std::size_t other = 0; other < rows_; ++other) {
    const double factor = pivot_column_[other];
    if (other == row || std::abs(factor) < 1e-13) continue;
    norms_[other] = kernels::eliminate(meter_.context().kernel, inverse_row(other), source, factor, stride_);
    levels_[other] -= factor * levels_[row];
    ++changed;
  }
  columns_[basics_[row]].basic = false;
  columns_[basics_[row] = column].basic = true;
  ++pivots_;
  meter_.spend(changed * (1 + stride_ / 32));
}

// Needs the pivot row and the pivot column. The weights are those of Harris's Devex rule.
void Master::pivot(std::size_t row, const Active& entering) {
  const double step = entering.reduced_cost / entering.in_pivot_row;
  const double weight = entering.weight / (entering.in_pivot_row * entering.in_pivot_row);
  const std::uint32_t column = entering.column;
  for (Active& active : active_) {
    active.reduced_cost -= step * active.in_pivot_row;
    active.weight = std::max(active.weight, weight * active.in_pivot_row * active.in_pivot_row);
  }
  exchange(row, column);
}

// By dual steepest edge, with the two passes of Harris's ratio test. False once the levels are feasible.
bool Master::dual_step() {
  std::size_t row = rows_;
  double worst = 0;
  for (std::size_t other = 0; other < rows_; ++other) {
    const double excess = columns_[basics_[other]].allowed ? -levels_[other] : std::abs(levels_[other]);
    if (excess > level_tolerance && excess * excess > worst * norms_[other])
      worst = excess * excess / norms_[row = other];
  }
  if (row == rows_) return false;
  compute_pivot_row(row);
  const double sign = levels_[row] < 0 ? -1 : 1;
  double limit = HUGE_VAL;
  for (const Active& active : active_) {
    const double rate = sign * active.in_pivot_row, cost = std::max(active.reduced_cost, 0.0) + 1e-9;
    if (rate > least_pivot && cost < limit * rate && !columns_[active.column].basic) limit = cost / rate;
  }
  Active* entering = nullptr;
  double largest = least_pivot;
  for (Active& active : active_) {
    const double rate = sign * active.in_pivot_row;
    if (rate <= largest || active.reduced_cost > limit * rate || columns_[active.column].basic) continue;
    largest = rate;
    entering = &active;
  }
  if (entering == nullptr) return false;
  entering->reduced_cost = std::max(entering->reduced_cost, 0.0);
  compute_pivot_column(entering->column);
  pivot(row, *entering);
  return true;
}

// False once no column improves the solution.
bool Master::primal_step() {
  const Active* entering = nullptr;
  double best = 0;
  for (const Active& active : active_) {
    const double cost = active.reduced_cost;
    if (cost >= -cost_tolerance || cost * cost <= best * active.weight || columns_[active.column].basic)
      continue;
    best = cost * cost / active.weight;
    entering = &active;
  }
  if (entering == nullptr) return false;
  compute_pivot_column(entering->column);
  // A pattern that is not allowed stands at zero, and may move neither way.
  const auto rate = [&](std::size_t row) {
    return columns_[basics_[row]].allowed ? pivot_column_[row] : std::abs(pivot_column_[row]);
  };
  double limit = HUGE_VAL;
  for (std::size_t row = 0; row < rows_; ++row) {
    if (rate(row) > least_pivot)
      limit = std::min(limit, (std::max(levels_[row], 0.0) + level_tolerance) / rate(row));
  }
  std::size_t leaving = rows_;
  double largest = least_pivot;
  for (std::size_t row = 0; row < rows_; ++row) {
    if (rate(row) > largest && levels_[row] <= limit * rate(row)) largest = rate(leaving = row);
  }
  if (leaving == rows_) return false;
  levels_[leaving] = std::max(levels_[leaving], 0.0);
  compute_pivot_row(leaving);
  pivot(leaving, *entering);
  return true;
}

void Master::solve() {
  if (pivots_ > 500 + 10 * rows_) invert();
  const std::size_t most_steps = 1000 + 50 * rows_;
  std::size_t steps = 0;
  compute_prices();
  const auto is_feasible = [&] {
    for (std::size_t row = 0; row < rows_; ++row) {
      if (levels_[row] < -level_tolerance ||
          (levels_[row] > level_tolerance && !columns_[basics_[row]].allowed))
        return false;
    }
    return true;
  };
  if (!is_feasible()) {
    // Shifted costs make any basis dual feasible, and break the ties that would stall the dual method.
    for (Active& active : active_) {
      if (!columns_[active.column].basic)
        active.reduced_cost = std::max(active.reduced_cost, 0.0) + 1e-6 * (1 + unit_interval(random_));
    }
    while (++steps < most_steps && dual_step()) continue;
    compute_prices();
  }
  const std::size_t dual_steps = steps;
  while (++steps < most_steps && primal_step()) continue;
  if (steps >= most_steps || !std::isfinite(objective())) invert();
  if (steps > dual_steps + 1) compute_prices();
  if (columns_.size() > 500 + 12 * rows_) drop_idle_patterns();
}

double Master::objective() const {
  double total = 0;
  for (std::size_t row = 0; row < rows_; ++row) total += columns_[basics_[row]].cost * levels_[row];
  return total;
}

std::vector<Master::Use> Master::uses() const {
  std::vector<Use> used;
  for (std::size_t row = 0; row < rows_; ++row) {
    const Column& column = columns_[basics_[row]];
    if (column.allowed && !column.pattern.empty() && levels_[row] > 1e-4 && levels_[row] < 1e15)
      used.push_back({&column.pattern, levels_[row]});
  }
  return used;
}

}  // namespace brood::binpack
