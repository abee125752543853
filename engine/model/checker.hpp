// Holds an assignment against the definitions of a model's constraints. It shares nothing with the solver,
// so a fault there cannot reach the output as a wrong solution.
#pragma once

#include <optional>

#include "engine/model/model.hpp"

namespace brood::model {

bool holds(const Model& model, const Constraint& constraint, const Assignment& assignment);

// The line of the first declaration or constraint that the assignment breaks, if any.
std::optional<int> find_violation(const Model& model, const Assignment& assignment);

// For a solution that is about to be reported. Throws Error at that line, as a fault in brood.
void expect_solution(const Model& model, const Assignment& assignment);

}  // namespace brood::model
