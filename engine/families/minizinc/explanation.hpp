// Names the constraints of a MiniZinc model that cannot all hold.
#pragma once

#include <string>
#include <vector>

#include "engine/cp/solve.hpp"
#include "engine/flatzinc/program.hpp"

namespace brood::minizinc {

struct Explanation {
  std::vector<std::string> constraints;  // By name, or else as FILE:LINE.
  bool minimal = true;                   // Otherwise a limit was reached, and some may not be needed.
};

// The program has no solution, and was compiled with its paths and with no constraint folded into a domain.
Explanation explain(const flatzinc::Program& program, const cp::Settings& settings);

// As the explanation names a constraint without a name.
std::string place_name(const std::string& file, std::size_t line);

}  // namespace brood::minizinc
