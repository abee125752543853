// Loads a model into a solver.
#pragma once

#include "engine/cp/encoder.hpp"
#include "engine/cp/goal.hpp"
#include "engine/cp/loader/variables.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

struct Loaded {
  Goal goal;
  Layout layout;
};

// The same model always gives the same variables and constraints. Throws model::Error past one of the
// solver's limits.
Loaded load(const Model& model, Encoder& encoder);

}  // namespace brood::cp
