// The limits on solving one record, and the guard that holds one thread's work to them.
#pragma once

#include <atomic>
#include <cstddef>

#include "engine/core/deadline.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/memory.hpp"

namespace brood {

// Safe to copy and to use from any thread. The default limits nothing.
struct SearchLimits {
  Deadline deadline = {};
  MemoryBudget* memory = nullptr;
};

// It holds the memory that was last reported to it, until it is destroyed.
class LimitGuard {
 public:
  // Work also stops once `finished` is set.
  explicit LimitGuard(const SearchLimits& limits = {}, const std::atomic<bool>* finished = nullptr)
      : deadline_(limits.deadline), finished_(finished), reservation_(limits.memory) {}

  // Throws Stopped unless the work, which now holds `bytes`, may go on. Half as much again is reserved, as a
  // vector that grows holds both its old and its new storage.
  void check(std::size_t bytes) {
    if ((finished_ != nullptr && finished_->load(std::memory_order_relaxed)) || deadline_.passed() ||
        !reservation_.resize(bytes + bytes / 2))
      throw Stopped();
  }

 private:
  Deadline deadline_;
  const std::atomic<bool>* finished_;
  Reservation reservation_;
};

}  // namespace brood
