// Solves a 0-1 knapsack of small numbers in a few vector passes: it finds a price, fixes items by their
// reduced costs, and fills a table for the rest. The answer is the one that
// engine/knapsack/multiple_choice.hpp defines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"

namespace brood::kernels {

// An item is its weight times 65,536 plus its value. Both are below 16,384.
constexpr std::uint32_t small_item(std::int64_t weight, std::int64_t value) {
  return static_cast<std::uint32_t>(weight << 16 | value);
}
constexpr std::int32_t weight_of(std::uint32_t item) { return static_cast<std::int32_t>(item >> 16); }
constexpr std::int32_t value_of(std::uint32_t item) { return static_cast<std::int32_t>(item & 0xffff); }

struct SmallKnapsack {
  static constexpr std::size_t most_items = 2048;
  static constexpr std::size_t slack = 16;  // The items after the last that are read.
  using Column = std::array<std::int32_t, most_items + 2 * slack>;

  // The answer: places among the items, ascending.
  std::span<const std::int32_t> taken;
  std::uint64_t cells_filled;

  // Working space. The first five are beside each other, for the items that fit.
  alignas(64) Column places, weights, values, ratios, reduced_costs, listed;
  alignas(64) std::array<std::byte, 384 << 10> table;
};

// False, within microseconds, if there are too many items, one has no weight, the capacity is 16,384 or more,
// or the bound leaves too large a table.
bool solve_small(Kernel kernel, std::span<const std::uint32_t> items, std::int64_t capacity,
                 SmallKnapsack& knapsack);

}  // namespace brood::kernels
