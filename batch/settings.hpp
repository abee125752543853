// How a batch is to be run, whatever its family.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "batch/stored/shard.hpp"
#include "engine/core/context.hpp"
#include "engine/core/status.hpp"
#include "engine/families/common/family.hpp"

namespace brood::batch {

// Which records are printed. With nothing named, all are.
class Keep {
 public:
  void add(Status status) { statuses_ |= 1U << static_cast<int>(status); }
  void add_unique() { unique_ = true; }
  void add_multiple() { multiple_ = true; }

  bool everything() const { return statuses_ == 0 && !needs_count(); }
  bool needs_count() const { return unique_ || multiple_; }

  // A count that a limit stopped may show that there are several solutions, but never that there is only one.
  bool admits(Status status, std::uint64_t count = 0) const {
    return everything() || (statuses_ >> static_cast<int>(status) & 1U) != 0 ||
           (unique_ && status == Status::solved && count == 1) || (multiple_ && count > 1);
  }

 private:
  unsigned statuses_ = 0;
  bool unique_ = false;
  bool multiple_ = false;
};

struct Settings {
  Call call;
  bool echo = false;
  Keep keep;
  bool all_solutions = false;
  bool fail_fast = false;
  std::optional<Shard> shard;

  Kernel kernel = best_kernel();
  std::optional<Duration> time_limit;
  std::uint64_t memory_limit = std::uint64_t{1} << 40;
  std::uint64_t chunk_bytes = 0;  // 0 sizes chunks by their measured cost.
};

}  // namespace brood::batch
