// A solution as MiniZinc prints it in JSON.
#pragma once

#include <string>

#include "engine/core/json.hpp"
#include "engine/core/text.hpp"

namespace brood::minizinc {

// The object's members on one line, without those that MiniZinc adds, whose names start with '_'.
std::string variables_as_json(const Json& solution);

// For a model without output items: a line `name = value;` for each variable. `types` holds the variables'
// types as `minizinc --model-types-only` gives them; without them, a tuple is taken for an array.
std::string default_output(const Json& solution, const Json& types);

}  // namespace brood::minizinc
