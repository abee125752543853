// Sums in the form that their propagators take.
#pragma once

#include <vector>

#include "engine/cp/constraints.hpp"

namespace brood::cp {

struct Weighted {
  Value weight;  // Positive.
  View view;
};

// The sum of `parts`, on open and distinct variables and with no common divisor, against `bound`.
struct NormalSum {
  std::vector<Weighted> parts;
  Wide bound;  // Rounded down...
  bool exact;  // ...unless this is set.

  bool is_difference() const { return parts.size() == 2 && parts[0].weight == 1 && parts[1].weight == 1; }
};

// Throws TooLarge if the sum might not fit in 128 bits.
NormalSum normalise(const Encoder& encoder, const Sum& sum, Wide bound);

// If `condition` holds, the sum is at most its bound.
void post_linear(Encoder& encoder, Lit condition, NormalSum sum);

// If `condition` holds, from + gap <= to. Both views must be narrow, and `gap` within their reach.
void post_difference(Encoder& encoder, Lit condition, View from, Value gap, View to);

// If `condition` holds, `a` and `b` lose inner values together; their bounds are left to the caller.
void link_values(Encoder& encoder, Lit condition, Term a, Term b);

// If `condition` holds, `a` and `b`, which are on different variables, differ.
void separate_values(Encoder& encoder, Lit condition, Term a, Term b);

// Sums of a few narrow values cannot overflow.
inline bool is_narrow(const Encoder& encoder, Term term) {
  constexpr Value limit = Value{1} << 56;
  return encoder.min(term) > -limit && encoder.max(term) < limit && magnitude(term.offset) < limit;
}

}  // namespace brood::cp
