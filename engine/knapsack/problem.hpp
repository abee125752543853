// The general knapsack, in whole numbers, and its answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/status.hpp"

namespace brood::knapsack {

inline constexpr std::int64_t any_number = INT64_MAX;
inline constexpr std::uint32_t no_group = UINT32_MAX;

// Only values may be negative. Over the copies that fit (`most_copies`), the sizes of the values sum to less
// than 2^63, as do the weights in each dimension.
struct Problem {
  std::vector<std::int64_t> capacities;
  std::vector<std::int64_t> values;
  std::vector<std::vector<std::int64_t>> weights;  // A row for each dimension.
  std::vector<std::int64_t> counts;                // Empty for one copy of each item.
  std::vector<std::int64_t> minimums;              // Empty if no copy is forced.
  // Empty, or for each item no_group or a number below group_count. A group gives at most one copy in all.
  std::vector<std::uint32_t> groups;
  std::uint32_t group_count = 0;
  bool exactly_one = false;  // Every group must give one.
  // No packing is worth more. It is the bound of a search that is stopped before it has seen every item.
  std::int64_t most_value = INT64_MAX;

  std::size_t size() const { return values.size(); }
  std::size_t dimensions() const { return capacities.size(); }
  std::int64_t count(std::size_t item) const { return counts.empty() ? 1 : counts[item]; }
  std::int64_t minimum(std::size_t item) const { return minimums.empty() ? 0 : minimums[item]; }
  std::uint32_t group(std::size_t item) const { return groups.empty() ? no_group : groups[item]; }

  // The most copies of the item that a best packing may need, within `room` in each dimension.
  std::int64_t most_copies(std::size_t item, const std::vector<std::int64_t>& room) const {
    std::int64_t most = count(item);
    if (group(item) != no_group && most > 1) most = 1;
    if (group(item) == no_group && values[item] <= 0 && most > minimum(item)) most = minimum(item);
    for (std::size_t dimension = 0; dimension < room.size(); ++dimension) {
      const std::int64_t weight = weights[dimension][item];
      if (weight > room[dimension]) return 0;
      if (most > 1 && weight != 0 && most > room[dimension] / weight) most = room[dimension] / weight;
    }
    return most;
  }
};

struct Packing {
  Status status = Status::optimal;
  bool found = false;  // False if infeasible, or stopped before any packing was known: only the bound counts.
  std::int64_t value = 0;
  std::int64_t bound = 0;             // No packing has more value.
  std::vector<std::int64_t> weights;  // For each dimension.
  std::vector<std::uint32_t> items;   // Ascending.
  std::vector<std::int64_t> counts;   // Beside the items.
};

}  // namespace brood::knapsack
