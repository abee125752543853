// An objective in whole numbers, which is what the solver optimises.
#pragma once

#include <span>
#include <vector>

#include "engine/modelling/lowering.hpp"

namespace brood::modelling {

// Whole coefficients are kept, and those with a few decimals are multiplied by a power of ten. Either way
// the optimum is exact. Any others are multiplied by as large a power of two as is safe, and rounded.
class ScaledObjective {
 public:
  // Throws model::Error if it could overflow.
  ScaledObjective(Objective given, const Lowering& lowering);

  bool maximises() const { return given_.maximise; }
  const std::vector<model::Addend>& terms() const { return terms_; }

  // The objective as it was given, at the values of the problem's variables.
  long double value(std::span<const Value> values) const;
  // What a bound on the sum of `terms` says of the objective as it was given.
  long double bound(Value scaled) const;
  // The bound that the domains alone give.
  long double first_bound() const { return bound(first_bound_); }

 private:
  Objective given_;
  std::vector<model::Addend> terms_;
  long double scale_ = 1;
  long double offset_;
  long double rounding_ = 0;  // The most that rounding can have changed the objective.
  Value divisor_ = 0;
  Value first_bound_ = 0;
};

}  // namespace brood::modelling
