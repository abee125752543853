#include "kernels/robots/moves.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/robots/moves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/robots/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::kernels::HWY_NAMESPACE {

// Divides by a number of robots.
template <class T>
class Divisor {
  using L = RobotLanes<T>;
  using V = typename L::V;
  static constexpr int bits = sizeof(T) == 1 ? 6 : 7;

 public:
  HWY_INLINE explicit Divisor(V robots) {
#pragma GCC unroll 7
    for (V& multiple : doubled_) {
      multiple = robots;
      robots = SaturatedAdd(robots, robots);
    }
  }

  struct Payment {
    V wait;    // The minutes until it can be made, or 2^bits if that takes longer.
    V change;  // The stock that it then leaves.
  };

  // By long division.
  HWY_INLINE Payment pay(V stock, V price) const {
    const V missing = L::minus(price, stock);
    V rest = missing, too_few = L::all(0);
#pragma GCC unroll 7
    for (int bit = bits - 1; bit >= 0; --bit) {
      const V still_short = L::above(rest, doubled_[bit]);
      rest -= And(still_short, doubled_[bit]);
      too_few = too_few + too_few - still_short;
    }
    const V waits = L::above(missing, L::all(0));
    return {too_few - waits, Or(L::minus(stock, price), And(waits, doubled_[0] - rest))};
  }

  // The stock when a robot that is started after `wait` minutes stands ready. It is a sum, so it is exact
  // unless it saturates.
  HWY_INLINE V stock_after(V wait, const Payment& payment) const {
    return L::plus(payment.change, L::times(doubled_[0], wait - payment.wait + L::all(1)));
  }

 private:
  V doubled_[bits];
};

template <class T, class L = RobotLanes<T>, class V = typename L::V>
HWY_INLINE void find_moves_at(std::size_t first, const typename L::States& s,
                              const typename L::Instances& prices, const RobotBatch<T>& batch,
                              RobotMoves<T>& moves) {
  using Payment = typename Divisor<T>::Payment;
  const Divisor<T> ore(s.ore_robots), clay(s.clay_robots), obsidian(s.obsidian_robots);
  const Payment in_ore[] = {ore.pay(s.ore, prices.ore_robot), ore.pay(s.ore, prices.clay_robot),
                            ore.pay(s.ore, prices.obsidian_robot), ore.pay(s.ore, prices.geode_robot)};
  const Payment in_clay = clay.pay(s.clay, prices.clay),
                in_obsidian = obsidian.pay(s.obsidian, prices.obsidian);
  // The minutes until each robot can be started.
  const V to_ore = in_ore[0].wait, to_clay = in_ore[1].wait;
  const V to_obsidian = Max(in_ore[2].wait, in_clay.wait), to_geode = Max(in_ore[3].wait, in_obsidian.wait);

  // A robot is of no use if its mineral is plentiful, or will be from the next minute on; nor if what it
  // gathers comes too late to lead to a geode. An ore robot must gather more than it cost by then.
  const typename L::UsefulStock useful(s, prices, batch.minutes);
  const auto wanted = [](V price, V robots, V stock, V enough)
                          HWY_ATTR { return AndNot(L::covers(stock, enough), L::above(price, robots)); };
  const auto leaves = [&](V wait, int minutes)
                          HWY_ATTR { return L::above(L::all(batch.minutes - minutes), wait); };
  const V paid_back = to_ore + prices.ore_robot;
  const V ore_robot = And(wanted(prices.dearest, s.ore_robots, s.ore, useful.ore), leaves(paid_back, 3));
  const V clay_robot = And(wanted(prices.clay, s.clay_robots, s.clay, useful.clay), leaves(to_clay, 5));
  const V obsidian_robot =
      And(wanted(prices.obsidian, s.obsidian_robots, s.obsidian, useful.obsidian), leaves(to_obsidian, 3));
  const V geode_robot = leaves(to_geode, 1);

  // A wait in which an ore robot can be built and earn its price back is no better than that robot first.
  V longest = IfThenElse(MaskFromVec(ore_robot), paid_back, L::all(most_robot_minutes));
  // With plenty of ore a clay robot is free, so an idle minute is no better than a clay robot first.
  longest = AndNot(And(clay_robot, L::covers(s.ore, useful.ore)), longest);

  const V hopeless = L::covers(prices.best, L::load(batch.bounds + first));
  const auto build = [&](int kind, V wait, V worthwhile) HWY_ATTR {
    typename L::States next = s;
    const V left = L::all(batch.minutes - 1) - wait;
    next.ore = ore.stock_after(wait, in_ore[kind]);
    next.clay = clay.stock_after(wait, kind == 2 ? in_clay : Payment{L::all(0), s.clay});
    next.obsidian = obsidian.stock_after(wait, kind == 3 ? in_obsidian : Payment{L::all(0), s.obsidian});
    if (kind == 0) next.ore_robots += L::all(1);
    if (kind == 1) next.clay_robots += L::all(1);
    if (kind == 2) next.obsidian_robots += L::all(1);
    if (kind == 3) next.geodes = L::plus(s.geodes, left);
    L::pack(next, &moves[kind].states[first]);
    L::store(left, &moves[kind].minutes[first]);
    const std::uint64_t taken = L::bits(AndNot(Or(hopeless, L::above(wait, longest)), worthwhile));
    const std::uint64_t waits = L::bits(L::above(wait, L::all(0))),
                        waits_longer = L::bits(L::above(wait, L::all(1)));
    moves[kind].worthwhile[0].add(first, taken & ~waits, batch.count);
    moves[kind].worthwhile[1].add(first, taken & waits & ~waits_longer, batch.count);
    moves[kind].worthwhile[2].add(first, taken & waits_longer, batch.count);
  };
  build(0, to_ore, ore_robot);
  build(1, to_clay, clay_robot);
  build(2, to_obsidian, obsidian_robot);
  build(3, to_geode, geode_robot);
}

template <class T>
[[gnu::flatten]] void find_robot_moves(const RobotBatch<T>& batch, RobotMoves<T>& moves) {
  for (RobotMove<T>& move : moves) move.worthwhile = {};
  RobotLanes<T>::for_each_vector(batch,
                                 [&](std::size_t first, const auto& states, const auto& instances)
                                     HWY_ATTR { find_moves_at(first, states, instances, batch, moves); });
}

}  // namespace brood::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood::kernels {

template <class T>
void find_robot_moves(Kernel kernel, const RobotBatch<T>& batch, RobotMoves<T>& moves) {
  BROOD_DISPATCH(kernel, find_robot_moves<T>)(batch, moves);
}
template void find_robot_moves(Kernel, const RobotBatch<std::uint8_t>&, RobotMoves<std::uint8_t>&);
template void find_robot_moves(Kernel, const RobotBatch<std::uint16_t>&, RobotMoves<std::uint16_t>&);

}  // namespace brood::kernels
#endif
