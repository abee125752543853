#include "cli/machine.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "cli/cluster.hpp"

namespace brood::cli {

int threads_in_address_space() {
  // Each has a stack, and the allocator maps it a segment of 32 MiB at a time.
  constexpr rlim_t thread_bytes = 128 << 20;
  rlimit address_space = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return static_cast<int>(std::clamp<rlim_t>(address_space.rlim_cur / thread_bytes, 1, 1 << 20));
}

std::uint64_t default_memory_limit(const CgroupLimits& limits) {
  std::uint64_t bytes = usable_memory(limits) / ranks_on_this_node();
  if (rlimit address_space = {}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    bytes = std::min<std::uint64_t>(bytes, address_space.rlim_cur);
  }
  return bytes / 10 * 8;
}

}  // namespace brood::cli
