#include "engine/knapsack/simplex.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace brood::knapsack {
namespace {

constexpr double tolerance = 1e-9;

}  // namespace

std::size_t Simplex::bytes(const PresolvedProblem& presolved) {
  const std::size_t rows = presolved.dimensions() + std::min(presolved.groups(), most_group_rows);
  return 8 * rows * rows + (presolved.size() + rows) * (8 * presolved.dimensions() + 96);
}

Simplex::Simplex(const PresolvedProblem& presolved, Meter& meter)
    : presolved_(presolved),
      meter_(meter),
      kinds_(presolved.size()),
      dimensions_(presolved.dimensions()),
      rows_(dimensions_ + std::min(presolved.groups(), most_group_rows)),
      value_scale_(1),
      row_scales_(dimensions_, 1),
      group_rows_(meter.filled(kinds_, no_row)),
      basics_(rows_),
      uppers_(meter.filled<double>(kinds_ + rows_)),
      levels_(meter.filled<double>(kinds_ + rows_)),
      reduced_(meter.filled<double>(kinds_ + rows_)),
      duals_(rows_),
      pivot_row_(meter.filled<double>(kinds_ + rows_)),
      entering_(rows_) {
  meter.copy(presolved.weights, columns_);
  costs_.reserve(kinds_ + rows_);
  meter.copy(presolved.values, costs_);
  movable_.reserve(kinds_ + rows_);
  candidates_.reserve(kinds_ + rows_);
  // The largest number of each row becomes 1.
  for (const std::uint32_t kind : meter.up_to(kinds_)) {
    value_scale_ = std::max(value_scale_, std::abs(costs_[kind]));
    for (std::size_t row = 0; row < dimensions_; ++row)
      row_scales_[row] = std::max(row_scales_[row], columns_[kind * dimensions_ + row]);
  }
  value_scale_ = 1 / value_scale_;
  for (double& scale : row_scales_) scale = 1 / scale;
  for (const std::uint32_t kind : meter.up_to(kinds_)) {
    costs_[kind] *= value_scale_;
    for (std::size_t row = 0; row < dimensions_; ++row)
      columns_[kind * dimensions_ + row] *= row_scales_[row];
  }
  costs_.resize(kinds_ + rows_);
  for (std::size_t group = 0; dimensions_ + group < rows_; ++group) {
    std::fill(group_rows_.begin() + presolved.group_starts[group],
              group_rows_.begin() + presolved.group_starts[group + 1], dimensions_ + group);
  }
  reset_basis();
}

void Simplex::reset_basis() {
  inverse_.clear();
  meter_.resize(inverse_, rows_ * rows_);
  is_basic_.assign(kinds_ + rows_, false);
  for (std::size_t row = 0; row < rows_; ++row) {
    inverse_[row * rows_ + row] = 1;
    basics_[row] = kinds_ + row;
    is_basic_[kinds_ + row] = true;
  }
  pivots_ = 0;
}

double Simplex::dot(const double* row, std::size_t variable) const {
  if (variable >= kinds_) return row[variable - kinds_];
  const double* column = &columns_[variable * dimensions_];
  return std::inner_product(column, column + dimensions_, row,
                            group_rows_[variable] == no_row ? 0 : row[group_rows_[variable]]);
}

void Simplex::subtract_column(std::size_t variable, double times, std::vector<double>& from) const {
  if (variable >= kinds_) {
    from[variable - kinds_] -= times;
    return;
  }
  for (std::size_t row = 0; row < dimensions_; ++row)
    from[row] -= times * columns_[variable * dimensions_ + row];
  if (group_rows_[variable] != no_row) from[group_rows_[variable]] -= times;
}

// For a change in the right-hand side.
void Simplex::move_basics(const std::vector<double>& change) {
  meter_.spend(rows_ * rows_ / 4);
  for (std::size_t column = 0; column < rows_; ++column) {
    if (change[column] == 0) continue;
    for (std::size_t row = 0; row < rows_; ++row)
      levels_[basics_[row]] += inverse_[row * rows_ + column] * change[column];
  }
}

// Computes duals, reduced costs and levels afresh from the inverse.
void Simplex::start(std::span<const std::int64_t> room, const std::vector<bool>& group_is_served) {
  change_.resize(rows_);
  std::ranges::fill(duals_, 0);
  for (std::size_t row = 0; row < rows_; ++row) {
    const bool is_group = row >= dimensions_;
    change_[row] =
        is_group ? !group_is_served[row - dimensions_] : static_cast<double>(room[row]) * row_scales_[row];
    // A dimension's slack never needs its upper bound. One out of reach keeps the prices from going negative.
    uppers_[kinds_ + row] = !is_group ? 2 * change_[row] + 1 : presolved_.exactly_one ? 0 : change_[row];
    if (uppers_[kinds_ + row] != 0) movable_.push_back(kinds_ + row);
    if (const double cost = costs_[basics_[row]]; cost != 0) {
      for (std::size_t column = 0; column < rows_; ++column)
        duals_[column] += cost * inverse_[row * rows_ + column];
    }
  }
  std::ranges::fill(levels_, 0);
  for (const std::uint32_t variable : meter_.over(movable_)) {
    reduced_[variable] = is_basic_[variable] ? 0 : costs_[variable] - dot(duals_.data(), variable);
    if (reduced_[variable] > 0) subtract_column(variable, levels_[variable] = uppers_[variable], change_);
  }
  move_basics(change_);
}

std::uint32_t Simplex::worst_row() const {
  std::uint32_t worst = no_row;
  double most = tolerance;
  for (std::uint32_t row = 0; row < rows_; ++row) {
    const double level = levels_[basics_[row]];
    if (const double excess = std::max(-level, level - uppers_[basics_[row]]); excess > most) {
      most = excess;
      worst = row;
    }
  }
  return worst;
}

// Sends the row's variable to the bound that it breaks. The duals move past as many reduced costs as can
// switch bounds without mending the row: the long step of Fourer and Kostina. False if nothing mends it.
bool Simplex::pivot_on(std::size_t row) {
  const std::uint32_t leaving = basics_[row];
  const double sign = levels_[leaving] < 0 ? 1 : -1, bound = sign > 0 ? 0 : uppers_[leaving];
  const double* const direction = &inverse_[row * rows_];
  candidates_.clear();
  for (const std::uint32_t variable : meter_.over(movable_)) {
    const double pivot = pivot_row_[variable] = is_basic_[variable] ? 0 : sign * dot(direction, variable);
    if (levels_[variable] == 0 ? pivot < -tolerance : pivot > tolerance)
      candidates_.push_back({std::max(reduced_[variable] / pivot, 0.0), std::abs(pivot), variable});
  }
  const auto later = [](const Candidate& a, const Candidate& b) {
    return std::tie(a.ratio, b.pivot, a.variable) > std::tie(b.ratio, a.pivot, b.variable);
  };
  if (std::ssize(candidates_) > meter_.stride()) {
    std::ranges::make_heap(candidates_, meter_.counting(later));
  } else {
    std::ranges::make_heap(candidates_, later);
  }
  std::ranges::fill(change_, 0);
  double excess = std::abs(levels_[leaving] - bound), step = 0;
  std::uint32_t entering = no_row;
  for (auto end = candidates_.end(); end != candidates_.begin() && entering == no_row; --end) {
    meter_.spend(4);
    std::pop_heap(candidates_.begin(), end, later);
    const auto [ratio, pivot, variable] = end[-1];
    step = ratio;
    excess -= pivot * uppers_[variable];
    if (excess <= tolerance) {
      entering = variable;
    } else {
      const double level = levels_[variable] == 0 ? uppers_[variable] : 0;
      subtract_column(variable, level - std::exchange(levels_[variable], level), change_);
    }
  }
  if (entering == no_row) step += 4 * static_cast<double>(kinds_) / excess;
  for (std::size_t column = 0; column < rows_; ++column) duals_[column] += sign * step * direction[column];
  if (entering == no_row) return false;
  for (const std::uint32_t variable : meter_.over(movable_))
    reduced_[variable] -= step * pivot_row_[variable];
  reduced_[leaving] = -sign * step;
  move_basics(change_);
  exchange(row, entering, bound);
  return true;
}

void Simplex::exchange(std::size_t row, std::uint32_t entering, double bound) {
  for (std::size_t other = 0; other < rows_; ++other)
    entering_[other] = dot(&inverse_[other * rows_], entering);
  const std::uint32_t leaving = basics_[row];
  const double move = (levels_[leaving] - bound) / entering_[row];
  double* const pivot_row = &inverse_[row * rows_];
  for (std::size_t column = 0; column < rows_; ++column) pivot_row[column] /= entering_[row];
  for (std::size_t other = 0; other < rows_; ++other) {
    const double times = entering_[other];
    if (other == row || std::abs(times) < 1e-14) continue;
    levels_[basics_[other]] -= move * times;
    double* const target = &inverse_[other * rows_];
    for (std::size_t column = 0; column < rows_; ++column) target[column] -= times * pivot_row[column];
  }
  levels_[entering] += move;
  levels_[leaving] = bound;
  is_basic_[leaving] = false;
  is_basic_[entering] = true;
  basics_[row] = entering;
  ++pivots_;
}

void Simplex::solve(const std::vector<std::uint32_t>& open, std::span<const std::int64_t> ranges,
                    std::span<const std::int64_t> room, const std::vector<bool>& group_is_served) {
  // Errors pile up in the inverse.
  if (pivots_ > 1000 + 20 * rows_) reset_basis();
  for (const std::uint32_t kind : meter_.up_to(kinds_)) uppers_[kind] = static_cast<double>(ranges[kind]);
  meter_.copy(open, movable_);
  start(room, group_is_served);
  meter_.spend(rows_ * rows_ / 4);
  for (std::size_t pivots = 0; pivots < 100 + 20 * rows_; ++pivots) {
    meter_.spend((movable_.size() + rows_) * dimensions_);
    const std::uint32_t row = worst_row();
    if (row == no_row || !pivot_on(row)) return;
  }
  pivots_ = SIZE_MAX;  // It cycles: the next solve starts afresh.
}

}  // namespace brood::knapsack
