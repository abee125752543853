#include "kernels/robots/bound.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/robots/bound.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/robots/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {

// The relaxed game's copy of the ore for one kind of robot.
template <class L, class V = typename L::V>
struct RelaxedOre {
  HWY_INLINE RelaxedOre(V amount, V robot_price)
      : stock(L::as_stock(amount)), price(robot_price), too_little(L::short_of(robot_price)) {}

  HWY_INLINE V can_pay() const { return L::above(stock, too_little); }
  HWY_INLINE V stock_after(V pays) const { return stock - And(pays, price); }
  HWY_INLINE void play_minute(V pays, V income) { stock = SaturatedAdd(stock_after(pays), income); }

  V stock, price, too_little;
};

// Builds the consumers of a mineral, and its suppliers, in one factory. The consumer goes first; a supplier
// that it crowds out queues, and on getting its minute is paid all that it could have gathered.
//
// That back pay is a loan. A real play gets a unit of it only by having a supplier in place of a consumer for
// one minute. So in a minute in which the stock is less than the loan, a consumer's work is forfeited, and
// that repays a unit.
template <class L, class V = typename L::V>
struct Factory {
  // `released` is the most suppliers that any play has after this minute. Returns where a consumer is built.
  HWY_INLINE V play_minute(V ore_income, V released) {
    const V built = And(ore.can_pay(), mineral.can_pay());
    const V admitted = AndNot(built, L::above(released, suppliers));
    // A byte that saturates is taken as endless, which only loosens the bound.
    const V pays = sizeof(typename L::Lane) == 1 ? AndNot(L::same(mineral.stock, L::all(127)), built) : built;
    const V back_pay = And(admitted, crowded_minutes);
    forfeits = L::above(loan, mineral.stock_after(pays));
    loan = SaturatedAdd(loan + forfeits, back_pay);
    ore.play_minute(built, ore_income);
    mineral.play_minute(pays, suppliers + back_pay);
    suppliers -= admitted;
    crowded_minutes = And(crowded_minutes - built, L::above(released, suppliers));
    return built;
  }

  RelaxedOre<L> ore, mineral;
  V suppliers;
  V crowded_minutes = L::all(0), loan = L::as_stock(L::all(0));
  V forfeits = L::all(0);  // In the minute last played.
};

// All lanes play the relaxed game minute by minute. A robot that is started in the last one gathers nothing.
// `open(geodes)` is called for each minute, with what the new geode robots then open.
template <class L, class Open, class V = typename L::V>
HWY_INLINE void play_relaxed(const typename L::States& s, const typename L::Instances& prices, int minutes,
                             const Open& open) {
  RelaxedOre<L> for_ore(s.ore, prices.ore_robot), for_clay(s.ore, prices.clay_robot);
  Factory<L> of_obsidian = {{s.ore, prices.obsidian_robot}, {s.clay, prices.clay}, s.clay_robots};
  Factory<L> of_geodes = {{s.ore, prices.geode_robot}, {s.obsidian, prices.obsidian}, s.obsidian_robots};
  V ore_robots = s.ore_robots, clay_robots = s.clay_robots, obsidian_robots = s.obsidian_robots;
  V geode_robots = L::all(0), held_minutes = prices.ore_robot;
  for (int left = minutes - 1; left > 0; --left) {
    clay_robots -= for_clay.can_pay();
    for_clay.play_minute(for_clay.can_pay(), ore_robots);
    obsidian_robots -= of_obsidian.play_minute(ore_robots, clay_robots);
    geode_robots -= of_geodes.play_minute(ore_robots, obsidian_robots);
    open(geode_robots + of_geodes.forfeits);
    // An ore robot adds nothing until it has earned its price back, so their growth starts that many minutes
    // late.
    const V held = L::above(held_minutes, L::all(0));
    const V ore_robot = AndNot(held, for_ore.can_pay());
    for_ore.play_minute(ore_robot, AndNot(held, ore_robots));
    ore_robots -= ore_robot;
    held_minutes += held;
  }
}

template <class T, class L = RobotLanes<T>>
HWY_INLINE void discard_useless(typename L::States& s, const typename L::Instances& instances,
                                const RobotBatch<T>& batch, std::size_t first) {
  const typename L::UsefulStock useful(s, instances, batch.minutes);
  s.ore = L::least(s.ore, useful.ore);
  s.clay = L::least(s.clay, useful.clay);
  s.obsidian = L::least(s.obsidian, useful.obsidian);
  L::pack(s, batch.states + first);
}

template <class T>
[[gnu::flatten]] LaneSet bound_geodes(const RobotBatch<T>& batch) {
  using L = RobotLanes<T>;
  LaneSet hopeful;
  L::for_each_vector(
      batch, [&](std::size_t first, typename L::States s, const typename L::Instances& instances) HWY_ATTR {
        discard_useless(s, instances, batch, first);
        auto bounds = s.geodes;
        play_relaxed<L>(s, instances, batch.minutes,
                        [&](auto geodes) HWY_ATTR { bounds = L::plus(bounds, geodes); });
        L::store(bounds, batch.bounds + first);
        hopeful.add(first, L::bits(Not(L::covers(instances.best, bounds))), batch.count);
      });
  return hopeful;
}

// The states are narrowed into columns of bytes, where an amount that saturates is endless. Only the geodes
// are added up in words.
[[gnu::flatten]] LaneSet bound_geodes_in_bytes(const RobotBatch<std::uint16_t>& batch) {
#if HWY_TARGET == HWY_SCALAR
  return bound_geodes(batch);
#else
  using Words = RobotLanes<std::uint16_t>;
  using Bytes = RobotLanes<std::uint8_t>;
  const hn::Rebind<std::uint8_t, Words::D> half;
  HWY_ALIGN std::array<RobotColumn<std::uint8_t>, 12> columns;
  HWY_ALIGN RobotColumn<std::uint16_t> bests;
  Words::for_each_vector(batch,
                         [&](std::size_t first, Words::States s, const Words::Instances& prices) HWY_ATTR {
                           discard_useless(s, prices, batch, first);
                           const Words::V words[] = {s.ore,
                                                     s.clay,
                                                     s.obsidian,
                                                     s.ore_robots,
                                                     s.clay_robots,
                                                     s.obsidian_robots,
                                                     prices.ore_robot,
                                                     prices.clay_robot,
                                                     prices.obsidian_robot,
                                                     prices.geode_robot,
                                                     prices.clay,
                                                     prices.obsidian};
#pragma GCC unroll 12
                           for (std::size_t column = 0; column < columns.size(); ++column)
                             Store(DemoteTo(half, words[column]), half, &columns[column][first]);
                           Words::store(s.geodes, batch.bounds + first);
                           Words::store(prices.best, &bests[first]);
                         });
  LaneSet hopeful;
  for (std::size_t first = 0; first < batch.count; first += Bytes::width) {
    const std::size_t second = first + Words::width;
    if (second >= batch.count) {
      for (RobotColumn<std::uint8_t>& column : columns) Store(Zero(half), half, &column[second]);
    }
    const auto at = [&](std::size_t column) HWY_ATTR { return Bytes::load(&columns[column][first]); };
    const Bytes::V none = Bytes::all(0);
    Words::V low = Words::all(0), high = low;
    play_relaxed<Bytes>({at(0), at(1), at(2), none, at(3), at(4), at(5), none},
                        {at(6), at(7), at(8), at(9), at(10), at(11), none, none}, batch.minutes,
                        [&](Bytes::V geodes) HWY_ATTR {
                          const auto counts = BitCast(Bytes::plain, geodes);
                          low += PromoteTo(Words::d, LowerHalf(half, counts));
                          high += PromoteTo(Words::d, UpperHalf(half, counts));
                        });
    const auto finish = [&](std::size_t lane, Words::V opened) HWY_ATTR {
      const Words::V bounds = Words::load(batch.bounds + lane) + opened;
      Words::store(bounds, batch.bounds + lane);
      hopeful.add(lane, Words::bits(Not(Words::covers(Words::load(&bests[lane]), bounds))), batch.count);
    };
    finish(first, low);
    if (second < batch.count) finish(second, high);
  }
  return hopeful;
#endif
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

template <class T>
LaneSet bound_geodes(Kernel kernel, const RobotBatch<T>& batch) {
  return BROOD_DISPATCH(kernel, bound_geodes<T>)(batch);
}
template LaneSet bound_geodes(Kernel, const RobotBatch<std::uint8_t>&);
template LaneSet bound_geodes(Kernel, const RobotBatch<std::uint16_t>&);

LaneSet bound_geodes_in_bytes(Kernel kernel, const RobotBatch<std::uint16_t>& batch) {
  return BROOD_DISPATCH(kernel, bound_geodes_in_bytes)(batch);
}

}  // namespace brood::kernels
#endif
