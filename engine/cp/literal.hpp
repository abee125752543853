// The solver's vocabulary. Every fact is a lower bound on a variable or on its negation, and a Boolean is a
// variable over 0..1. So any bound of any variable is a literal at no cost, however wide the domain, and a
// clause means the same in every worker (after Bit-Monnot, "Enhancing hybrid CP-SAT search for disjunctive
// scheduling", 2023).
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/model/values.hpp"

namespace brood::cp {

using model::ceil_div;
using model::distance;
using model::floor_div;
using model::magnitude;
using model::max_value;
using model::Range;
using model::to_ranges;
using model::Value;
using model::Wide;

// View 2v is variable v, and view 2v + 1 its negation. Variable 0 is the constant 0.
using View = std::int32_t;
constexpr View opposite(View view) { return view ^ 1; }
constexpr int variable_of(View view) { return view >> 1; }

// view >= bound. Packed, as clauses are most of the solver's memory.
#pragma pack(push, 4)
struct Lit {
  View view;
  Value bound;

  constexpr Lit operator~() const { return {opposite(view), 1 - bound}; }
  constexpr bool operator==(const Lit& other) const { return view == other.view && bound == other.bound; }
};
#pragma pack(pop)

inline constexpr Lit always{0, 0};
inline constexpr Lit never = ~always;

// view + offset: a variable, a shifted or mirrored one, or a constant.
struct Term {
  View view = 0;
  Value offset = 0;

  constexpr Term operator-() const { return {opposite(view), -offset}; }
  constexpr bool operator==(const Term&) const = default;
};

constexpr Term constant(Value value) { return {0, value}; }

// A bound beyond every domain is clamped, which leaves its truth as it was.
constexpr Lit at_least(Term term, Wide value) {
  return {term.view, static_cast<Value>(std::clamp<Wide>(value - term.offset, -max_value, max_value + 1))};
}
constexpr Lit at_most(Term term, Wide value) { return at_least(-term, -value); }

}  // namespace brood::cp
