// A deletion filter (Chinneck and Dravnieks, 1991) that first tries to drop large blocks of groups. The kept
// groups always conflict, and a group that was once needed is needed by every subset too.
#include "engine/cp/conflict.hpp"

#include <algorithm>
#include <numeric>

#include "engine/cp/solve_model.hpp"

namespace brood::cp {

Conflict minimal_conflict(int groups, const ConflictTest& conflicts, const std::function<bool()>& gives_up) {
  Conflict conflict{std::vector<int>(groups)};
  std::iota(conflict.groups.begin(), conflict.groups.end(), 0);
  for (std::ptrdiff_t block = groups + 1; block > 1;) {
    block = std::max<std::ptrdiff_t>((std::min(block, std::ssize(conflict.groups)) + 1) / 2, 1);
    for (std::ptrdiff_t first = 0; first < std::ssize(conflict.groups);) {
      if (gives_up()) return {conflict.groups, false};
      std::vector<int> kept = conflict.groups;
      kept.erase(kept.begin() + first, kept.begin() + std::min(first + block, std::ssize(kept)));
      const std::optional<bool> still = conflicts(kept);
      if (!still && block == 1) conflict.minimal = false;
      if (still.value_or(false)) {
        conflict.groups = std::move(kept);
      } else {
        first += block;
      }
    }
  }
  return conflict;
}

std::optional<bool> is_infeasible(model::Model model, Settings settings) {
  model.objective = {};
  model.tie_breakers.clear();
  settings.enumerate = false;
  settings.free_search = true;
  bool solved = false;
  const Verdict verdict = solve(model, settings, {[&](const model::Assignment&, std::string_view) {
                                  solved = true;
                                  return false;
                                }});
  if (!solved && !verdict.complete) return std::nullopt;
  return !solved;
}

Conflict minimal_conflict(const model::Model& model, std::span<const std::vector<int>> groups,
                          const Settings& settings) {
  const auto conflicts = [&](const std::vector<int>& kept) {
    std::vector<char> present(model.constraints.size(), 1);
    for (const std::vector<int>& group : groups) {
      for (const int constraint : group) present[constraint] = 0;
    }
    for (const int group : kept) {
      for (const int constraint : groups[group]) present[constraint] = 1;
    }
    model::Model part = model;
    part.constraints.clear();
    for (std::size_t index = 0; index < present.size(); ++index) {
      if (present[index] != 0) part.constraints.push_back(model.constraints[index]);
    }
    return is_infeasible(std::move(part), settings);
  };
  return minimal_conflict(static_cast<int>(groups.size()), conflicts,
                          [&] { return settings.limits.deadline.passed(); });
}

}  // namespace brood::cp
