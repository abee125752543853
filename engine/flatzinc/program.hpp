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

// Where a constraint stands in the MiniZinc model, if the compiler kept its path.
struct Origin {
  std::string file;
  int line = 0;
  bool defines = false;  // It gives a variable of the compiler's its value.
};

struct Program {
  Model model;
  std::vector<Output> outputs;
  std::unordered_map<int, int> places;      // The variables that stand for floats, times 10 to this power.
  std::unordered_map<int, Origin> origins;  // By constraint.
};

}  // namespace brood::flatzinc
