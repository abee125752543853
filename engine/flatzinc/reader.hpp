// Reads FlatZinc, as `docs/en/fzn-spec.rst` of libminizinc defines it, in one pass and without a syntax tree.
#pragma once

#include <string_view>

#include "engine/core/limits.hpp"
#include "engine/flatzinc/program.hpp"

namespace brood::flatzinc {

// Throws Error, or Stopped at one of `limits`, which goes on holding the program's memory.
Program read_program(std::string_view text, LimitGuard& limits);

}  // namespace brood::flatzinc
