#include "engine/knapsack/dimensions/neighbourhoods.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

#include "engine/knapsack/dimensions/tableau.hpp"

namespace brood::knapsack {

Advice ask_program(const Program& program, Meter& meter, std::optional<std::int64_t> copies) {
  Region region = program.everything();
  if (copies && !program.fix_copies(region, *copies)) return {};
  Tableau::Shared shared(program, meter);
  Tableau root(shared);
  root.load(region);
  if (!root.narrow()) return {};
  return {root.point(), root.reduced_costs(), root.prices(), root.objective(), root.region().bound};
}

std::vector<std::int64_t> round_advice(const PresolvedProblem& presolved, const Advice& advice,
                                       Meter& meter) {
  std::vector<std::int64_t> copies(presolved.size()), room = presolved.capacities;
  const auto add = [&](std::uint32_t kind, std::int64_t more) {
    const std::span<const std::int64_t> weights = presolved.weights_of(kind);
    for (std::size_t row = 0; row < room.size(); ++row) {
      if (more * weights[row] > room[row]) more = room[row] / weights[row];
    }
    for (std::size_t row = 0; row < room.size(); ++row) room[row] -= more * weights[row];
    copies[kind] += more;
  };
  std::vector<std::uint32_t> order(presolved.size());
  std::iota(order.begin(), order.end(), 0);
  meter.sort(order, [&](std::uint32_t a, std::uint32_t b) {
    return std::tie(advice.reduced_costs[b], a) < std::tie(advice.reduced_costs[a], b);
  });
  for (const std::uint32_t kind : meter.over(order))
    add(kind, static_cast<std::int64_t>(advice.point[kind] + 1e-6));
  for (const std::uint32_t kind : meter.over(order)) add(kind, presolved.counts[kind] - copies[kind]);
  return copies;
}

Region draw_neighbourhood(const Program& program, const Advice& advice,
                          const std::vector<std::int64_t>& centre, double indifference, std::size_t bundles,
                          Random& random, Meter& meter) {
  constexpr std::int64_t reach = 3;  // In copies, either way.
  const PresolvedProblem& presolved = program.presolved();
  std::vector<std::pair<double, std::uint32_t>> order;
  for (const std::uint32_t kind : meter.up_to(presolved.size())) {
    const double chance = 1 + static_cast<double>(random.below(1 << 20)) / (1 << 20);
    order.emplace_back((std::abs(advice.reduced_costs[kind]) + indifference) * chance, kind);
  }
  std::ranges::sort(order);
  meter.spend(order.size() / 4);
  Region region = program.everything();
  for (const auto& [key, kind] : order) {
    Region::Range& range = region.ranges[kind];
    range.low = static_cast<std::int32_t>(std::max<std::int64_t>(centre[kind] - reach, 0));
    range.high = static_cast<std::int32_t>(std::min<std::int64_t>(centre[kind] + reach, range.high));
    const std::size_t needed = std::bit_width<std::uint32_t>(range.high - range.low);
    if (needed > bundles) range.low = range.high = static_cast<std::int32_t>(centre[kind]);
    if (needed <= bundles) bundles -= needed;
  }
  return region;
}

}  // namespace brood::knapsack
