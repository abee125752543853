// Two forms of the dynamic program over a growing core. Weights and values count from the greedy packing, and
// a flip adds an entry to it (sign 1) or drops one from it (sign -1).
#pragma once

#include <optional>

#include "engine/knapsack/core/runs.hpp"

namespace brood::knapsack {

// A partial solution is of use if it could gain what is wanted, were its room filled at the rate of the next
// add, or its excess shed at that of the next drop.
struct Prospect {
  std::int64_t room, wanted;
  Entry add, drop;  // With no value if none is left to add, and no weight if none is left to drop.

  Entry rate_at(std::int64_t weight) const { return weight > room ? drop : add; }
  bool admits(std::int64_t weight, std::int64_t value) const {
    const Entry rate = rate_at(weight);
    return (value - wanted) * rate.weight >= (weight - room) * rate.value;
  }
};

// The undominated partial solutions, by ascending weight and value.
class PartialList {
 public:
  struct Partial {
    std::int64_t weight, value;
    std::uint32_t node;
  };

  std::span<const Partial> list() const { return {list_.data(), size_}; }
  void branch(Entry flip, int sign, const Prospect& prospect);
  // The most value within this weight, or INT64_MIN / 2.
  std::int64_t value_within(std::int64_t weight) const;
  // Appends the items that the solution of that value flips.
  void trace(std::int64_t weight, std::vector<std::uint32_t>& items) const;

 private:
  struct Node {
    std::uint32_t parent, item;
  };

  const Partial* best_within(std::int64_t weight) const;

  std::vector<Partial> list_ = {{0, 0, 0}}, spare_;
  std::size_t size_ = 1;
  std::vector<Node> nodes_ = {{0, 0}};
};

// A table over just the weights between the lightest and the heaviest partial solution of use. A cell costs a
// small part of what an element of the list does.
class PartialWindow {
 public:
  // It goes on from the list, which must outlive it and not be empty. The sizes of all values that it will
  // meet must sum to less than 2^30.
  PartialWindow(const PartialList& start, Kernel kernel);

  std::size_t size() const { return end_ - first_; }
  std::size_t bytes() const { return (cells_.capacity() + decisions_.capacity()) * 4; }
  // As the list's.
  void branch(Entry flip, int sign, const Prospect& prospect);
  std::int64_t value_within(std::int64_t weight) const;
  void trace(std::int64_t weight, std::vector<std::uint32_t>& items) const;

 private:
  // The weights of its first cell after it, and of its last before it; both with a dropped entry out.
  struct Step {
    Entry flip;
    int sign;
    std::int64_t first_weight, old_last_weight;
    std::size_t decisions;
  };

  void trim(const Prospect& prospect);

  const PartialList& start_;
  Kernel kernel_;
  // A cell holds the most value within its weight. Those from `first_` up to `end_` are whole blocks.
  std::vector<std::int32_t> cells_;
  std::size_t first_, end_;
  std::int64_t first_weight_, value_offset_ = 0;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> decisions_;
};

}  // namespace brood::knapsack
