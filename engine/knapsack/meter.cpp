#include "engine/knapsack/meter.hpp"

namespace brood::knapsack {

// Out of line, to keep it out of the loops that call it.
[[gnu::noinline]] void Meter::look() {
  next_look_ = work_ + stride_;
  if (is_late()) throw Stopped();
}

}  // namespace brood::knapsack
