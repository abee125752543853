// A whole batch: files in, results out, with progress, checkpoints and shards.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch/any_family.hpp"
#include "batch/output/stats.hpp"

namespace brood::batch {

struct RunOptions {
  std::optional<std::string> output;
  bool resume = false;
  std::string call;                // As Identity::call.
  std::vector<std::string> files;  // Every file that the results depend on.
  std::optional<StatsStyle> stats;
  bool progress_bar = false;
  int shard_format = 2;                                       // The latest that may be written.
  std::function<std::string(std::uint64_t shard)> output_of;  // The name that a shard of this run would have.
  bool counts_array_tasks = false;  // The shard's N comes from the size of a Slurm job array.
  // If given, setting it ends the run early: the records being solved are stopped and written.
  std::atomic<bool>* interrupt = nullptr;
  std::function<void()> on_team_start;  // See Team.
};

inline constexpr int interrupted_status = 130;

// Runs in the caller's TBB arena, and returns the exit status. The family has been prepared with `settings`.
int run_batch(const AnyFamily& family, const Settings& settings, const RunOptions& options);

}  // namespace brood::batch
