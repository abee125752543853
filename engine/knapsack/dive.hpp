// A depth-first search of part of the tree for several dimensions, for a limited number of nodes.
//
// The bound is Lagrangian. At any prices y >= 0, a solution within the room r is worth at most
//     y . r + the sum over its copies of the reduced cost, value - y . weights,
// and so at most y . r plus every positive reduced cost, or each group's best. The simplex method suggests
// the prices. They are then rounded to binary fractions, and the bound is summed exactly in 128 bits.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/knapsack/simplex.hpp"

namespace brood::knapsack {

// The solutions with from `least` to `least` + `ranges` copies of each kind.
struct Box {
  std::vector<std::int64_t> least;
  std::vector<std::int64_t> ranges;
  std::int64_t bound;
};

class Dive {
 public:
  // Only solutions worth more than `to_beat` are wanted. All values are multiples of `value_step`.
  Dive(const PresolvedProblem& presolved, std::int64_t to_beat, std::int64_t value_step, Meter& meter);

  // Searches the boxes from the back. Leaves there what it has not ruled out, also when it throws Stopped.
  void run(std::vector<Box>& boxes, std::size_t most_nodes);

  std::int64_t best_value() const { return to_beat_; }
  std::optional<std::vector<std::int64_t>>& best() { return best_; }

 private:
  bool open_box(Box& box);
  bool price_box(Box& box);
  void round(const Box& box, bool fill);
  bool narrow(Box& box);
  Box split(Box& box) const;
  std::int64_t rounded_down(std::uint32_t kind, const Box& box) const;

  const PresolvedProblem& presolved_;
  std::int64_t to_beat_;
  std::int64_t value_step_;
  Meter& meter_;
  Simplex simplex_;
  std::vector<std::uint32_t> group_of_;
  std::optional<std::vector<std::int64_t>> best_;

  // Of the box at hand, once its least copies are packed.
  std::int64_t value_ = 0;
  std::vector<std::int64_t> room_;
  std::vector<bool> group_is_served_;
  std::vector<std::uint32_t> open_;
  // These are scaled by one power of two.
  std::vector<Int128> prices_, reduced_costs_, group_reduced_costs_;
  Int128 gap_ = 0;                   // Between the bound and the least value wanted.
  std::vector<std::int64_t> moved_;  // The copies that `narrow` added to the least.
};

}  // namespace brood::knapsack
