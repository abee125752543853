// base ^ exponent = power. Bounds move where the power grows with both inputs; elsewhere it waits for them.
#include <algorithm>
#include <array>
#include <memory>

#include "engine/cp/constraints.hpp"

namespace brood::cp {
namespace {

// Exact within the range of values, and beyond it only on the right side.
Wide saturated_power(Value base, Value exponent) {
  if (exponent == 0 || base == 1) return 1;
  const int sign = base < 0 && exponent % 2 != 0 ? -1 : 1;
  if (base == -1) return sign;
  if (base == 0 || exponent < 0) return 0;
  Wide power = 1;
  for (Value step = 0; step < exponent && power <= max_value; ++step) power *= magnitude(base);
  return sign * power;
}

// The last value from `low` to `high` that `holds`, which is true up to some point; `low` - 1 if none does.
template <class Holds>
Wide last_holding(Wide low, Wide high, const Holds& holds) {
  if (holds(static_cast<Value>(high))) return high;
  for (--low; high - low > 1;) {
    const Wide middle = low + (high - low) / 2;
    (holds(static_cast<Value>(middle)) ? low : high) = middle;
  }
  return low;
}

class Power final : public Propagator {
 public:
  Power(Term base, Term exponent, Term power) : base_(base), exponent_(exponent), power_(power) {}

  bool propagate(Solver& solver) override {
    solver.spend(64);
    const Range base{solver.min(base_), solver.max(base_)};
    const Range exponent{solver.min(exponent_), solver.max(exponent_)};
    const bool fixed = base.min == base.max && exponent.min == exponent.max;
    const bool growing = (base.min >= 1 && exponent.min >= 0) || (base.min >= 0 && exponent.min >= 1);
    const Lit base_low = solver.min_lit(base_);
    const Lit exponent_low = solver.min_lit(exponent_);
    const std::array all{base_low, exponent_low, solver.max_lit(base_), solver.max_lit(exponent_)};
    if (fixed || growing) {
      const std::span<const Lit> lower(all.data(), growing ? 2 : 4);
      if (!solver.imply(at_least(power_, saturated_power(base.min, exponent.min)), lower) ||
          !solver.imply(at_most(power_, saturated_power(base.max, exponent.max)), all))
        return false;
    }
    if (growing) {
      const Value least = solver.min(power_);
      const Wide too_small =
          last_holding(base.min, base.max, [&](Value b) { return saturated_power(b, exponent.max) < least; });
      if (too_small < max_value && !solver.imply(at_least(base_, too_small + 1),
                                                 {base_low, exponent_low, all[3], solver.min_lit(power_)}))
        return false;
    }
    if (solver.is_unbounded(power_) || solver.is_unbounded(-power_)) return true;

    // In magnitude, a power grows with its base, and with its exponent from a base of 2.
    const Value most = std::max(solver.max(power_), -solver.min(power_));
    const Lit below = at_most(power_, most);
    const Lit above = at_least(power_, -most);
    if (exponent.min >= 1) {
      const Value widest = std::max(base.max, -base.min);
      const Wide root =
          last_holding(0, widest, [&](Value b) { return saturated_power(b, exponent.min) <= most; });
      if (root < widest && (!solver.imply(at_most(base_, root), {exponent_low, below, above}) ||
                            !solver.imply(at_least(base_, -root), {exponent_low, below, above})))
        return false;
    }
    if (base.min < 2 || exponent.max <= 0) return true;
    const Wide logarithm =
        last_holding(0, exponent.max, [&](Value e) { return saturated_power(base.min, e) <= most; });
    return solver.imply(at_most(exponent_, logarithm), {base_low, below, above});
  }

 private:
  Term base_;
  Term exponent_;
  Term power_;
};

}  // namespace

void post_power(Encoder& encoder, Term base, Term exponent, Term power) {
  if (encoder.min(exponent) < 0) encoder.clause({at_least(exponent, 0), ~encoder.equals(base, 0)});
  if (encoder.is_fixed(exponent) && encoder.min(exponent) % 2 == 0 && encoder.min(base) < 0) {
    const Term absolute = encoder.new_int(0, std::max(encoder.max(base), -encoder.min(base)));
    post_absolute(encoder, base, absolute);
    base = absolute;
  }
  encoder.add(std::make_unique<Power>(base, exponent, power), Cost::cheap,
              both_bounds(std::array{base, exponent, power}));
}

}  // namespace brood::cp
