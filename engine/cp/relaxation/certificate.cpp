#include "engine/cp/relaxation/certificate.hpp"

#include <cmath>
#include <utility>

namespace brood::cp {

void Certificate::derive(const LinearModel& linear, std::span<const lp::Entry> multipliers, bool with_costs) {
  // The scaled multipliers and the scale each add up to at most 2^62, and every sum and side of a row is
  // below 2^57. So nothing here, nor in `evaluate`, passes 2^122.
  double total = with_costs ? 1 : 0x1p-60;
  for (const lp::Entry& multiplier : multipliers) total += std::abs(multiplier.value);
  if (!(total < 0x1p60)) {
    multipliers = {};
    total = 1;
  }
  const int exponent = 60 - std::ilogb(total);
  const double factor = std::ldexp(1.0, exponent);
  const Value scale = with_costs ? Value{1} << exponent : 0;
  scale_ = scale;
  constant_ = 0;
  reduced_.resize(linear.costs.size());
  std::ranges::transform(linear.costs, reduced_.begin(), [&](Value cost) { return Wide{cost} * scale; });
  for (const auto& [index, value] : multipliers) {
    const Row& row = linear.rows[index];
    const auto multiple = static_cast<Value>(value * factor);
    constant_ += Wide{multiple} * (multiple > 0 ? row.lower : row.upper);
    for (const auto& [column, weight] : row.terms) reduced_[column] -= Wide{multiple} * weight;
  }
}

void Certificate::evaluate(std::span<const Range> bounds, Wide limit) {
  least_ = constant_;
  for (std::size_t column = 0; column < reduced_.size(); ++column)
    least_ += reduced_[column] * (reduced_[column] > 0 ? bounds[column].min : bounds[column].max);
  // The costs never add up to either end of this range, so the clamp loses nothing.
  slack_ = scale_ * std::clamp<Wide>(limit, -largest_activity, largest_activity) - least_;
}

void Certificate::explain(const LinearModel& linear, const Trail& trail, std::span<const Range> bounds,
                          Wide spare, std::vector<Lit>& causes) const {
  std::vector<std::pair<Wide, Lit>> light;
  causes.clear();
  for (std::size_t index = 0; index < reduced_.size(); ++index) {
    const Wide reduced = reduced_[index];
    const Column& column = linear.columns[index];
    if (reduced == 0) continue;
    const Range root = column.root_bounds(trail);
    const Value steps = reduced > 0 ? bounds[index].min - root.min : root.max - bounds[index].max;
    if (steps <= 0) continue;
    const Lit cause = reduced > 0 ? column.at_least(bounds[index].min) : column.at_most(bounds[index].max);
    if (const Wide rise = magnitude(reduced) * steps; rise <= spare) {
      light.emplace_back(rise, cause);
    } else {
      causes.push_back(cause);
    }
  }
  std::ranges::sort(light, {}, &std::pair<Wide, Lit>::first);
  for (const auto& [rise, cause] : light) {
    if (rise > spare) causes.push_back(cause);
    if (rise <= spare) spare -= rise;
  }
}

void Certificate::find_fixings(const LinearModel& linear, std::span<const Range> bounds,
                               std::vector<Lit>& fixings) const {
  for (std::size_t index = 0; index < reduced_.size(); ++index) {
    const Wide size = magnitude(reduced_[index]);
    const Range range = bounds[index];
    const Column& column = linear.columns[index];
    if (size * (range.max - range.min) <= slack_ || column.is_auxiliary()) continue;
    const Value room = size > slack_ ? 0 : static_cast<Value>(slack_ / size);
    fixings.push_back(reduced_[index] > 0 ? column.at_most(range.min + room)
                                          : column.at_least(range.max - room));
  }
}

}  // namespace brood::cp
