// Each set of rules is tried by a `RuledSolver` and not by the optimiser alone, so that exact sums keep their
// fast methods.
#include "engine/families/knapsack/rules/conflict.hpp"

#include <optional>

#include "engine/core/errors.hpp"
#include "engine/cp/conflict.hpp"

namespace brood::knapsack {
namespace {

// The trials together read no more numbers than this, so a huge conflict costs little.
constexpr std::size_t most_numbers_tried = 20'000'000;

std::vector<RuleName> all_rules(const Problem& problem, const Rules& rules) {
  using enum RuleName::Kind;
  std::vector<RuleName> names;
  const auto add = [&](RuleName::Kind kind, std::size_t count) {
    for (std::uint32_t index = 0; index < count; ++index) {
      if (kind != minimum || problem.minimums[index] != 0) names.push_back({kind, index});
    }
  };
  add(dimension, problem.dimensions());
  add(minimum, problem.minimums.size());
  add(group, problem.group_count);
  add(requirement, rules.requirements.size());
  add(exclusion, rules.exclusions.size());
  return names;
}

// Status::limit if it cannot tell.
Status try_rules(const Problem& problem, const Rules& rules, const std::vector<RuleName>& kept,
                 RuledSolver& solver) {
  Problem part;
  Rules part_rules;
  part.values.resize(problem.size());
  part.counts = problem.counts;
  part.minimums.resize(problem.size());
  part.exactly_one = problem.exactly_one;
  std::vector<std::uint32_t> renumbered(problem.group_count, no_group);
  for (const auto& [kind, index] : kept) {
    switch (kind) {
      case RuleName::Kind::dimension:
        part.weights.push_back(problem.weights[index]);
        part.capacities.push_back(problem.capacities[index]);
        part_rules.senses.push_back(rules.sense(index));
        break;
      case RuleName::Kind::minimum:
        part.minimums[index] = problem.minimums[index];
        break;
      case RuleName::Kind::group:
        renumbered[index] = part.group_count++;
        break;
      case RuleName::Kind::requirement:
        part_rules.requirements.push_back(rules.requirements[index]);
        break;
      case RuleName::Kind::exclusion:
        part_rules.exclusions.push_back(rules.exclusions[index]);
        break;
    }
  }
  for (const std::uint32_t group : problem.groups)
    part.groups.push_back(group == no_group ? group : renumbered[group]);
  try {
    return solver.solve(part, part_rules).status;
  } catch (const BadRecord&) {
    return Status::limit;  // Without the other rules, the copies have no limit.
  }
}

}  // namespace

Conflict find_conflict(const Problem& problem, const Rules& rules, RuledSolver& solver) {
  const std::vector<RuleName> all = all_rules(problem, rules);
  if (all.size() < 2) return {all};
  const auto named = [&](const std::vector<int>& places) {
    std::vector<RuleName> names;
    names.reserve(places.size());
    for (const int place : places) names.push_back(all[place]);
    return names;
  };
  const auto conflicts = [&](const std::vector<int>& kept) -> std::optional<bool> {
    const Status status = try_rules(problem, rules, named(kept), solver);
    if (status == Status::limit) return std::nullopt;
    return status == Status::infeasible;
  };
  std::size_t trials_left =
      most_numbers_tried / (problem.size() * (problem.dimensions() + 1) + all.size() + 1);
  const cp::Conflict found = cp::minimal_conflict(static_cast<int>(all.size()), conflicts,
                                                  [&] { return trials_left-- == 0 || solver.is_late(); });
  return {named(found.groups), found.minimal};
}

}  // namespace brood::knapsack
