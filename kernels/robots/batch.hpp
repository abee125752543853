// Search states of the robots problem, as the kernels take them. T is std::uint8_t or std::uint16_t.
//
// Words hold every state within the problem's limits, as no amount passes 100 * 101 / 2. Bytes fill twice the
// lanes, and saturate: a search in which a hopeful state reaches 255 of anything must start again in words.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace brood::kernels {

inline constexpr int most_robot_minutes = 100;

template <class T>
struct alignas(4 * sizeof(T)) Stock {
  T ore, clay, obsidian;
  T geodes;  // With all that the geode robots will open before time is up.
};

template <class T>
struct alignas(4 * sizeof(T)) Fleet {
  T ore, clay, obsidian;  // Robots.
  T instance;             // Its place among the batch's instances.
};

template <class T>
struct alignas(8 * sizeof(T)) RobotState {
  Stock<T> stock;
  Fleet<T> fleet;
};

// A blueprint under search.
template <class T>
struct alignas(8 * sizeof(T)) RobotInstance {
  T ore_robot, clay_robot, obsidian_robot, geode_robot;  // What each costs in ore.
  T clay;                                                // For an obsidian robot.
  T obsidian;                                            // For a geode robot.
  T dearest;                                             // In ore, of all robots but the ore robot.
  T best;                                                // The most geodes of any play found.
};

// Whether bytes may be tried. Ore that saturates within a bound loses nothing, if 255 pays the dearest price
// in every minute. The other limits keep prices and waits within signed bytes.
constexpr bool fits_bytes(const RobotInstance<std::uint16_t>& s, int minutes) {
  const int dearest = std::max(s.ore_robot, s.dearest);
  return dearest + (dearest - 1) * minutes <= 255 && minutes <= 64 &&
         std::max<int>({dearest, s.clay, s.obsidian}) < 64 &&
         std::min({s.ore_robot, s.clay_robot, s.obsidian_robot, s.geode_robot, s.clay, s.obsidian}) > 0;
}

// States with the same minutes left. The kernels work on whole vectors, so both arrays must have room up to
// the next multiple of `padding`; what stands there means nothing, and may be changed.
template <class T>
struct RobotBatch {
  static constexpr std::size_t capacity = 256;
  static constexpr std::size_t padding = 64;

  RobotState<T>* states;
  T* bounds;  // The geodes that no play from each state passes.
  std::size_t count;
  const RobotInstance<T>* instances;
  int minutes;
};

template <class T>
using RobotColumn = std::array<T, RobotBatch<std::uint8_t>::capacity>;

// Some of a batch's states.
struct LaneSet {
  std::array<std::uint64_t, RobotBatch<std::uint8_t>::capacity / 64> words = {};

  // `bits` stand for the lanes from `lane` on, within one word. Those from `count` on are left out.
  void add(std::size_t lane, std::uint64_t bits, std::size_t count) {
    assert(lane < count && count <= 64 * words.size());
    if (count - lane < 64) bits &= (std::uint64_t{1} << (count - lane)) - 1;
    words[lane / 64] |= bits << lane % 64;
  }

  template <class Visit>
  [[gnu::always_inline]] void for_each(const Visit& visit) const {
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1)
        visit(word * 64 + std::countr_zero(rest));
    }
  }
};

}  // namespace brood::kernels
