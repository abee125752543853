// What can be proven of an order without a search.
#pragma once

#include "engine/families/binpack/order.hpp"

namespace brood::binpack {

// Takes bins out of the order that some best packing has, and returns them. Sizes keep their places.
Cutting take_dominant_bins(Order& order, Meter& meter);

// No packing has fewer bins. It stops looking once it has reached `enough`.
std::int64_t lower_bound(const Order& order, std::int64_t enough, Meter& meter);

}  // namespace brood::binpack
