// Packs one bin after the other, each around the largest item that is left.
#pragma once

#include "engine/families/binpack/order.hpp"

namespace brood::binpack {

// With no `tries` this is first fit decreasing. Otherwise each bin is the fullest of so many fillings, as in
// the minimum bin slack heuristic (Gupta and Ho, 1999), or the first that wastes no more than its share of
// what `target` bins allow. A pattern is repeated as often as the demands allow, so counts cost no time.
Cutting pack_greedily(const Order& order, Demands demands, Meter& meter, int tries = 0,
                      std::int64_t target = 0);

}  // namespace brood::binpack
