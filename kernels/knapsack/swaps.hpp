// Rates the moves of a tabu search: by how much would each item, if added, overfill the capacities?
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// The items are whole blocks.
inline constexpr std::size_t swap_block = 16;

struct Swaps {
  const std::int16_t* weights;  // Block by block, and within a block row by row.
  const std::int16_t* excess;   // For each row: the load less the capacity.
  std::size_t rows;
  const std::int16_t* floors;  // For each item: what its sum starts from.
};

// Sets each item's sum over the rows of its weight plus the excess, where that is positive. Sums saturate.
// Returns the least.
std::int16_t rate_swaps(Kernel kernel, const Swaps& swaps, std::size_t blocks, std::int16_t* sums);

}  // namespace brood::kernels
