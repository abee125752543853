// The fewest bins of one capacity that hold every item: bin packing, and cutting stock.
#pragma once

#include <brood/common.hpp>
#include <span>
#include <string>
#include <vector>

namespace brood {

// No number is negative. There may be 10^6 items and 10^9 copies, whose weights and kerfs must sum to less
// than 2^63 - 1.
struct BinPacking {
  std::int64_t capacity = 0;
  std::vector<std::int64_t> weights;
  std::vector<std::int64_t> counts = {};  // The copies of each item; empty for one of each.
  std::int64_t kerf = 0;                  // Lost between each two items of a bin.
};

struct BinPlan {
  // So many bins hold the same items.
  struct Pattern {
    std::vector<std::size_t> items;    // Ascending.
    std::vector<std::int64_t> counts;  // Beside the items.
    std::int64_t times = 0;
  };

  Status status = Status::limit;
  std::string message;
  std::int64_t bins = 0;
  std::optional<std::int64_t> bound;    // After a limit, if one is known: no packing has fewer bins.
  std::vector<Pattern> patterns;        // None if a limit came before any packing was known.
  std::optional<std::size_t> oversize;  // If infeasible: the first item that is larger than a bin.
};

BinPlan solve(const BinPacking& packing, const Limits& limits = {});
std::vector<BinPlan> solve(std::span<const BinPacking> packings, const Limits& limits = {});

}  // namespace brood
