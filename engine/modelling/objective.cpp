#include "engine/modelling/objective.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

namespace brood::modelling {
namespace {

// The least power of ten, up to `most`, that makes every coefficient whole but for the error of a few
// operations on doubles.
std::optional<long double> decimal_scale(const std::vector<RealExpr::Term>& terms, long double most) {
  constexpr long double tolerance = 4 * std::numeric_limits<double>::epsilon();
  constexpr long double most_digits = 1e12;  // Beyond this, any double would pass for whole.
  if (std::ranges::all_of(terms,
                          [](const auto& term) { return term.coefficient == std::rint(term.coefficient); }))
    return 1;
  for (std::int64_t power = 1; power <= std::int64_t{100'000'000'000'000'000} && power <= most; power *= 10) {
    const auto is_whole = [&](const RealExpr::Term& term) {
      const long double scaled = std::abs(term.coefficient * power);
      const long double error = std::abs(scaled - std::rint(scaled));
      return error == 0 || (scaled < most_digits && error <= tolerance * scaled);
    };
    if (std::ranges::all_of(terms, is_whole)) return power;
  }
  return std::nullopt;
}

}  // namespace

ScaledObjective::ScaledObjective(Objective given, const Lowering& lowering)
    : given_(std::move(given)), offset_(given_.expression.constant) {
  std::vector<RealExpr::Term> open = given_.expression.terms;
  std::ranges::stable_sort(open, {}, &RealExpr::Term::variable);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < open.size();) {
    RealExpr::Term merged{open[i].variable, 0};
    for (; i < open.size() && open[i].variable == merged.variable; ++i)
      merged.coefficient += open[i].coefficient;
    const Atom atom = lowering.variables()[merged.variable];
    offset_ += merged.coefficient * atom.value;
    if (!atom.is_constant() && merged.coefficient != 0) open[kept++] = merged;
  }
  open.resize(kept);

  const auto reach_of = [&](const RealExpr::Term& term) {
    const Range range = lowering.bounds(lowering.variables()[term.variable]);
    return static_cast<long double>(std::max(-range.min, range.max));
  };
  long double extent = 0;
  for (const RealExpr::Term& term : open) extent += std::abs(term.coefficient) * reach_of(term);
  if (!std::isfinite(extent + offset_))
    throw model::Error(0, "the objective has a number that is not finite");
  constexpr long double safe_extent = 0x1p53;
  const std::optional<long double> exact = decimal_scale(open, safe_extent / extent);
  scale_ = exact ? *exact : std::exp2(std::floor(std::log2(safe_extent / extent)));
  if (extent * scale_ > largest_value)
    throw model::Error(0, "integer overflow: the objective could pass 2^62");

  for (const RealExpr::Term& term : open) {
    const Value weight = std::llrint(term.coefficient * scale_);
    if (!exact) rounding_ += std::abs(term.coefficient - weight / scale_) * reach_of(term);
    if (weight != 0) terms_.push_back({weight, lowering.variables()[term.variable]});
    divisor_ = std::gcd(divisor_, weight);
  }
  for (auto& [weight, atom] : terms_) {
    weight /= divisor_;
    const Range range = lowering.bounds(atom);
    first_bound_ += weight * ((weight > 0) == maximises() ? range.max : range.min);
  }
}

long double ScaledObjective::value(std::span<const Value> values) const {
  long double sum = given_.expression.constant;
  for (const auto& [variable, coefficient] : given_.expression.terms) sum += coefficient * values[variable];
  return sum;
}

long double ScaledObjective::bound(Value scaled) const {
  return static_cast<long double>(scaled) * divisor_ / scale_ + offset_ +
         (maximises() ? rounding_ : -rounding_);
}

}  // namespace brood::modelling
