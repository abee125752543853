#include "engine/families/swarm/solver.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "engine/core/allowance.hpp"
#include "engine/families/swarm/gain.hpp"
#include "engine/knapsack/greedy.hpp"

namespace brood::swarm {
namespace {

// For a stopped search: attacks the richest bases for their strength, if that wins more than it had found.
void attack_greedily(const Planet& planet, Deployment& deployment) {
  if (!knapsack::greed_may_help(deployment.minerals, deployment.bound)) return;
  const auto force = [&](std::uint32_t base) { return std::max<std::int64_t>(3 * planet.strength(base), 1); };
  const auto offer_of = [&](std::uint32_t base) {
    if (force(base) > planet.zerg) return knapsack::Offer{};
    return knapsack::Offer{static_cast<double>(planet.minerals(base)),
                           static_cast<double>(force(base)) / static_cast<double>(planet.zerg)};
  };
  Deployment greedy = {Status::limit, 0, 0, deployment.bound, {}};
  const knapsack::Taken taken =
      knapsack::take_greedily(planet.bases, offer_of, [&](std::uint32_t base) -> std::int64_t {
        if (greedy.zerg + force(base) > planet.zerg) return 0;
        greedy.zerg += force(base);
        greedy.minerals += gain(planet.strength(base) == 0 ? 1 : 0, planet.minerals(base));
        return force(base);
      });
  if (greedy.minerals <= deployment.minerals) return;
  for (const auto& [base, zerg] : taken) greedy.attacks.push_back({base, zerg});
  deployment = std::move(greedy);
}

}  // namespace

// A small planet has too few minerals for a second force, so only a base of no strength is not a plain item.
bool Solver::solve_small(const Planet& planet, Kernel kernel, Deployment& deployment) {
  static_assert(second_force_minerals > most_small);
  if (!small_) small_ = std::make_unique_for_overwrite<kernels::SmallKnapsack>();
  if (!kernels::solve_small(kernel, {planet.items.data(), planet.bases}, planet.zerg / 3, *small_))
    return false;
  deployment.attacks.resize(small_->taken.size());
  Attack* attack = deployment.attacks.data();
  std::int64_t zerg = 0, minerals = 0;
  for (const std::uint32_t base : small_->taken) {
    *attack = {base, std::int64_t{3} * kernels::weight_of(planet.items[base])};
    zerg += attack++->zerg;
    minerals += kernels::value_of(planet.items[base]);
  }
  deployment.status = Status::optimal;
  deployment.zerg = zerg;
  deployment.minerals = deployment.bound = minerals;
  return true;
}

// As in the puzzle, each base in reach may have one useful force: three times its strength, which wins
// everything.
bool Solver::list_single_forces(const Planet& planet, knapsack::Meter& meter) {
  classes_.capacity = planet.zerg / 3;
  meter.resize(bases_, planet.bases);
  const std::uint64_t strongest = (planet.zerg + 1) / 3;
  std::uint32_t* const bases = bases_.data();
  const std::int64_t capacity = classes_.capacity;
  std::size_t kept = 0;
  const auto list = [&](const auto& candidates) {
    meter.resize(classes_.items, candidates.size());
    knapsack::Item* item = classes_.items.data();
    std::uint32_t* origin = bases;
    for (const std::uint32_t base : candidates) {
      const std::uint64_t strength = planet.strength(base), minerals = planet.minerals(base);
      // Subtracting 1 takes 0 out of range too.
      if (strength - 1 >= static_cast<std::uint64_t>(capacity) || minerals - 1 >= second_force_minerals - 1)
          [[unlikely]] {
        if (strength <= strongest && (strength == 0 || minerals >= second_force_minerals)) return false;
        continue;
      }
      *item++ = {static_cast<std::int64_t>(strength), static_cast<std::int64_t>(minerals)};
      *origin++ = base;
    }
    kept = origin - bases;
    return true;
  };
  const auto in_reach = [&](std::uint32_t base) {
    return planet.strength(base) <= static_cast<std::int64_t>(strongest);
  };
  const auto all = std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(planet.bases));
  if (std::ranges::all_of(all | std::views::take(16), in_reach)) {
    if (!list(all)) return false;
  } else {
    // Most bases may be out of reach, in no order that a branch could predict.
    std::size_t count = 0;
    for (const std::uint32_t base : all) {
      bases[count] = base;
      count += in_reach(base) ? 1 : 0;
    }
    if (!list(std::span(bases, count))) return false;
  }
  classes_.items.resize(kept);
  classes_.starts.resize(kept + 1);
  std::iota(classes_.starts.begin(), classes_.starts.end(), 0);
  return true;
}

void Solver::list_forces(const Planet& planet, knapsack::Meter& meter) {
  classes_.reset(planet.zerg);
  classes_.reserve(planet.bases, 3 * planet.bases);
  bases_.clear();
  for (const std::uint32_t base : meter.up_to(planet.bases)) {
    if (3 * planet.strength(base) - 1 > planet.zerg) continue;
    std::int64_t best = 0;
    for (int offset = -1; offset <= 1; ++offset) {
      const knapsack::Item force = {3 * planet.strength(base) + offset, gain(offset, planet.minerals(base))};
      if (force.weight < 1 || force.weight > planet.zerg || force.value <= best) continue;
      classes_.items.push_back(force);
      best = force.value;
    }
    if (classes_.close_class()) bases_.push_back(base);
  }
}

std::uint64_t Solver::solve(const Planet& planet, const Context& context, Deployment& deployment,
                            knapsack::Method method, std::int64_t stride) {
  if (planet.is_small && solve_small(planet, context.kernel, deployment)) return small_->cells_filled;
  const Allowance allowance(context);
  knapsack::Meter meter(context, allowance.limits(), stride);
  // A small planet's arrays are part of what each thread is allowed anyway.
  const bool large = planet.bases > 2000;
  Reservation arrays(meter.memory());
  std::int64_t unit = 3;  // Zerg in a unit of weight.
  try {
    if (large) knapsack::hold(arrays, 3 * planet.bases * knapsack::MultipleChoiceSolver::bytes_for_each_item);
    if (!list_single_forces(planet, meter)) {
      unit = 1;
      list_forces(planet, meter);
    }
  } catch (const Stopped&) {
    deployment = {Status::limit, 0, 0, 0, {}};
    for (std::size_t base = 0; base < planet.bases; ++base) deployment.bound += planet.minerals(base);
    *this = {};
    attack_greedily(planet, deployment);
    return 0;
  }

  solver_.solve(classes_, meter, selection_, method);
  deployment.status = selection_.status;
  deployment.zerg = unit * selection_.weight;
  deployment.minerals = selection_.value;
  deployment.bound = selection_.bound;
  deployment.attacks.clear();
  deployment.attacks.reserve(selection_.items.size());
  std::size_t item_class = 0;
  for (const std::uint32_t item : selection_.items) {
    if (unit == 3) item_class = item;
    while (classes_.starts[item_class + 1] <= item) ++item_class;
    deployment.attacks.push_back({bases_[item_class], unit * classes_.items[item].weight});
  }
  if (large) *this = {};
  if (deployment.status == Status::limit) attack_greedily(planet, deployment);
  return meter.work();
}

}  // namespace brood::swarm
