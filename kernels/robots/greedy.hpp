// A quick real play from search states, one state in each lane: the search's lower bound.
#pragma once

#include "kernels/kernel.hpp"
#include "kernels/robots/batch.hpp"

namespace brood::kernels {

// Each minute it builds the first of a geode, an obsidian and a clay robot that it can pay for, unless that
// would leave too little ore for a better robot whose other mineral will be there in the next minute.
//
// Sets the geodes of each play, and returns the states that beat their instance's best. A state whose stock
// or bound has saturated is given the highest byte.
template <class T>
LaneSet play_greedily(Kernel kernel, const RobotBatch<T>& batch, RobotColumn<T>& geodes);

}  // namespace brood::kernels
