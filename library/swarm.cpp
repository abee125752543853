#include <brood/swarm.hpp>

#include <algorithm>

#include "engine/families/swarm/solver.hpp"
#include "library/batch_call.hpp"

namespace brood {
namespace {

swarm::Planet checked(const Planet& planet) {
  library::expect_within(planet.zerg, 0, swarm::most_zerg, "the zerg");
  library::expect_within(std::ssize(planet.bases), 0, swarm::most_bases, "the number of bases");
  swarm::Planet result = {planet.zerg, planet.bases.size(), {}};
  result.is_small = true;
  for (const auto [strength, minerals] : planet.bases) {
    library::expect_within(strength, 0, swarm::most_strength, "a base's strength");
    library::expect_within(minerals, 0, swarm::most_minerals, "a base's minerals");
    result.is_small &= std::max(strength, minerals) <= swarm::most_small;
  }
  if (result.is_small) {
    result.items.resize(result.bases + kernels::SmallKnapsack::slack);
    std::ranges::transform(planet.bases, result.items.begin(),
                           [](auto base) { return kernels::small_item(base.strength, base.minerals); });
  } else {
    result.numbers.reserve(2 * result.bases);
    for (const auto [strength, minerals] : planet.bases) {
      result.numbers.push_back(strength);
      result.numbers.push_back(minerals);
    }
  }
  return result;
}

}  // namespace

void library::solve(const Batch<Planet, Deployment>& batch, const Limits& limits) {
  const auto solve_one = [](const Planet& planet, Deployment& result, swarm::Solver& solver,
                            const Context& context) {
    swarm::Deployment found;
    solver.solve(checked(planet), context, found);
    result.status = found.status;
    result.zerg = found.zerg;
    result.minerals = found.minerals;
    if (found.status == Status::limit) result.bound = found.bound;
    for (const swarm::Attack attack : found.attacks) result.attacks.push_back({attack.base, attack.zerg});
  };
  solve_each<swarm::Solver>(batch, limits, solve_one);
}

std::vector<Deployment> solve(std::span<const Planet> planets, const Limits& limits) {
  return library::solve_span<Deployment>(planets, limits);
}

Deployment solve(const Planet& planet, const Limits& limits) {
  return std::move(solve(std::span(&planet, 1), limits)[0]);
}

}  // namespace brood
