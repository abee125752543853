#include "engine/cp/cuts/combination.hpp"

#include <cmath>
#include <utility>

namespace brood::cp {

void Combination::add(int column, Wide weight) {
  if (std::exchange(listed_[column], 1) == 0) touched_.push_back(column);
  dense_[column] += weight;
}

std::vector<LinearSum::Part> Combination::collect() {
  std::vector<LinearSum::Part> sum;
  sum.reserve(touched_.size());
  for (const int column : touched_) {
    if (dense_[column] != 0) sum.push_back({column, std::exchange(dense_[column], 0)});
    listed_[column] = 0;
  }
  separation_.worker.spend(20 + 6 * touched_.size());
  touched_.clear();
  return sum;
}

void Combination::assign(std::span<const Multiple> multiples) {
  parts.clear();
  total = 0;
  for (const auto& [index, factor] : multiples) {
    const Row& row = separation_.linear.rows[index];
    const double activity = row.activity(separation_.values);
    const double above = activity - static_cast<double>(row.lower);
    const double below = static_cast<double>(row.upper) - activity;
    const bool from_max = !row.has_lower || (row.has_upper && below < above);
    total += Wide{factor} * (from_max ? row.upper : row.lower);
    if (row.lower != row.upper)
      parts.push_back({from_max ? factor : -factor, from_max ? below : above, index, true, from_max});
    for (const auto& [column, weight] : row.terms) add(column, Wide{factor} * weight);
    separation_.worker.spend(2 * row.terms.size());
  }
  for (const auto& [column, weight] : collect()) {
    const Range bounds = separation_.bounds[column];
    total -= weight * bounds.min;
    if (bounds.min == bounds.max) continue;
    parts.push_back(
        {weight, separation_.values[column] - static_cast<double>(bounds.min), column, false, false});
    if (separation_.is_nearer_max(column)) complement(parts.back());
  }
}

void Combination::negate() {
  total = -total;
  for (Part& part : parts) part.weight = -part.weight;
}

void Combination::complement(Part& part) {
  const Value width = separation_.bounds[part.index].max - separation_.bounds[part.index].min;
  total -= part.weight * width;
  part = {-part.weight, static_cast<double>(width) - part.value, part.index, false, !part.from_max};
}

double Combination::depth(Wide divisor) const {
  const double inverse = 1 / static_cast<double>(divisor);
  const Wide quotient = floor_div(total, divisor);
  const double fraction = static_cast<double>(total - quotient * divisor) * inverse;
  if (fraction < 0.005 || fraction > 1 - 1e-4) return 0;
  double violation = -static_cast<double>(quotient) * (1 - fraction);
  double squares = 1e-12;
  for (const Part& part : parts) {
    const double scaled = static_cast<double>(part.weight) * inverse;
    const double whole = std::floor(scaled + 1e-12);
    const double weight = whole * (1 - fraction) + std::max(0.0, scaled - whole - fraction);
    violation += weight * part.value;
    squares += weight * weight;
  }
  separation_.worker.spend(20 + 3 * parts.size());
  return violation / std::sqrt(squares);
}

// The rounding function is superadditive, does not fall, and is 0 at 0, so it can be applied to each weight
// and to the total (Nemhauser and Wolsey, 1990). It makes no number larger in size.
void Combination::offer_rounding(Wide divisor) {
  const Wide remainder = total - floor_div(total, divisor) * divisor;
  if (remainder == 0) return;
  const auto rounded = [&](Wide number) {
    const Wide quotient = floor_div(number, divisor);
    return quotient * (divisor - remainder) + std::max<Wide>(0, number - quotient * divisor - remainder);
  };
  std::vector<Wide> weights(parts.size());
  std::ranges::transform(parts, weights.begin(), rounded, &Part::weight);
  offer(weights, rounded(total));
}

void Combination::offer(std::span<const Wide> weights, Wide bound) {
  Wide constant = -bound;
  std::size_t read = 8 * parts.size();
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const Wide weight = part.from_max ? -weights[i] : weights[i];
    if (weight == 0) continue;
    if (part.is_slack) {
      const Row& row = separation_.linear.rows[part.index];
      constant -= weight * (part.from_max ? row.upper : row.lower);
      for (const Coefficient& term : row.terms) add(term.column, weight * term.weight);
      read += row.terms.size();
    } else {
      constant -=
          weight * (part.from_max ? separation_.bounds[part.index].max : separation_.bounds[part.index].min);
      add(part.index, weight);
    }
  }
  separation_.worker.spend(read);
  separation_.offer({collect(), constant});
}

}  // namespace brood::cp
