// Finite ranges for the copies of each item, under any rules.
#pragma once

#include <optional>
#include <span>

#include "engine/families/knapsack/item_sources.hpp"
#include "engine/families/knapsack/rules/rules.hpp"

namespace brood::knapsack {

// Over these, the sizes of the values sum to less than 2^63 - 1, as do those of each dimension's weights.
struct Ranges {
  std::vector<std::int64_t> low, high;
};

// For each packing outside the ranges, `spare` + 1 packings within them are as good. Nothing if it shows that
// there is no packing. Throws BadRecord if it finds no such ranges.
std::optional<Ranges> find_ranges(const Problem& problem, const Rules& rules, std::int64_t spare = 0,
                                  const ItemSources& sources = {});

// The packing of so many copies of each item.
Packing packing_of(const Problem& problem, std::span<const std::int64_t> copies);
std::vector<std::int64_t> copies_in(const Problem& problem, const Packing& packing);

}  // namespace brood::knapsack
