// Compares search states with those already expanded.
//
// A state with the same robots and minutes as another, and no more of anything in stock, opens no more
// geodes: the richer one can copy its every move. A bucket forgets freely, as that costs only time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"
#include "kernels/robots/batch.hpp"

namespace brood::kernels {

// The last four states that hashed to it, each as the bits of its stock and of its fleet. All zero is empty,
// as every fleet has an ore robot.
struct alignas(32) DominanceBucket {
  std::array<std::uint32_t, 4> stocks = {}, fleets = {};
};

// Returns those of the batch's `asking` states that the table does not dominate. The table remembers them, so
// the caller must explore them. It serves one number of minutes left.
LaneSet admit_states(Kernel kernel, const RobotBatch<std::uint8_t>& batch, const LaneSet& asking,
                     std::span<DominanceBucket> table);

// How far apart two states may be for mark_dominated to compare them, and the room that it needs before and
// after.
inline constexpr std::size_t dominance_reach = 64, dominance_margin = dominance_reach + 32;

// States by fleet, with a column for each mineral and one that numbers their fleets. Neighbouring fleets have
// different numbers, and so have the margins.
struct StockColumns {
  std::array<const std::uint16_t*, 4> amounts;
  const std::uint16_t* fleets;
  std::size_t count;
};

// Sets a bit for each state that another within reach dominates, but not for the first of equal ones. `marks`
// starts as zeros.
void mark_dominated(Kernel kernel, const StockColumns& columns, std::uint64_t* marks);

// The room past its stocks that drop_dominated needs.
inline constexpr std::size_t dominance_slack = 16;

// Of `count` states with one fleet, moves to the front those that no earlier one dominates, each with its
// tag. Returns how many those are. `kept` is scratch, with room for count + dominance_slack.
std::size_t drop_dominated(Kernel kernel, Stock<std::uint16_t>* stocks, std::uint32_t* tags,
                           std::size_t count, std::uint64_t* kept);

}  // namespace brood::kernels
