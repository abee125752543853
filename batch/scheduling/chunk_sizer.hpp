// Chooses how many records make a chunk, from what the last chunks cost.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/core/deadline.hpp"

namespace brood::batch {

class ChunkSizer {
 public:
  // Long enough that 64 workers seldom meet at the scheduler's lock; short enough to end a run evenly.
  static constexpr Duration target = std::chrono::milliseconds(2);
  // A chunk that runs this long holds harder records than expected, and hands back the rest.
  static constexpr Duration overdue = 3 * target;

  // A family that solves `batch_size` records at once leaves lanes idle when it is given fewer, so its chunks
  // may take this many times the target to fill one batch.
  static constexpr double most_stretch = 8;

  explicit ChunkSizer(std::size_t batch_size = 1) : batch_size_(static_cast<double>(batch_size)) {}

  std::uint64_t records() const { return records_; }

  void measure(std::uint64_t records, Duration time) {
    constexpr double kept = 0.75;
    recent_records_ = kept * recent_records_ + static_cast<double>(records);
    recent_time_ = kept * recent_time_ + static_cast<double>(time.count() + 1);
    // A few records may be unlike the rest, so growth is gradual.
    const double most = 8 * std::max(recent_records_, static_cast<double>(records_) / 8);
    const double on_target = target.count() * recent_records_ / recent_time_;
    const double wanted = std::clamp(batch_size_, on_target, most_stretch * on_target);
    records_ = static_cast<std::uint64_t>(std::clamp(wanted, 1.0, most));
  }

 private:
  double batch_size_;
  std::uint64_t records_ = 1;
  double recent_records_ = 0;
  double recent_time_ = 0;
};

}  // namespace brood::batch
