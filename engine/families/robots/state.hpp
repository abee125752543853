// A blueprint's prices and a search state, in the form that the kernels take.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engine/families/robots/blueprint.hpp"
#include "kernels/robots/batch.hpp"

namespace brood::robots {

using Word = std::uint16_t;
using Stock = kernels::Stock<Word>;
using Fleet = kernels::Fleet<Word>;
using State = kernels::RobotState<Word>;
using Instance = kernels::RobotInstance<Word>;

static_assert(most_minutes <= kernels::most_robot_minutes);

template <class T = Word>
kernels::RobotInstance<T> instance_of(const Blueprint& b) {
  const auto price = [](int cost) { return static_cast<T>(cost); };
  return {price(b.ore_robot_ore),
          price(b.clay_robot_ore),
          price(b.obsidian_robot_ore),
          price(b.geode_robot_ore),
          price(b.obsidian_robot_clay),
          price(b.geode_robot_obsidian),
          price(std::max({b.clay_robot_ore, b.obsidian_robot_ore, b.geode_robot_ore})),
          0};
}

template <class T = Word>
kernels::RobotState<T> first_state(std::size_t instance = 0) {
  return {{0, 0, 0, 0}, {1, 0, 0, static_cast<T>(instance)}};
}

// Each of a fleet's numbers fits a byte. The result is never 0, as there is always an ore robot.
inline std::uint32_t key_of(Fleet fleet) {
  const auto wide = std::bit_cast<std::uint64_t>(fleet);
  return static_cast<std::uint32_t>(wide | wide >> 24);
}

}  // namespace brood::robots
