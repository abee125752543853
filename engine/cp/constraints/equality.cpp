// Two variables that are equal, or differ, value by value: clauses on small domains, a propagator on others.
#include <algorithm>
#include <array>
#include <memory>

#include "engine/cp/constraints/linear.hpp"

namespace brood::cp {
namespace {

constexpr std::uint64_t most_paired_values = 32;

// Once one side is fixed, the other loses that value.
class NotEqual final : public Propagator {
 public:
  NotEqual(const Encoder& encoder, Lit condition, Term a, Term b)
      : encoder_(encoder), condition_(condition), a_(a), b_(b) {}

  bool propagate(Solver& solver) override {
    if (solver.is_false(condition_)) return true;
    if (solver.is_fixed(a_)) return exclude(solver, a_, b_);
    return !solver.is_fixed(b_) || exclude(solver, b_, a_);
  }

 private:
  bool exclude(Solver& solver, Term fixed, Term other) const {
    const Value value = solver.min(fixed);
    if (value < solver.min(other) || value > solver.max(other)) return true;
    if (!solver.is_fixed(other) && !solver.is_true(condition_)) return true;
    solver.spend(16);
    const std::optional<Lit> own = encoder_.find_equals(fixed, value);
    const Lit low = own.value_or(solver.min_lit(fixed));
    const Lit high = own.value_or(solver.max_lit(fixed));
    if (solver.is_fixed(other))
      return solver.imply(~condition_, {low, high, solver.min_lit(other), solver.max_lit(other)});
    if (const std::optional<Lit> same = encoder_.find_equals(other, value))
      return solver.imply(~*same, {condition_, low, high});
    for (const Term side : {other, -other}) {
      if (solver.min(side) == (side == other ? value : -value))
        return solver.imply(at_least(side, Wide{solver.min(side)} + 1),
                            {condition_, low, high, solver.min_lit(side)});
    }
    return true;
  }

  const Encoder& encoder_;
  Lit condition_;
  Term a_;
  Term b_;
};

}  // namespace

void link_values(Encoder& encoder, Lit condition, Term a, Term b) {
  const std::uint64_t widest = std::max(encoder.size(a), encoder.size(b));
  if (widest <= 2 || widest > most_paired_values) return;
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    for (const ValueLiteral& choice : encoder.value_literals(from))
      encoder.clause({~condition, ~choice.lit, encoder.equals(to, choice.value)});
  }
}

void separate_values(Encoder& encoder, Lit condition, Term a, Term b) {
  constexpr std::uint64_t most_listed = 1024;
  if (encoder.size(b) < encoder.size(a)) std::swap(a, b);
  if (encoder.size(a) <= most_paired_values) {
    for (const ValueLiteral& choice : encoder.value_literals(a))
      encoder.clause({~condition, ~choice.lit, ~encoder.equals(b, choice.value)});
    return;
  }
  if (encoder.size(b) <= most_listed) {
    encoder.encode(a);
    encoder.encode(b);
  }
  std::vector<View> watched = both_bounds(std::array{a, b});
  watched.push_back(condition.view);
  encoder.add(std::make_unique<NotEqual>(encoder, condition, a, b), Cost::cheap, watched);
}

}  // namespace brood::cp
