// Writes solutions as MiniZinc reads them.
#pragma once

#include "engine/core/text.hpp"
#include "engine/cp/solve.hpp"
#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

// A line for each output, as `x = 3;`.
void write_assignment(const Program& program, const Assignment& assignment, Text& text);

// A value of the objective, or a bound on it, as the model counts it.
std::string objective_text(const Program& program, Value value);

// As "best 12  bound 10  gap 16.67%".
std::string progress_text(const Program& program, const cp::Progress& progress);

}  // namespace brood::flatzinc
