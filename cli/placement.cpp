#include "cli/placement.hpp"

#include <algorithm>

#include "engine/core/scan.hpp"

namespace brood::cli {
namespace {

// The numbers of the folder's entries that are named PREFIX and a number. None if there is no such folder.
std::vector<int> numbered_entries(const std::filesystem::path& folder, std::string_view prefix) {
  std::vector<int> numbers;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with(prefix)) continue;
    if (const auto number = as_number<std::uint16_t>(name.substr(prefix.size()))) numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

Placement::Placement(const cpu_set_t& allowed, int first_cpu, const std::filesystem::path& nodes) {
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) cpus_.push_back(cpu);
  }
  std::ranges::rotate(cpus_, std::ranges::find(cpus_, first_cpu));
  if (const std::vector<int> numbers = numbered_entries(nodes, "node"); numbers.size() > 1) {
    for (const int number : numbers) {
      cpu_set_t& node = nodes_.emplace_back();
      for (const int cpu : numbered_entries(nodes / ("node" + std::to_string(number)), "cpu"))
        CPU_SET(cpu, &node);
      CPU_AND(&node, &node, &allowed);
    }
  }
  nodes_.push_back(allowed);  // For a CPU that no node lists.
}

cpu_set_t Placement::cpu_of(int thread) const {
  cpu_set_t one = {};
  CPU_SET(cpus_[thread % cpus_.size()], &one);
  return one;
}

cpu_set_t Placement::node_of(int thread) const {
  const int cpu = cpus_[thread % cpus_.size()];
  return *std::ranges::find_if(nodes_, [&](const cpu_set_t& node) { return CPU_ISSET(cpu, &node); });
}

}  // namespace brood::cli
