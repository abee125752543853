// The order in which robots are built, and the plan that it stands for.
#pragma once

#include <vector>

#include "engine/families/robots/state.hpp"

namespace brood::robots {

using Path = std::vector<Robot>;

// Extends `path`, which led to `state`, by the greedy play that kernels::play_greedily scores in words.
Path finish_greedily(const Subject& prices, const State& state, int minutes, Path path);

// Builds the path's robots as early as they can be paid for, up to its last geode robot; sets geodes and
// plan.
void follow(const Subject& prices, int minutes, const Path& path, Harvest& harvest);

}  // namespace brood::robots
