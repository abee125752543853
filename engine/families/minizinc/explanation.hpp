// Names the constraints of a MiniZinc model that cannot all hold.
//
// The compiler folds constraints into domains and into each other, so its FlatZinc does not show where they
// came from. Each set of constraints is therefore tried by compiling the model without the others.
#pragma once

#include <string>
#include <vector>

#include "engine/cp/solve.hpp"
#include "engine/families/minizinc/items.hpp"
#include "engine/families/minizinc/temporary_folder.hpp"

namespace brood::minizinc {

struct Explanation {
  std::vector<std::string> constraints;  // Their labels.
  bool minimal = true;                   // Otherwise some may not be needed.
};

// The model has no solution. `command` compiles it once the name of a file with its items is added.
Explanation explain(const std::vector<Item>& items, const std::vector<std::string>& command,
                    const TemporaryFolder& folder, const cp::Settings& settings);

}  // namespace brood::minizinc
