// Bin packing in whole numbers, and its answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/status.hpp"

namespace brood::binpack {

// No number is negative. The capacity plus the kerf is below 2^63, as is the total of all copies, each with a
// kerf.
struct Problem {
  std::int64_t capacity = 0;
  std::int64_t kerf = 0;  // Lost between each two items of a bin.
  std::vector<std::int64_t> weights;
  std::vector<std::int64_t> counts;  // Beside the weights.
};

struct Part {
  std::uint32_t item;
  std::int64_t copies;

  bool operator==(const Part&) const = default;
};

// What one bin holds. No item stands twice.
using Pattern = std::vector<Part>;

struct RepeatedPattern {
  Pattern pattern;
  std::int64_t times;
};

struct Plan {
  Status status = Status::optimal;
  bool found = false;  // False if infeasible, or stopped before any packing was known.
  std::int64_t bins = 0;
  std::int64_t bound = 0;                 // No packing has fewer bins.
  std::vector<RepeatedPattern> patterns;  // Each by ascending item.
  std::optional<std::size_t> oversize;    // If infeasible: the first item that is larger than a bin.
};

}  // namespace brood::binpack
