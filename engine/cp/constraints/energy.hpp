// What the two propagators of a cumulative resource have in common.
#pragma once

#include <vector>

#include "engine/cp/constraints.hpp"

namespace brood::cp {

struct Usage {
  Term start;
  Term duration;
  Term demand;
};

// Adds reasoning on the energy of windows of time, which the time-table does not need to be right.
void post_energy(Encoder& encoder, const std::vector<Usage>& tasks, Term capacity);

}  // namespace brood::cp
