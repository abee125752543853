// Starts the limits of a record that may come to hold gigabytes, in place of Context::start.
//
// Handing pages back to the system takes time too, and cannot be cut short. So the record's deadline comes
// sooner as its tables grow, by what it will take to free them.
#pragma once

#include <algorithm>

#include "engine/core/context.hpp"

namespace brood {

class Allowance {
 public:
  // Make it when the record's own solving starts. `run` must outlive it. `to_answer` is the time that making
  // the result will take after a stop.
  explicit Allowance(const Context& run, Duration to_answer = {})
      : account_(MemoryBudget::within(run.memory)) {
    if (!run.time_limit) {
      limits_ = run.start();
      return;
    }
    // The peak never falls, so a deadline that has passed stays so.
    clock_ = [this, &run] { return run.clock() + time_to_free(account_.peak()); };
    limits_ = {{clock_, *run.time_limit - to_answer, run.cancelled}, &account_};
  }

  // They last as long as this does.
  const SearchLimits& limits() const { return limits_; }

  // Linux frees about 9 MiB of small pages in a millisecond. The first few milliseconds are not counted.
  static Duration time_to_free(std::size_t bytes) {
    constexpr std::size_t uncounted = 64 << 20, bytes_in_a_nanosecond = 8;
    return Duration((bytes - std::min(bytes, uncounted)) / bytes_in_a_nanosecond);
  }

 private:
  MemoryBudget account_;
  Clock clock_;
  SearchLimits limits_;
};

}  // namespace brood
