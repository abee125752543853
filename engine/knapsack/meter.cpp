#include "engine/knapsack/meter.hpp"

namespace brood::knapsack {

// Out of line, to keep it out of the loops that call it.
[[gnu::noinline]] void Meter::look() {
  next_look_ = effort_.cells + effort_.stride;
  if (effort_.deadline.passed()) throw Stopped();
}

}  // namespace brood::knapsack
