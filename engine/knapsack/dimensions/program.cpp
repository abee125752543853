#include "engine/knapsack/dimensions/program.hpp"

#include <cmath>
#include <numeric>

#include "engine/core/random.hpp"
#include "kernels/knapsack/tableau.hpp"

namespace brood::knapsack {
namespace {

constexpr std::size_t most_entries = 1 << 19;
constexpr std::int64_t most_row_total = std::int64_t{1} << 30, most_value_total = std::int64_t{1} << 36;
constexpr std::int64_t least_rounded_entry = 1 << 10;

std::size_t height_for(std::size_t rows) {
  return (rows / kernels::column_block + 1) * kernels::column_block;
}

}  // namespace

Program::Program(const PresolvedProblem& presolved, std::size_t rows, Meter& meter)
    : presolved_(&presolved),
      rows_(rows),
      height_(height_for(rows)),
      columns_(meter.filled<double>((presolved.size() + rows) * height_)),
      capacities_(rows + 1),
      totals_(rows + 1),
      units_(rows + 1) {
  for (std::size_t row = 0; row < rows; ++row) columns_[(kinds() + row) * height_ + row] = 1;
}

// Returns the row's divisor; nothing if that is too coarse.
template <class Entry>
std::optional<std::int64_t> Program::set_row(std::size_t row, const Entry& entry, std::int64_t capacity,
                                             Meter& meter) {
  const bool is_values = row == rows_;
  std::int64_t step = 0, total = 0;
  for (const std::uint32_t kind : meter.up_to(kinds())) {
    if (step != 1) step = std::gcd(step, entry(kind));
    total += entry(kind) * presolved_->counts[kind];
  }
  step = std::max<std::int64_t>(step, 1);
  const std::int64_t divisor = step * (1 + total / step / (is_values ? most_value_total : most_row_total));
  double largest = 1;
  for (const std::uint32_t kind : meter.up_to(kinds())) {
    std::int64_t number = entry(kind);
    if (divisor != 1) number = number / divisor + (is_values && number % divisor != 0 ? 1 : 0);
    if (divisor != step && entry(kind) != 0 && number < least_rounded_entry) return std::nullopt;
    largest = std::max(largest, columns_[kind * height_ + row] = static_cast<double>(number));
    totals_[row] += static_cast<double>(number * presolved_->counts[kind]);
  }
  const std::int64_t whole_capacity = capacity / divisor;
  capacities_[row] = std::min(static_cast<double>(whole_capacity), totals_[row]);
  units_[row] = std::ldexp(1, -std::ilogb(largest));
  return divisor;
}

std::optional<Program> Program::of(const PresolvedProblem& presolved, std::span<const Cut> cuts,
                                   Meter& meter) {
  const std::size_t dimensions = presolved.dimensions(), rows = dimensions + 1 + cuts.size();
  if (presolved.groups() != 0 || rows > most_rows || presolved.size() * height_for(rows) > most_entries)
    return std::nullopt;
  Int128 copies = 0;
  for (const std::int64_t count : presolved.counts) copies += count;
  if (copies >= most_row_total) return std::nullopt;

  Program program(presolved, rows, meter);
  for (std::size_t row = 0; row < dimensions; ++row) {
    const auto weight = [&](std::uint32_t kind) { return presolved.weights_of(kind)[row]; };
    if (!program.set_row(row, weight, presolved.capacities[row], meter)) return std::nullopt;
  }
  program.set_row(dimensions, [](std::uint32_t) { return std::int64_t{1}; }, INT64_MAX, meter);
  for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
    const auto weight = [&](std::uint32_t kind) { return cuts[cut].weights[kind]; };
    if (!program.set_row(dimensions + 1 + cut, weight, cuts[cut].capacity, meter)) return std::nullopt;
  }
  const auto divisor =
      program.set_row(rows, [&](std::uint32_t kind) { return presolved.values[kind]; }, 0, meter);
  if (!divisor) return std::nullopt;
  program.value_divisor_ = *divisor;
  Random random(1);
  const double most_change = 1e-3 / static_cast<double>(copies + 1);
  for (const std::uint32_t kind : meter.up_to(program.kinds()))
    program.costs_.push_back(program.column(kind)[rows] +
                             most_change * static_cast<double>(random.below(1024)) / 1024);
  return program;
}

std::int64_t Program::target_above(std::int64_t value) const {
  return value < 0 ? 0 : value / value_divisor_ + 1;
}

std::int64_t Program::bound_for(std::int64_t value) const {
  return static_cast<std::int64_t>(
      std::min<Int128>(Int128{value} * value_divisor_, presolved_->positive_value));
}

Region Program::everything() const {
  Region region;
  for (std::uint32_t kind = 0; kind < kinds(); ++kind)
    region.ranges.push_back({kind, 0, static_cast<std::int32_t>(presolved_->counts[kind])});
  region.ranges.push_back({count_slack(), 0, static_cast<std::int32_t>(capacity(count_slack() - kinds()))});
  region.bound = presolved_->positive_value;
  return region;
}

bool Program::fix_copies(Region& region, std::int64_t copies) const {
  const auto all = static_cast<std::int64_t>(capacity(count_slack() - kinds()));
  if (copies < 0 || copies > all) return false;
  region.ranges.back().low = region.ranges.back().high = static_cast<std::int32_t>(all - copies);
  return true;
}

}  // namespace brood::knapsack
