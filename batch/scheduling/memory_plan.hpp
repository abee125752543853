// Divides the run's memory limit among its users.
#pragma once

#include <algorithm>
#include <cstdint>

#include "batch/input/source.hpp"

namespace brood::batch {

struct MemoryPlan {
  static constexpr std::uint64_t smallest_limit = 32 << 20;

  // A thread's blocks, stack, workspace and allocator pages.
  static constexpr std::uint64_t thread_bytes = 3 << 20;
  // Of those, what its tables may take without asking the budget.
  static constexpr std::size_t thread_table_bytes = 256 << 10;

  // Threads may take a third of the memory.
  static int most_threads(std::uint64_t limit) {
    return static_cast<int>(std::clamp<std::uint64_t>(limit / 3 / thread_bytes, 1, 1 << 20));
  }

  MemoryPlan(std::uint64_t limit, int threads)
      : window(std::min<std::uint64_t>(limit / 32, std::uint64_t{1 << 20} * threads)),
        longest_record(std::min<std::uint64_t>(limit / 8, largest_record)) {
    // A long record is held twice while its fragments are joined, which is before its tables exist.
    constexpr std::uint64_t program_bytes = 7 << 20;
    const std::uint64_t fixed = program_bytes + thread_bytes * threads + window + longest_record;
    // A quarter is left for what the allocator has been given back, but not yet returned.
    tables = (limit - std::min(limit, fixed)) / 4 * 3;
  }

  std::uint64_t window;  // Outputs that wait. Threads fill it by turns, and each keeps its pages a while.
  std::uint64_t longest_record;  // Its text; and twice that for an archive's window.
  std::uint64_t tables;          // The solvers' budget.
};

}  // namespace brood::batch
