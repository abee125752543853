// An upper bound on the geodes of search states, one state in each lane. docs/robots.md proves it.
#pragma once

#include "kernels/kernel.hpp"
#include "kernels/robots/batch.hpp"

namespace brood::kernels {

// Sets the batch's bounds, and returns the states whose bound beats their instance's best. It also cuts their
// stock down to what can be spent, which changes no outcome and lets more states dominate each other.
template <class T>
LaneSet bound_geodes(Kernel kernel, const RobotBatch<T>& batch);

// The same in twice the lanes, if `fits_bytes` holds for every instance at the batch's minutes. A bound may
// be higher.
LaneSet bound_geodes_in_bytes(Kernel kernel, const RobotBatch<std::uint16_t>& batch);

}  // namespace brood::kernels
