// Ranges for the set variables that the compiler declares as `var set of int`.
#pragma once

#include "engine/core/limits.hpp"
#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

// The Variable::domain of a set that was declared without a range.
inline constexpr int unknown_range = -1;

// Gives each such set the elements that its constraints allow. One that nothing bounds stays unknown.
void infer_set_ranges(Model& model, LimitGuard& limits);

}  // namespace brood::flatzinc
