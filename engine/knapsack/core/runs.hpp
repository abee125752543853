// The items of a 0-1 knapsack on both sides of the break item, in runs that are sorted only when they are
// needed.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "engine/knapsack/meter.hpp"

namespace brood::knapsack {

// Its numbers are positive, and below 2^30.
struct Entry {
  std::int32_t weight, value;
  std::uint32_t item;

  // Positive if this is the better buy.
  std::int64_t lead_over(Entry other) const {
    return std::int64_t{value} * other.weight - std::int64_t{other.value} * weight;
  }
};

// Any call may throw Stopped.
class Runs {
 public:
  struct Run {
    Entry *first, *end;
    bool is_sorted;

    std::ptrdiff_t size() const { return end - first; }
  };

  // It reorders the entries, which must outlive it. Their total `weight` is above the capacity.
  Runs(std::span<Entry> entries, std::int64_t weight, std::int64_t capacity, Meter& meter);

  // The greedy packing, which stops at the break item, and the room that it leaves.
  std::span<const Entry> greedy() const { return greedy_; }
  std::int64_t room() const { return room_; }
  Entry break_item() const { return break_; }

  // From now on, only packings count that gain this much over the greedy one.
  void want(std::int64_t gain) { gap_ = room_ * break_.value - gain * break_.weight; }
  // Going against its reduced cost would lose more than the gap to such a packing.
  bool is_fixed(Entry entry) const { return std::abs(entry.lead_over(break_)) > gap_; }

  // The best buy that remains to be added, or the worst that remains to be dropped; or null.
  const Entry* nearest(bool adds);
  // Call after `nearest`.
  void remove_nearest(bool adds) { adds ? ++adds_.back().first : --drops_.back().end; }
  // The nearest run is last.
  const std::vector<Run>& remaining(bool adds) const { return adds ? adds_ : drops_; }

 private:
  Meter& meter_;
  std::span<const Entry> greedy_;
  Entry break_ = {};
  std::int64_t room_ = 0, gap_ = 0;
  std::vector<Run> drops_, adds_;
};

}  // namespace brood::knapsack
