// The order in which robots are built, and the plan that it stands for.
#pragma once

#include <vector>

#include "engine/families/robots/state.hpp"

namespace brood::robots {

using BuildOrder = std::vector<Robot>;

// Extends `order`, which led to `state`, by the greedy play that kernels::play_greedily scores in words.
BuildOrder finish_greedily(const Instance& prices, const State& state, int minutes, BuildOrder order);

// Builds the order's robots as early as they can be paid for, up to its last geode robot; sets geodes and
// plan.
void follow(const Instance& prices, int minutes, const BuildOrder& order, Harvest& harvest);

}  // namespace brood::robots
