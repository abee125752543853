// Where all bundles are equally good buys, only weight counts, and a cell of the table is one bit.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/meter.hpp"

namespace brood::knapsack {

using SumBits = std::vector<std::uint64_t>;

// Bit s is set if some of the weights sum to s. Bits past the capacity mean nothing. Throws Stopped.
SumBits reachable_sums(std::span<const std::int64_t> weights, std::int64_t capacity, Meter& meter);

// The places of weights with the greatest sum within the capacity. It needs two rows of bits and no record of
// decisions: the sums of each half show how to share the capacity between the halves. Throws Stopped.
std::vector<std::uint32_t> fullest_subset(std::span<const std::int64_t> weights, std::int64_t capacity,
                                          Meter& meter);

}  // namespace brood::knapsack
