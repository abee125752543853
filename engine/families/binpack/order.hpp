// The form of the problem that the methods work on: distinct sizes, each with a demand, and no kerf.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/core/text.hpp"
#include "engine/families/binpack/problem.hpp"
#include "engine/knapsack/meter.hpp"

namespace brood::binpack {

using knapsack::Meter;
using Demands = std::vector<std::int64_t>;

// Its patterns name sizes by their places, in ascending order, and so start with their largest item.
struct Order {
  std::int64_t capacity = 0;
  std::vector<std::int64_t> sizes;  // Descending, from the capacity down to 1.
  Demands demands;

  std::uint32_t size() const { return static_cast<std::uint32_t>(sizes.size()); }

  // The place of the largest size, at `from` or after, that fits the room; or the number of sizes.
  std::uint32_t first_fitting(std::int64_t room, std::uint32_t from = 0) const {
    return std::lower_bound(sizes.begin() + from, sizes.end(), room, std::greater()) - sizes.begin();
  }
  std::int64_t load(const Pattern& pattern) const {
    std::int64_t total = 0;
    for (const Part& part : pattern) total += part.copies * sizes[part.item];
    return total;
  }
  // The room that stays empty when so many bins hold these copies. It is negative if they cannot.
  Int128 waste(const Demands& copies, std::int64_t bins) const {
    Int128 room = Int128{bins} * capacity;
    for (std::size_t place = 0; place < sizes.size(); ++place) room -= copies[place] * sizes[place];
    return room;
  }
};

// Some bins of an order.
struct Cutting {
  std::vector<RepeatedPattern> patterns;
  std::int64_t bins = 0;

  void add(Pattern pattern, std::int64_t times) {
    patterns.push_back({std::move(pattern), times});
    bins += times;
  }
  void add(const Cutting& other) {
    for (const auto& [pattern, times] : other.patterns) add(pattern, times);
  }
};

// How often the demands allow the pattern.
inline std::int64_t most_times(const Pattern& pattern, const Demands& demands) {
  std::int64_t times = INT64_MAX;
  for (const Part& part : pattern) times = std::min(times, demands[part.item] / part.copies);
  return times;
}

inline void subtract(const Pattern& pattern, std::int64_t times, Demands& demands) {
  for (const Part& part : pattern) demands[part.item] -= times * part.copies;
}

// Finds the next size that is still in demand, in nearly constant time, as demands only fall.
class Remaining {
 public:
  explicit Remaining(const Demands& demands) : demands_(demands), next_(demands.size()) {
    for (std::uint32_t place = 0; place < next_.size(); ++place) next_[place] = place + 1;
  }

  // At `place` or after; or the number of sizes.
  std::uint32_t from(std::uint32_t place) {
    std::uint32_t found = place;
    while (found < next_.size() && demands_[found] == 0) found = next_[found];
    while (place != found) place = std::exchange(next_[place], found);
    return found;
  }

 private:
  const Demands& demands_;
  std::vector<std::uint32_t> next_;
};

}  // namespace brood::binpack
