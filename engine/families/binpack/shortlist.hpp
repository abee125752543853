// When the linear program nearly fills the bins, few patterns are cheap enough to be in a packing. The
// integer optimiser then decides over those alone. Its cuts and its branching on counts settle orders of many
// copies, where cutting one bin at a time would never end.
#pragma once

#include "engine/families/binpack/order.hpp"

namespace brood::binpack {

struct Decision {
  bool is_made = false;
  std::optional<Cutting> cutting;  // Nothing if the bins are not enough.
};

// Can these patterns make the order in so many bins? It gives up after about `work` of the optimiser's units.
// Throws Stopped.
Decision decide_by_shortlist(const Order& order, std::int64_t bins, const std::vector<Pattern>& patterns,
                             std::uint64_t work, Meter& meter);

}  // namespace brood::binpack
