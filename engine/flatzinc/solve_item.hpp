// Reads the solve item: the objective, and the annotations that guide the search.
#pragma once

#include "engine/flatzinc/floats.hpp"

namespace brood::flatzinc {

// The word `solve` has been taken. Throws Error.
void read_solve_item(Lexer& lexer, Expressions& expressions, Floats& floats, model::Builder& builder,
                     Model& model);

}  // namespace brood::flatzinc
