// The constraints of a model that are sums in one disguise or another, in a single form.
#pragma once

#include <optional>
#include <vector>

#include "engine/model/builder.hpp"

namespace brood::model {

struct LinearForm {
  std::vector<Addend> terms;              // On variables that are not negated. A variable may be repeated.
  Relation relation = Relation::at_most;  // Never `at_least`.
  Wide bound = 0;

  // Adds to the left side.
  void add(Value weight, Atom atom);
};

// The relation itself, whatever enforces it. None for other kinds, and where a constant is near overflow.
std::optional<LinearForm> as_linear(const Model& model, const Constraint& constraint);

// For each variable, the first equation in which it has weight 1 or -1 and spans as much as any other term,
// as a total does; or -1. Any such equation will do for the objective's own variable.
std::vector<int> find_definitions(const Model& model);

// What is minimised, as the terms less the bound. Variables that equations define as sums are replaced by
// those sums, and no variable is repeated. It has no terms if a weight would pass 2^50.
LinearForm expand_objective(const Model& model);

// The atom that the constraint computes from its other arguments; a constant if there is none.
Atom result_of(const Model& model, const Constraint& constraint);

}  // namespace brood::model
