// The limits of one record that may come to hold gigabytes.
//
// Handing pages back to the system takes time too, and cannot be cut short. So the record's deadline comes
// sooner as its tables grow, by what it will take to free them.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/core/context.hpp"

namespace brood {

class Allowance {
 public:
  // Make it when the record's own solving starts. `run` must outlive it. `to_answer` is the time that making
  // the result will take after a stop.
  explicit Allowance(const Context& run, Duration to_answer = {})
      : run_(run), account_(MemoryBudget::within(run.memory)) {
    if (run.time_limit) {
      own_ = run;
      own_->memory = &account_;
      // The peak never falls, so a deadline that has passed stays so.
      own_->clock = [this] { return run_.clock() + to_answer_ + time_to_free(account_.peak()); };
    }
    deadline_ = context().start();
    to_answer_ = to_answer;  // Only now, or it would move the start too.
  }

  // Reserve from this context's budget.
  const Context& context() const { return own_ ? *own_ : run_; }
  const Deadline& deadline() const { return deadline_; }

  // Linux frees about 9 MiB of small pages in a millisecond. The first few milliseconds are not counted.
  static Duration time_to_free(std::size_t bytes) {
    constexpr std::size_t uncounted = 64 << 20, bytes_in_a_nanosecond = 8;
    return Duration((bytes - std::min(bytes, uncounted)) / bytes_in_a_nanosecond);
  }

 private:
  const Context& run_;
  Duration to_answer_{};
  MemoryBudget account_;
  std::optional<Context> own_;
  Deadline deadline_;
};

}  // namespace brood
