// Adds up a result's bins, and counts its items. It shares no code with the solver.
#pragma once

#include "engine/families/binpack/problem.hpp"
#include "engine/families/common/family.hpp"

namespace brood::binpack {

// Throws WrongResult.
Checked check_plan(const Problem& problem, const Json& row);

}  // namespace brood::binpack
