// A deletion filter (Chinneck and Dravnieks, 1991) that first tries to drop large blocks of groups. The kept
// groups always conflict, and a group that was once needed is needed by every subset too.
#include "engine/cp/conflict.hpp"

#include <algorithm>
#include <numeric>

#include "engine/cp/solve_model.hpp"

namespace brood::cp {

Conflict minimal_conflict(const model::Model& model, std::span<const std::vector<int>> groups,
                          const Settings& settings) {
  Conflict conflict{std::vector<int>(groups.size())};
  std::iota(conflict.groups.begin(), conflict.groups.end(), 0);
  model::Model part = model;
  part.objective = {};
  part.tie_breakers.clear();
  Settings first_solution = settings;
  first_solution.enumerate = false;
  first_solution.free_search = true;

  const auto still_conflict = [&](const std::vector<int>& kept) {
    std::vector<char> present(model.constraints.size(), 1);
    for (const std::vector<int>& group : groups) {
      for (const int constraint : group) present[constraint] = 0;
    }
    for (const int group : kept) {
      for (const int constraint : groups[group]) present[constraint] = 1;
    }
    part.constraints.clear();
    for (std::size_t index = 0; index < present.size(); ++index) {
      if (present[index] != 0) part.constraints.push_back(model.constraints[index]);
    }
    bool solved = false;
    const Verdict verdict = solve(part, first_solution, {[&](const model::Assignment&, std::string_view) {
                                    solved = true;
                                    return false;
                                  }});
    conflict.minimal = solved || verdict.complete;
    return !solved && verdict.complete;
  };

  for (auto block = std::ssize(groups) + 1; block > 1;) {
    block = std::max<std::ptrdiff_t>((std::min(block, std::ssize(conflict.groups)) + 1) / 2, 1);
    for (std::ptrdiff_t first = 0; first < std::ssize(conflict.groups) && conflict.minimal;) {
      std::vector<int> kept = conflict.groups;
      kept.erase(kept.begin() + first, kept.begin() + std::min(first + block, std::ssize(kept)));
      if (still_conflict(kept)) {
        conflict.groups = std::move(kept);
      } else {
        first += block;
      }
    }
  }
  return conflict;
}

}  // namespace brood::cp
