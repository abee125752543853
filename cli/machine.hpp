// How much of this machine the process may use.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace brood::cli {

// The tightest limits of the process's control groups and their ancestors, under cgroup v1 or v2.
struct CgroupLimits {
  std::optional<double> cpus;
  std::optional<std::uint64_t> memory;

  // `root` stands before /proc and /sys; tests give a folder of their own.
  static CgroupLimits read(const std::string& root = "");
};

// The CPUs that affinity and the cgroup's quota allow.
int default_jobs(const CgroupLimits& limits);

// The threads that `ulimit -v` has room for.
int threads_in_address_space();

// Most of what the machine, the cgroup and `ulimit -v` allow. Ranks on one node share the first two evenly.
std::uint64_t default_memory_limit(const CgroupLimits& limits);

}  // namespace brood::cli
