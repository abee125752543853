// Says why a model has no solution: it finds a set of constraints that cannot all hold, and from which none
// can be left out.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/cp/solve.hpp"
#include "engine/model/model.hpp"

namespace brood::cp {

struct Conflict {
  std::vector<int> groups;  // Ascending. Empty if the constraints outside every group conflict already.
  bool minimal = true;      // Otherwise a limit was reached: they conflict, but some may not be needed.
};

// Whether the groups that are kept conflict; none if that is not known.
using ConflictTest = std::function<std::optional<bool>(const std::vector<int>& kept)>;

// All of the groups together must conflict. `gives_up` is asked before each test.
Conflict minimal_conflict(int groups, const ConflictTest& conflicts, const std::function<bool()>& gives_up);

// Whether the model has no solution, whatever its objective; none at a limit.
std::optional<bool> is_infeasible(model::Model model, Settings settings);

// The model must have no solution. Each group lists constraints that are kept or left out together; those of
// no group are always kept. Throws as `solve` does.
Conflict minimal_conflict(const model::Model& model, std::span<const std::vector<int>> groups,
                          const Settings& settings);

}  // namespace brood::cp
