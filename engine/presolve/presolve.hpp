// Makes a model smaller before it is solved (Achterberg, Bixby, Gu, Rothberg and Weninger, 2020). Variables
// keep their indices: one that is taken out is left fixed, and `Postsolve` gives it its value back.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/model/linear.hpp"

namespace brood::presolve {

// A set of rules is a sum of these. The last two keep the optimum, but not every solution.
enum Rule : std::uint8_t {
  equal_variables = 1,
  tightening = 2,
  substitution = 4,
  redundant_rows = 8,
  cliques = 16,
  dual_fixing = 32,
  dominated_columns = 64,
};
inline constexpr unsigned keeping_solutions = dual_fixing - 1;

class Postsolve {
 public:
  // variable = terms - bound
  void define(int variable, model::LinearForm value) { steps_.push_back({variable, std::move(value)}); }
  // Makes a solution of the smaller model one of the original, with the same objective.
  void restore(model::Assignment& assignment) const;

 private:
  struct Step {
    int variable;
    model::LinearForm value;
  };

  std::vector<Step> steps_;
};

// `keep_shown` spares the variables that tell solutions apart. Throws Stopped.
Postsolve presolve(model::Model& model, unsigned rules, bool keep_shown, LimitGuard& limits);

}  // namespace brood::presolve
