// Branch and bound for one blueprint, minute by minute: for a hard one, and wherever a plan is wanted.
//
// All states with the same minutes left are known before any is expanded, so hardly any that is dominated is
// expanded. On a long game that takes a hundredth of the states of a depth-first search. A layer's branches
// are cut into parts that threads steal. The cuts depend on the layer alone, so the result does not depend on
// threads.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/pool.hpp"
#include "engine/families/robots/fleet_groups.hpp"
#include "engine/families/robots/state.hpp"
#include "kernels/robots/moves.hpp"

namespace brood::robots {

// It holds a state in halves, which need less alignment.
struct Branch {
  Stock stock;
  Fleet fleet;
  std::uint32_t link;
  Word bound;  // Its parent's, until it has been estimated.
};

// What a thread reuses from part to part.
struct LayerScratch {
  kernels::RobotColumn<State> lanes = {};
  kernels::RobotColumn<Word> bounds = {};
  kernels::RobotMoves<Word> moves;
  FleetGroups groups;
  std::vector<State> states;
  std::vector<Branch> hopeful;
  std::vector<const Branch*> parents;
  std::array<std::vector<Branch>, most_minutes> children;  // By minutes left.
};

struct LayeredGoal {
  int minutes = 0;
  int known = 0;  // Geodes that some play opens; 0 if a plan is wanted.
  bool plan = false;
  std::size_t part_size = 2048;  // States; tests lower it.
};

// Returns the states estimated.
std::uint64_t search_in_layers(const Blueprint& blueprint, const LayeredGoal& goal, const Context& context,
                               Pool<LayerScratch>& scratch, Harvest& harvest);

}  // namespace brood::robots
