#include "kernels/robots/greedy.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/robots/greedy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/robots/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {

// Saturation only throws stock away, so the play stays possible.
template <class T, class L = RobotLanes<T>, class V = typename L::V>
HWY_INLINE V greedy_geodes(typename L::States s, const typename L::Instances& prices, int minutes) {
  V ore = L::as_stock(s.ore), clay = L::as_stock(s.clay), obsidian = L::as_stock(s.obsidian);
  const V no_clay = L::short_of(prices.clay), no_obsidian = L::short_of(prices.obsidian);
  // The ore to keep for a robot of the next minute.
  const V for_obsidian = L::minus(prices.obsidian_robot, s.ore_robots);
  const V for_geode = L::minus(prices.geode_robot, s.ore_robots);
  V geode_robots = L::all(0);
  for (int left = minutes - 1; left > 0; --left) {
    const V next_clay = SaturatedAdd(clay, s.clay_robots);
    const V next_obsidian = SaturatedAdd(obsidian, s.obsidian_robots);
    const V geode_due = L::above(next_obsidian, no_obsidian);
    const V kept_for_geode = And(geode_due, for_geode);
    const V kept = Or(kept_for_geode, AndNot(geode_due, And(L::above(next_clay, no_clay), for_obsidian)));
    const V geode = And(L::above(ore, L::short_of(prices.geode_robot)), L::above(obsidian, no_obsidian));
    const V obsidian_robot = AndNot(
        geode,
        And(L::above(ore, L::short_of(prices.obsidian_robot) + kept_for_geode), L::above(clay, no_clay)));
    const V clay_robot =
        AndNot(Or(geode, obsidian_robot), L::above(ore, L::short_of(prices.clay_robot) + kept));
    const V spent = Or(Or(And(geode, prices.geode_robot), And(obsidian_robot, prices.obsidian_robot)),
                       And(clay_robot, prices.clay_robot));
    ore = SaturatedAdd(ore - spent, s.ore_robots);
    clay = next_clay - And(obsidian_robot, prices.clay);
    obsidian = next_obsidian - And(geode, prices.obsidian);
    s.clay_robots -= clay_robot;
    s.obsidian_robots -= obsidian_robot;
    s.geodes = L::plus(s.geodes, geode_robots -= geode);
  }
  return s.geodes;
}

template <class T>
[[gnu::flatten]] LaneSet play_greedily(const RobotBatch<T>& batch, RobotColumn<T>& geodes) {
  using L = RobotLanes<T>;
  LaneSet better;
  L::for_each_vector(batch, [&](std::size_t first, const typename L::States& s,
                                const typename L::Instances& instances) HWY_ATTR {
    const auto saturated = Or(Or(L::same(s.clay, L::all(-1)), L::same(s.obsidian, L::all(-1))),
                              L::same(L::load(batch.bounds + first), L::all(-1)));
    const auto opened = Or(greedy_geodes<T>(s, instances, batch.minutes), saturated);
    L::store(opened, &geodes[first]);
    better.add(first, L::bits(Not(L::covers(instances.best, opened))), batch.count);
  });
  return better;
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

template <class T>
LaneSet play_greedily(Kernel kernel, const RobotBatch<T>& batch, RobotColumn<T>& geodes) {
  return BROOD_DISPATCH(kernel, play_greedily<T>)(batch, geodes);
}
template LaneSet play_greedily(Kernel, const RobotBatch<std::uint8_t>&, RobotColumn<std::uint8_t>&);
template LaneSet play_greedily(Kernel, const RobotBatch<std::uint16_t>&, RobotColumn<std::uint16_t>&);

}  // namespace brood::kernels
#endif
