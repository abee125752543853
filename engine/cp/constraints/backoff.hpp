// Runs a costly rule less often the longer it has pruned nothing. Only for rules that others make redundant.
#pragma once

#include <algorithm>

#include "engine/cp/trail.hpp"

namespace brood::cp {

class Backoff {
 public:
  // It skips one more call for each `patience` runs in vain.
  explicit Backoff(int patience = 16) : patience_(patience) {}

  // Calls `rule` or skips it. False on a conflict.
  template <class Rule>
  bool run(const Trail& trail, const Rule& rule) {
    if (trail.level() > 0 && skips_-- > 0) return true;
    const std::size_t events = trail.events().size();
    const bool consistent = rule();
    idle_runs_ =
        consistent && trail.events().size() == events ? std::min(idle_runs_ + 1, most_idle) : idle_runs_ / 2;
    skips_ = idle_runs_ / patience_;
    return consistent;
  }

 private:
  static constexpr int most_idle = 2048;

  int patience_;
  int idle_runs_ = 0;
  int skips_ = 0;
};

}  // namespace brood::cp
