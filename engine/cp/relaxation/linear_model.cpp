#include "engine/cp/relaxation/linear_model.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace brood::cp {

double Row::norm() const {
  double squares = 0;
  for (const Coefficient& term : terms)
    squares += static_cast<double>(term.weight) * static_cast<double>(term.weight);
  return std::sqrt(std::max(squares, 1.0));
}

void LinearSum::add(Wide factor, const LinearSum& other) {
  const auto scaled = [&](Wide number) {
    Wide product = 0;
    usable =
        usable && !__builtin_mul_overflow(factor, number, &product) && magnitude(product) < Wide{1} << 90;
    return usable ? product : 0;
  };
  usable = usable && other.usable;
  constant += scaled(other.constant);
  for (const auto& [column, weight] : other.parts) parts.push_back({column, scaled(weight)});
}

void LinearSum::merge() {
  if (!std::ranges::is_sorted(parts, {}, &Part::column)) std::ranges::sort(parts, {}, &Part::column);
  std::size_t kept = 0;
  for (const Part part : parts) {
    if (kept > 0 && parts[kept - 1].column == part.column) {
      parts[kept - 1].weight += part.weight;
    } else {
      parts[kept++] = part;
    }
  }
  parts.resize(kept);
  std::erase_if(parts, [](const Part& part) { return part.weight == 0; });
  usable = usable && std::ranges::all_of(
                         parts, [](const Part& part) { return magnitude(part.weight) < largest_activity; });
}

std::pair<Wide, Wide> LinearModel::range_of(const LinearSum& sum) const {
  std::pair range(sum.constant, sum.constant);
  for (const auto& [column, weight] : sum.parts)
    (weight < 0 ? range.first : range.second) += weight * columns[column].width;
  return range;
}

std::optional<Row> LinearModel::make_row(LinearSum sum, bool equation) const {
  sum.merge();
  if (!sum.usable) return std::nullopt;
  const Wide bound = -std::exchange(sum.constant, 0);
  Value divisor = 0;
  for (const LinearSum::Part& part : sum.parts) divisor = std::gcd(divisor, static_cast<Value>(part.weight));
  divisor = std::max<Value>(divisor, 1);
  for (LinearSum::Part& part : sum.parts) part.weight /= divisor;
  const auto [least, most] = range_of(sum);
  if (most - least >= largest_activity) return std::nullopt;
  const Wide upper = std::min(most, floor_div<Wide>(bound, divisor));
  const Wide lower = equation ? std::max(least, ceil_div<Wide>(bound, divisor)) : least;
  if (lower > upper) return Row{{}, 1, 1, true, true};
  if (lower == least && upper == most) return std::nullopt;
  Row row{{}, static_cast<Value>(lower), static_cast<Value>(upper), lower > least, upper < most};
  row.terms.reserve(sum.parts.size());
  for (const auto& [column, weight] : sum.parts) row.terms.push_back({column, static_cast<Value>(weight)});
  if (equation) return row;

  // A 0-1 column that makes the row redundant at one value needs no more weight than just does so.
  const Value excess = static_cast<Value>(most - upper);
  row.lower = 0;
  for (auto& [column, weight] : row.terms) {
    if (columns[column].width == 1) {
      if (weight > excess) row.upper -= weight - excess;
      weight = std::clamp(weight, -excess, excess);
    }
    if (weight < 0) row.lower += weight * columns[column].width;
  }
  return row;
}

}  // namespace brood::cp
