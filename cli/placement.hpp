// Which CPUs each thread of a run may stand on.
#pragma once

#include <sched.h>

#include <filesystem>
#include <vector>

namespace brood::cli {

class Placement {
 public:
  // Thread 0 stands on `first_cpu`, if that is allowed. `nodes` is the kernel's folder of NUMA nodes.
  Placement(const cpu_set_t& allowed, int first_cpu,
            const std::filesystem::path& nodes = "/sys/devices/system/node");

  cpu_set_t cpu_of(int thread) const;
  // The allowed CPUs of that CPU's NUMA node.
  cpu_set_t node_of(int thread) const;

 private:
  std::vector<int> cpus_;
  std::vector<cpu_set_t> nodes_;
};

}  // namespace brood::cli
