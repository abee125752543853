// What is left to decide of a problem once the obvious is done: forced copies are packed, items that cannot
// fit or cannot help are gone, so are dimensions that cannot bind, and equal items are one *kind*.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/problem.hpp"

namespace brood::knapsack {

// Every kind fits. Those of the groups come first, group by group, with one copy each. The others have a
// positive value and some weight.
struct PresolvedProblem {
  std::vector<std::int64_t> capacities;  // One or more.
  std::vector<std::int64_t> values;
  std::vector<std::int64_t> counts;
  std::vector<std::int64_t> weights;              // Kind by kind.
  std::vector<std::uint32_t> group_starts = {0};  // And one more for the end. No group is empty.
  bool exactly_one = false;
  std::int64_t positive_value = 0;  // Of all the copies that have some.

  std::size_t size() const { return values.size(); }
  std::size_t dimensions() const { return capacities.size(); }
  std::size_t groups() const { return group_starts.size() - 1; }
  std::size_t grouped() const { return group_starts.back(); }
  std::span<const std::int64_t> weights_of(std::size_t kind) const {
    return {weights.data() + kind * dimensions(), dimensions()};
  }
};

// Calls add(copies) with 1, 2, 4... and a remainder. Any number up to `count` is a sum of some of these.
template <class Add>
void split_in_powers(std::int64_t count, const Add& add) {
  for (std::uint64_t power = 1; count != 0; power *= 2) {
    const auto copies = static_cast<std::int64_t>(std::min<std::uint64_t>(power, count));
    add(copies);
    count -= copies;
  }
}

// An answer for a presolved problem. A method keeps it true at all times, so that it stands if the method is
// stopped.
struct Solution {
  bool found = false;
  std::vector<std::int64_t> copies;  // Of each kind; empty for none of any.
  std::int64_t bound = 0;
};

class Reduction {
 public:
  // The problem must outlive this.
  explicit Reduction(const Problem& problem);

  // Call first. Sets all but the status: the forced copies, and the bound of taking everything. False if they
  // break a rule, or a group that must give an item has none that fits. Throws Stopped, with the packing
  // true.
  bool pack_forced(Meter& meter, Packing& packing);
  // Throws Stopped.
  PresolvedProblem presolve(Meter& meter);
  // Replaces the packing by the forced copies and this solution of the presolved problem.
  void unpack(Solution solution, Packing& packing) const;

 private:
  static constexpr std::uint32_t no_kind = UINT32_MAX;
  static constexpr std::uint32_t weightless = UINT32_MAX - 1;

  void empty(Packing& packing) const;
  void pack(std::uint32_t item, std::int64_t copies, Packing& packing) const;
  std::int64_t spare_copies(std::size_t item) const;
  bool survey_spare(std::uint32_t groups_owing, Meter& meter, Packing& packing);
  void add_kind(std::size_t item, std::int64_t copies, PresolvedProblem& presolved);
  void add_groups(PresolvedProblem& presolved, Meter& meter);
  void add_others(PresolvedProblem& presolved, Meter& meter);

  const Problem& problem_;
  std::vector<std::int64_t> room_;
  std::vector<bool> group_is_served_;
  std::vector<std::size_t> binding_;
  std::vector<std::uint32_t> kind_of_;  // For each item.
};

}  // namespace brood::knapsack
