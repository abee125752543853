// Relations between a sum and a number, reduced to the simplest form that says the same.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

NormalSum negated(NormalSum sum) {
  for (Weighted& part : sum.parts) part.view = opposite(part.view);
  sum.bound = -sum.bound;
  return sum;
}

// An equation between two variables, as a pair of terms; none if their offset could overflow.
std::optional<std::pair<Term, Term>> as_pair(const Encoder& encoder, const NormalSum& sum) {
  if (!sum.is_difference()) return std::nullopt;
  const Term first{sum.parts[0].view};
  const Term second{opposite(sum.parts[1].view)};
  if (sum.bound != 0 && (!is_narrow(encoder, second) || magnitude(sum.bound) > Value{1} << 58))
    return std::nullopt;
  return std::pair(first, Term{second.view, static_cast<Value>(sum.bound)});
}

}  // namespace

NormalSum normalise(const Encoder& encoder, const Sum& sum, Wide bound) {
  double extent = 0;
  for (const auto& [weight, term] : sum) {
    const Wide reach = magnitude(term.offset) +
                       std::max(magnitude(encoder.min({term.view})), magnitude(encoder.max({term.view})));
    extent += std::abs(static_cast<double>(weight)) * static_cast<double>(reach);
  }
  if (extent > 0x1p125) throw TooLarge("integer overflow: this sum could pass 2^125");

  std::vector<Weighted> parts;
  parts.reserve(sum.size());
  for (const auto& [weight, term] : sum) {
    const bool fixed = encoder.is_fixed(term);
    bound -= Wide{weight} * (fixed ? encoder.min(term) : term.offset);
    if (!fixed)
      parts.push_back((term.view & 1) == 0 ? Weighted{weight, term.view}
                                           : Weighted{-weight, opposite(term.view)});
  }
  std::ranges::sort(parts, {}, &Weighted::view);

  std::size_t kept = 0;
  Value divisor = 0;
  for (std::size_t i = 0; i < parts.size();) {
    const View view = parts[i].view;
    Wide weight = 0;
    for (; i < parts.size() && parts[i].view == view; ++i) weight += parts[i].weight;
    if (magnitude(weight) > max_value) throw TooLarge("integer overflow: a coefficient passes 64 bits");
    if (weight == 0) continue;
    parts[kept] = {static_cast<Value>(magnitude(weight)), weight > 0 ? view : opposite(view)};
    divisor = std::gcd(divisor, parts[kept++].weight);
  }
  parts.resize(kept);
  if (divisor <= 1) return {std::move(parts), bound, true};
  for (Weighted& part : parts) part.weight /= divisor;
  return {std::move(parts), floor_div<Wide>(bound, divisor), bound % divisor == 0};
}

void post_sum_at_most(Encoder& encoder, Lit condition, const Sum& sum, Wide bound) {
  post_linear(encoder, condition, normalise(encoder, sum, bound));
}

void post_sum_at_least(Encoder& encoder, Lit condition, Sum sum, Wide bound) {
  for (Summand& summand : sum) summand.weight = -summand.weight;
  post_sum_at_most(encoder, condition, sum, -bound);
}

void post_precedence(Encoder& encoder, Lit condition, Term before, Wide gap, Term after) {
  post_sum_at_most(encoder, condition, {{1, before}, {-1, after}}, -gap);
}

void post_sum_equal(Encoder& encoder, Lit condition, const Sum& sum, Wide total) {
  if (encoder.solver().is_false(condition)) return;
  NormalSum normal = normalise(encoder, sum, total);
  if (!normal.exact) return encoder.clause({~condition});
  if (normal.parts.size() == 1 && magnitude(normal.bound) <= max_value &&
      !encoder.solver().is_true(condition))
    return encoder.clause({~condition, encoder.equals({normal.parts[0].view}, normal.bound)});
  if (const auto pair = as_pair(encoder, normal)) link_values(encoder, condition, pair->first, pair->second);
  post_linear(encoder, condition, negated(normal));
  post_linear(encoder, condition, std::move(normal));
}

void post_sum_not_equal(Encoder& encoder, Lit condition, const Sum& sum, Wide total) {
  if (encoder.solver().is_false(condition)) return;
  NormalSum normal = normalise(encoder, sum, total);
  if (!normal.exact || (normal.parts.empty() && normal.bound != 0)) return;
  if (normal.parts.empty()) return encoder.clause({~condition});
  if (normal.parts.size() == 1)
    return encoder.clause({~condition, ~encoder.equals({normal.parts[0].view}, normal.bound)});
  if (const auto pair = as_pair(encoder, normal))
    return separate_values(encoder, condition, pair->first, pair->second);

  // Which side the sum falls on is a good thing to learn about.
  const Lit below = encoder.new_bool();
  const Lit above = encoder.solver().is_true(condition) ? ~below : encoder.new_bool();
  encoder.clause({~condition, below, above});
  encoder.clause({~below, ~above});
  for (const Lit side : {below, above}) {
    encoder.clause({~side, condition});
    NormalSum strict = side == below ? normal : negated(normal);
    --strict.bound;
    post_linear(encoder, side, std::move(strict));
  }
}

void post_equal(Encoder& encoder, Lit condition, Term a, Term b) {
  post_sum_equal(encoder, condition, {{1, a}, {-1, b}}, 0);
}

void post_not_equal(Encoder& encoder, Lit condition, Term a, Term b) {
  post_sum_not_equal(encoder, condition, {{1, a}, {-1, b}}, 0);
}

void post_sum_equal_on_domains(Encoder& encoder, const Sum& sum, Wide total) {
  constexpr std::uint64_t most_rows = 1 << 12;
  post_sum_equal(encoder, always, sum, total);
  NormalSum normal = normalise(encoder, sum, total);
  std::vector<Weighted>& parts = normal.parts;
  if (!normal.exact || parts.size() < 2 || parts.size() > 3) return;
  // The widest variable is worked out from the others.
  std::ranges::sort(parts, {}, [&](Weighted part) { return encoder.size({part.view}); });
  if (parts.size() == 2) parts.insert(parts.begin(), {1, constant(0).view});
  const std::vector<Term> terms{{parts[0].view}, {parts[1].view}, {parts[2].view}};
  if (encoder.size(terms[1]) > most_rows / encoder.size(terms[0])) return;
  std::vector<Value> rows;
  const std::vector<ValueLiteral> seconds = encoder.value_literals(terms[1]);
  for (const ValueLiteral& first : encoder.value_literals(terms[0])) {
    for (const ValueLiteral& second : seconds) {
      const Wide rest =
          normal.bound - Wide{parts[0].weight} * first.value - Wide{parts[1].weight} * second.value;
      if (magnitude(rest / parts[2].weight) > max_value) return;
      if (rest % parts[2].weight == 0)
        rows.insert(rows.end(), {first.value, second.value, static_cast<Value>(rest / parts[2].weight)});
    }
  }
  post_table(encoder, terms, rows);
}

}  // namespace brood::cp
