// Writes solutions as MiniZinc reads them.
#pragma once

#include "engine/core/text.hpp"
#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

// A line for each output, as `x = 3;`.
void write_assignment(const Program& program, const Assignment& assignment, Text& text);

}  // namespace brood::flatzinc
