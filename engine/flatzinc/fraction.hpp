// The exact number that a float constant stands for.
#pragma once

#include <optional>

#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

struct Fraction {
  Value numerator;
  Value denominator;  // Positive.
};

// That is the shortest decimal which gives `value`. But the compiler works in floating point, and writes
// 0.7 - 0.4 as 0.2999999999999999. So a decimal of 14 digits or more that is within a rounding error of a
// much shorter one, or of a fraction with a small denominator, stands for that. None if it needs more than 64
// bits.
std::optional<Fraction> fraction_of(double value);

}  // namespace brood::flatzinc
