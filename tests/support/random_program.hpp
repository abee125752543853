// Random optimisation models that are small enough to solve by trying everything, and the solver that does
// so.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/deadline.hpp"
#include "engine/core/random.hpp"
#include "engine/cp/parameters.hpp"
#include "engine/model/builder.hpp"

namespace brood::testing {

// It has four variables or more. With `huge`, some weights are near 2^62.
model::Model random_program(Random& random, bool huge);

// By backtracking, with nothing but the checker.
std::vector<model::Assignment> all_solutions(const model::Model& model);

// Budgets so small that every technique runs on a small model. With `single`, one subsolver, family of cuts
// and presolve rule does nearly all the work.
cp::Parameters hurried_parameters(Random& random, bool single);

// Far more time than any small model needs, so that a search without end fails and shows its model.
Deadline patience();

// `quick` times the environment's BROOD_TEST_SCALE, if it has one.
std::uint64_t scaled(std::uint64_t quick);

}  // namespace brood::testing
