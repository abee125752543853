// The dynamic program over weights, with one decision bit a cell (Bellman, 1957).
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/knapsack/meter.hpp"
#include "engine/knapsack/multiple_choice.hpp"

namespace brood::knapsack {

// About what a table's time is in proportion to.
inline double cells_of(std::size_t items, std::int64_t capacity) {
  return static_cast<double>(items) * static_cast<double>(capacity);
}

class Table {
 public:
  // The least memory in which `solve` succeeds.
  static double least_bytes(const ItemClasses& classes, Ceiling ceiling);

  // The threads that it would get now.
  static int threads(const ItemClasses& classes, const Meter& meter);

  // Sets the items of `best`. False if time or memory ran out, and those then only fit.
  // A wide table runs on the context's team, when the cores are free.
  bool solve(const ItemClasses& classes, Ceiling ceiling, Meter& meter, Selection& best);

 private:
  static constexpr std::size_t small_bytes = 256 << 10;
  std::unique_ptr<std::byte[]> small_;  // Kept for small tables, which are many.
};

}  // namespace brood::knapsack
