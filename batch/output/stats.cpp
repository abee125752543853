#include "batch/output/stats.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace brood::batch {
namespace {

constexpr std::array<std::string_view, static_cast<int>(Stage::end)> stage_names = {
    "schedule", "claim", "frame", "write", "read", "index", "parse", "solve", "format"};

double seconds(Duration time) { return std::chrono::duration<double>(time).count(); }
double seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

// getrusage's figure may be the parent's, from before exec.
double peak_mib() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kib = 0;
  status >> kib;
  return kib / 1024;
}

}  // namespace

std::string Stats::report(StatsStyle style) const {
  double cpu = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage = {};
    getrusage(who, &usage);
    cpu += seconds(usage.ru_utime) + seconds(usage.ru_stime);
  }
  const double idle = std::max(0.0, threads * seconds(wall) - cpu);
  double serial = 0;
  double staged = 1e-9;
  for (int stage = 0; stage < static_cast<int>(Stage::end); ++stage) {
    staged += seconds(profile.time[stage]);
    if (stage < static_cast<int>(Stage::serial_end)) serial += seconds(profile.time[stage]);
  }

  Text out;
  if (style == StatsStyle::json) {
    out << R"({"records":)" << tally.records() << R"(,"statuses":{)";
    for (std::size_t status = 0; status < status_names.size(); ++status) {
      out << (status == 0 ? "\"" : ",\"") << status_names[status] << "\":" << tally.by_status[status];
    }
    out << R"(},"work":)" << profile.work << R"(,"work_unit":")" << work_unit << R"(","wall_seconds":)"
        << Fixed{seconds(wall), 6} << R"(,"cpu_seconds":)" << Fixed{cpu, 6} << R"(,"idle_seconds":)"
        << Fixed{idle, 6} << R"(,"stage_seconds":{)";
    for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
      out << (stage == 0 ? "\"" : ",\"") << stage_names[stage]
          << "\":" << Fixed{seconds(profile.time[stage]), 6};
    }
    out << R"(},"serial_share":)" << Fixed{serial / staged, 6} << R"(,"peak_memory_mib":)"
        << Fixed{peak_mib(), 1} << R"(,"kernel":")" << name_of(kernel) << R"(","threads":)" << threads
        << "}\n";
    return std::string(out.view());
  }

  out << "records       " << tally.records();
  for (std::size_t status = 0; status < status_names.size(); ++status) {
    if (tally.by_status[status] != 0) out << ", " << tally.by_status[status] << ' ' << status_names[status];
  }
  out << "\nwork          " << profile.work << ' ' << work_unit;
  out << "\ntime          " << Fixed{seconds(wall), 4} << " s wall, " << Fixed{cpu, 4} << " s CPU, "
      << Fixed{idle, 4} << " s idle";
  for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
    out << (stage == 0                                             ? "\nserial ms     "
            : stage == static_cast<std::size_t>(Stage::serial_end) ? "\nparallel ms   "
                                                                   : ", ")
        << stage_names[stage] << ' ' << Fixed{1000 * seconds(profile.time[stage]), 2};
  }
  out << "\nserial share  " << Fixed{100 * serial / staged, 2} << "%\npeak memory   " << Fixed{peak_mib(), 1}
      << " MiB\nkernel        " << name_of(kernel) << "\nthreads       " << threads << '\n';
  return std::string(out.view());
}

}  // namespace brood::batch
