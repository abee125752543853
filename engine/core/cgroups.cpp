#include "engine/core/cgroups.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "engine/core/scan.hpp"
#include "engine/core/text.hpp"

namespace brood {
namespace {

// Empty if there is no such file.
std::string read_small_file(const std::string& path) {
  std::ifstream file(path);
  std::string text;
  std::getline(file, text, '\0');
  return text;
}

bool lists(std::string_view list, std::string_view name) {
  return concat(',', list, ',').find(concat(',', name, ',')) != std::string::npos;
}

// Nothing for "max" and -1, which stand for no limit.
std::optional<std::uint64_t> take_limit(std::string_view& text) {
  const auto number = as_number(take_word(text));
  return number == 0U ? std::nullopt : number;
}

void tighten_cpus(CgroupLimits& limits, std::string_view quota_and_period) {
  const auto quota = take_limit(quota_and_period);
  const auto period = take_limit(quota_and_period);
  if (!quota || !period) return;
  const double cpus = static_cast<double>(*quota) / static_cast<double>(*period);
  limits.cpus = std::min(cpus, limits.cpus.value_or(cpus));
}

void tighten_memory(CgroupLimits& limits, std::string_view text) {
  if (const auto bytes = take_limit(text)) limits.memory = std::min(*bytes, limits.memory.value_or(*bytes));
}

struct Mount {
  std::string_view group;  // The one that it shows at its top.
  std::string_view folder;
};

// Where the hierarchy with these controllers is mounted; under v2 there are none. A folder's name need not
// list its controllers, nor in their order. A line of mountinfo reads (see proc(5)):
//   ID PARENT DEVICE ROOT FOLDER OPTIONS [FIELD...] - TYPE SOURCE SUPER-OPTIONS
std::optional<Mount> find_mount(std::string_view mounts, std::string_view controllers) {
  while (!mounts.empty()) {
    std::string_view line = take_line(mounts);
    std::string_view tail = line.substr(std::min(line.find(" - cgroup"), line.size()));
    take_word(tail);
    const std::string_view type = take_word(tail);
    take_word(tail);
    if (controllers.empty()
            ? type != "cgroup2"
            : type != "cgroup" || !lists(take_word(tail), controllers.substr(0, controllers.find(','))))
      continue;
    for (int field = 0; field < 3; ++field) take_word(line);
    return Mount{take_word(line), take_word(line)};
  }
  return std::nullopt;
}

}  // namespace

// A line of /proc/self/cgroup reads ID:CONTROLLERS:PATH (see cgroups(7)).
CgroupLimits CgroupLimits::read(const std::string& root) {
  CgroupLimits limits;
  const std::string groups = read_small_file(root + "/proc/self/cgroup");
  const std::string mounts = read_small_file(root + "/proc/self/mountinfo");
  for (std::string_view lines = groups; !lines.empty();) {
    std::string_view path = take_line(lines);
    path.remove_prefix(path.find(':') + 1);
    const std::string_view controllers = path.substr(0, path.find(':'));
    path.remove_prefix(std::min(path.size(), controllers.size() + 1));
    const std::optional<Mount> mount = find_mount(mounts, controllers);
    if (!mount) continue;
    // A container may be shown only its own part of the hierarchy.
    if (mount->group != "/") path = path.starts_with(mount->group) ? path.substr(mount->group.size()) : "";
    for (path = path == "/" ? "" : path;; path = path.substr(0, path.rfind('/'))) {
      const auto file = [&](std::string_view name) {
        return read_small_file(concat(root, mount->folder, path, '/', name));
      };
      if (controllers.empty()) {
        tighten_cpus(limits, file("cpu.max"));
        tighten_memory(limits, file("memory.max"));
        tighten_memory(limits, file("memory.high"));  // Past it a process is throttled, almost to a halt.
      }
      if (lists(controllers, "cpu"))
        tighten_cpus(limits, file("cpu.cfs_quota_us") + ' ' + file("cpu.cfs_period_us"));
      if (lists(controllers, "memory")) tighten_memory(limits, file("memory.limit_in_bytes"));
      if (!path.starts_with('/')) break;
    }
  }
  return limits;
}

int default_jobs(const CgroupLimits& limits) {
  cpu_set_t allowed;
  const long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                        : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<int>(std::min(static_cast<double>(cpus), std::ceil(limits.cpus.value_or(HUGE_VAL))));
}

std::uint64_t usable_memory(const CgroupLimits& limits) {
  const std::uint64_t bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return std::min(bytes, limits.memory.value_or(bytes));
}

}  // namespace brood
