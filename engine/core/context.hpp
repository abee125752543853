// What the solvers of a run may use, and how the limits on each record are set.
#pragma once

#include <atomic>
#include <optional>

#include "engine/core/limits.hpp"
#include "kernels/kernel.hpp"

namespace brood {

class StatusLine;
class Team;

// The default has no limits. Parallel work runs in the caller's TBB arena.
struct Context {
  Kernel kernel = best_kernel();
  Clock clock = steady_time;
  std::optional<Duration> time_limit;            // For each record.
  const std::atomic<bool>* cancelled = nullptr;  // Once true, every record stops as if its time were up.
  MemoryBudget* memory = nullptr;
  Team* team = nullptr;  // OpenMP threads for one wide table, where the host allows them.
  StatusLine* status = nullptr;

  bool is_cancelled() const { return cancelled != nullptr && cancelled->load(std::memory_order_relaxed); }

  // Call when a record's own solving starts. The context must outlive the limits.
  SearchLimits start() const { return {{clock, time_limit, cancelled}, memory}; }
};

}  // namespace brood
