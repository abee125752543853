// A first attempt at a small 0-1 knapsack, which settles most random ones in a few microseconds.
//
// At any price p for weight, take every item whose reduced cost, value - p * weight, is positive. Any packing
// within the capacity differs from that one in some items, and is worth the Lagrangian bound less its loss:
// the sizes of those items' reduced costs, plus p times the capacity that it leaves unused. So a best packing
// has the least loss, and no set of changes whose reduced costs alone pass a known loss is part of one. Near
// the best price few sets remain (Balas and Zemel, 1980), and all of them are tried.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace brood::knapsack {

// Returns the optimum, and sets `items` to its packing, ascending. It gives up unless there are at most 512
// items, whose numbers are positive and below 2^40, and few sets to try. It also gives up if two packings are
// best, so whatever it returns is what any other exact method would.
std::optional<std::int64_t> find_unique_optimum(std::span<const std::int64_t> values,
                                                std::span<const std::int64_t> weights, std::int64_t capacity,
                                                std::vector<std::size_t>& items);

}  // namespace brood::knapsack
