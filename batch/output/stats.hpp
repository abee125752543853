// The report of --stats.
#pragma once

#include <string>
#include <string_view>

#include "batch/output/output.hpp"
#include "kernels/kernel.hpp"

namespace brood::batch {

enum class StatsStyle { text, json };

struct Stats {
  Tally tally;
  Profile profile;
  std::string_view work_unit;
  Duration wall;
  Kernel kernel;
  int threads;

  // Adds the process's CPU time and peak memory as they stand now.
  std::string report(StatsStyle style) const;
};

}  // namespace brood::batch
