// The moves that are worth trying from search states, one state in each lane.
//
// A move names the next robot, and builds it as soon as it can be paid for: building it later leaves no more
// of anything. A move is dropped only if another does at least as well, whatever follows.
#pragma once

#include <array>

#include "kernels/kernel.hpp"
#include "kernels/robots/batch.hpp"

namespace brood::kernels {

// The states when one kind of robot stands ready; they mean something only where the move is worthwhile.
template <class T>
struct RobotMove {
  alignas(64) RobotColumn<RobotState<T>> states = {};
  RobotColumn<T> minutes = {};  // Left; at least 1.
  // The worthwhile ones by their wait: none, one minute, or longer. Most go to the next two layers, which the
  // caller can so fill in runs.
  std::array<LaneSet, 3> worthwhile;
};

// Ore, clay, obsidian, geode.
template <class T>
using RobotMoves = std::array<RobotMove<T>, 4>;

// A state whose bound does not beat its instance's best has no worthwhile move.
template <class T>
void find_robot_moves(Kernel kernel, const RobotBatch<T>& batch, RobotMoves<T>& moves);

}  // namespace brood::kernels
