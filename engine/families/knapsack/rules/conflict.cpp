// A deletion filter that first tries to drop large blocks of rules. It asks a `RuledSolver` and not the
// optimiser alone, so that exact sums keep their fast methods.
#include "engine/families/knapsack/rules/conflict.hpp"

#include <algorithm>

#include "engine/core/errors.hpp"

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
  Conflict conflict = {all_rules(problem, rules)};
  std::vector<RuleName>& kept = conflict.rules;
  std::size_t trials_left =
      most_numbers_tried / (problem.size() * (problem.dimensions() + 1) + kept.size() + 1);
  for (auto block = std::ssize(kept); block > 1;) {
    block = std::max<std::ptrdiff_t>((std::min(block, std::ssize(kept)) + 1) / 2, 1);
    for (std::ptrdiff_t first = 0; first < std::ssize(kept);) {
      if (trials_left-- == 0 || solver.is_late()) return {std::move(kept), false};
      std::vector<RuleName> fewer = kept;
      fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + block, std::ssize(fewer)));
      const Status status = try_rules(problem, rules, fewer, solver);
      if (status == Status::limit && block == 1) conflict.minimal = false;
      if (status == Status::infeasible) {
        kept = std::move(fewer);
      } else {
        first += block;
      }
    }
  }
  return conflict;
}

}  // namespace brood::knapsack
