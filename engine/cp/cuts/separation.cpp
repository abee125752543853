#include "engine/cp/cuts/separation.hpp"

#include <cmath>
#include <utility>

namespace brood::cp {
namespace {

// A unit of which the weights are nearly whole and small multiples, if there is one.
std::optional<Wide> common_unit(const LinearSum& sum, Wide largest) {
  constexpr int most_parts = 48;
  Wide smallest = largest;
  for (const LinearSum::Part& part : sum.parts) {
    if (magnitude(part.weight) > largest >> 12) smallest = std::min(smallest, magnitude(part.weight));
  }
  for (int parts = 1; parts <= most_parts && smallest >= parts; ++parts) {
    const double inverse = parts / static_cast<double>(smallest);
    if (std::ranges::all_of(sum.parts, [&](const LinearSum::Part& part) {
          const double multiple = static_cast<double>(part.weight) * inverse;
          return std::abs(multiple - std::rint(multiple)) < 1e-5;
        }))
      return (smallest + parts / 2) / parts;
  }
  return std::nullopt;
}

}  // namespace

Separation::Separation(Relaxation& solved, Worker& owner)
    : relaxation(solved), worker(owner), linear(solved.linear()), values(solved.values()) {
  for (const Column& column : linear.columns) bounds.push_back(column.root_bounds(worker.solver()));
  worker.spend(2 * bounds.size());
}

// Each weight moves to a multiple of a unit, and the constant gives up the most that this can add to the sum.
// Then all is divided by the unit, and as the terms are whole, the constant can be rounded up.
void Separation::shorten_weights(LinearSum& sum) const {
  constexpr int kept_bits = 17;
  Wide largest = 0;
  for (const LinearSum::Part& part : sum.parts) largest = std::max(largest, magnitude(part.weight));
  if (largest >> kept_bits == 0) return;
  const std::optional<Wide> common = common_unit(sum, largest);
  const Wide unit = common.value_or(largest >> (kept_bits - 1));
  for (auto& [column, weight] : sum.parts) {
    // Without a common unit, the rounding is the one that costs nothing at the nearer bound.
    const Wide lift = common ? unit / 2 : is_nearer_max(column) ? unit - 1 - unit / 4096 : unit / 4096;
    const Wide multiple = floor_div(weight + lift, unit);
    const Wide change = multiple * unit - weight;
    sum.constant -= change * (change > 0 ? bounds[column].max : bounds[column].min);
    weight = multiple;
  }
  sum.constant = ceil_div(sum.constant, unit);
}

void Separation::offer(LinearSum sum) {
  constexpr double least_depth = 2e-3;
  worker.spend(40 + 30 * sum.parts.size());
  if (!sum.usable) return;
  for (auto& [column, weight] : sum.parts) {
    if (bounds[column].min == bounds[column].max)
      sum.constant += std::exchange(weight, 0) * bounds[column].min;
  }
  shorten_weights(sum);
  std::optional<Row> row = linear.make_row(std::move(sum));
  if (!row) return;
  const double norm = row->norm();
  const double depth = row->violation(values) / norm;
  // Long rows slow every pivot.
  const double score = depth / (1 + static_cast<double>(row->terms.size()) / 200);
  if (depth > least_depth) candidates_.push_back({std::move(*row), norm, score});
}

std::vector<Row> Separation::apply(std::size_t most) {
  constexpr double most_parallel = 0.85;
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
  std::vector<Row> taken;
  std::vector<double> direction(linear.columns.size());
  std::ptrdiff_t terms_left = 2000 + 2 * std::ssize(direction);
  for (auto best = candidates_.begin(); best != candidates_.end() && taken.size() < most && terms_left > 0;
       ++best) {
    if (best->score <= candidates_.front().score / 50) continue;
    for (const auto& [column, weight] : best->row.terms)
      direction[column] = static_cast<double>(weight) / best->norm;
    std::size_t read = 0;
    for (auto other = best + 1; other != candidates_.end(); ++other) {
      if (other->score == 0) continue;
      read += other->row.terms.size();
      if (other->row.activity(direction) > most_parallel * other->norm) other->score = 0;
    }
    worker.spend(read / 2);
    for (const Coefficient& term : best->row.terms) direction[term.column] = 0;
    terms_left -= std::ssize(best->row.terms);
    taken.push_back(best->row);
  }
  candidates_.clear();
  for (const Row& row : taken) relaxation.add_cut(row);
  return taken;
}

}  // namespace brood::cp
