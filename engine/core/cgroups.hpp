// The CPUs and the memory that the machine and the process's control groups offer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace brood {

// The tightest limits of the process's control groups and their ancestors, under cgroup v1 or v2.
struct CgroupLimits {
  std::optional<double> cpus;
  std::optional<std::uint64_t> memory;

  // `root` stands before /proc and /sys; tests give a folder of their own.
  static CgroupLimits read(const std::string& root = "");
};

// The CPUs that affinity and the cgroup's quota allow.
int default_jobs(const CgroupLimits& limits);

// The machine's memory, or the cgroup's limit if that is less.
std::uint64_t usable_memory(const CgroupLimits& limits);

}  // namespace brood
