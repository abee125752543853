#include <brood/robots.hpp>

#include "engine/families/robots/solver.hpp"
#include "library/batch_call.hpp"

namespace brood {
namespace {

robots::Blueprint checked(const Blueprint& b) {
  const auto cost = [](int amount) {
    library::expect_within(amount, 0, robots::most_cost, "a cost");
    return static_cast<std::int16_t>(amount);
  };
  return {0,
          cost(b.ore_robot_ore),
          cost(b.clay_robot_ore),
          cost(b.obsidian_robot_ore),
          cost(b.obsidian_robot_clay),
          cost(b.geode_robot_ore),
          cost(b.geode_robot_obsidian)};
}

}  // namespace

void library::solve(const Batch<Blueprint, Harvest>& batch, const HarvestOptions& options,
                    const Limits& limits) {
  const auto check = [&](const Blueprint& blueprint) {
    expect_within(options.minutes, 0, robots::most_minutes, "the minutes");
    return checked(blueprint);
  };
  const auto solve_all = [&](std::span<const robots::Blueprint> valid, std::span<robots::Harvest> found,
                             robots::Solver& solver, const Context& context) {
    solver.solve(valid, found, {.minutes = options.minutes, .plan = options.plan}, context);
  };
  const auto convert = [](const robots::Blueprint&, const robots::Harvest& found, Harvest& result) {
    result.status = found.status;
    result.geodes = found.geodes;
    if (found.status == Status::limit) result.bound = found.bound;
    for (const robots::Build build : found.plan)
      result.plan.push_back({build.minute, static_cast<Harvest::Robot>(build.robot)});
  };
  solve_in_lanes<robots::Harvest, robots::Solver>(batch, robots::Solver::most_at_once, limits, check,
                                                  solve_all, convert);
}

std::vector<Harvest> solve(std::span<const Blueprint> blueprints, const HarvestOptions& options,
                           const Limits& limits) {
  return library::solve_span<Harvest>(blueprints, options, limits);
}

Harvest solve(const Blueprint& blueprint, const HarvestOptions& options, const Limits& limits) {
  return std::move(solve(std::span(&blueprint, 1), options, limits)[0]);
}

}  // namespace brood
