// Closes the gap between a packing and a bound.
//
// It asks whether the bound's number of bins is enough, and raises the bound if not. A node takes a pattern
// that the linear program favours, and either cuts one more bin that way or excludes the pattern (Belov and
// Scheithauer, 2006). The first descent is so a dive. Later ones allow ever more discrepancies from it, and
// one that was never held back is a proof.
#pragma once

#include "engine/families/binpack/order.hpp"

namespace brood::binpack {

// The dense inverse of more rows would take over 512 MiB.
inline constexpr std::uint32_t most_sizes_to_search = 8192;

// It is true at all times, so that it stands if the search is stopped.
struct Progress {
  Cutting best;
  std::int64_t bound = 0;

  bool is_closed() const { return best.bins <= bound; }
  void offer(Cutting cutting) {
    if (cutting.bins < best.bins) best = std::move(cutting);
  }
};

// Tests change these, so that small problems reach every part of the search.
struct Tuning {
  bool shortcuts = true;  // Reductions, bounds and heuristics beyond first fit decreasing.
  std::size_t first_table_cells = 1 << 18;
  std::uint64_t work_before_optimiser = 4'000'000;
};

// Every size must be in demand. Returns once the gap is closed, or throws Stopped.
void branch_and_price(const Order& order, const Tuning& tuning, Meter& meter, Progress& progress);

}  // namespace brood::binpack
