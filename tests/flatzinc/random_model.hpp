// Random FlatZinc that is small enough to solve by trying everything, and the solver that does so.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "engine/core/random.hpp"
#include "engine/flatzinc/builtins.hpp"
#include "tests/support/random_program.hpp"

namespace brood::testing {

struct RandomModel {
  std::string text;
  // Its values come close to the ends of 64 bits, where a sum may be refused.
  bool extreme = false;
  // For each variable, all the values that it can take; of a set, as bits for the elements from -1.
  std::vector<std::vector<flatzinc::Value>> candidates;
};

struct Recipe {
  const flatzinc::Builtin* builtin = nullptr;  // If set, the model is one use of this.
  bool optimise = false;
  bool larger = false;  // More variables and constraints, so that the search has conflicts to learn from.
};

RandomModel random_model(Random& random, const Recipe& recipe);

flatzinc::Program read_text(const std::string& text);

struct Enumerated {
  std::set<std::string> solutions;  // As they are printed.
  flatzinc::Value least = 0;        // Of the objective.
  flatzinc::Value most = 0;
};
Enumerated enumerate_naively(const RandomModel& model, const flatzinc::Program& program);

std::string printed(const flatzinc::Program& program, const flatzinc::Assignment& assignment);

}  // namespace brood::testing
