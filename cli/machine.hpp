// How much of this machine the process may use.
#pragma once

#include <cstdint>

#include "engine/core/cgroups.hpp"

namespace brood::cli {

// The threads that `ulimit -v` has room for.
int threads_in_address_space();

// Most of what the machine, the cgroup and `ulimit -v` allow. Ranks on one node share the first two evenly.
std::uint64_t default_memory_limit(const CgroupLimits& limits);

}  // namespace brood::cli
