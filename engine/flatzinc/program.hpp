// A FlatZinc file as it was read: a model, and the names under which its solutions are printed.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model/model.hpp"

namespace brood::flatzinc {

using model::Argument;
using model::Assignment;
using model::Atom;
using model::Constraint;
using model::Error;
using model::IntSet;
using model::Kind;
using model::Model;
using model::Range;
using model::Reification;
using model::Type;
using model::Value;

struct Output {
  std::string name;
  Argument atoms;
  std::vector<Range> dimensions;  // Empty for a scalar.
};

struct Program {
  Model model;
  std::vector<Output> outputs;
  std::unordered_map<int, Value> denominators;  // The variables that stand for floats, times this.
};

}  // namespace brood::flatzinc
