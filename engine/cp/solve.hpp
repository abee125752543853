// Solves what an encoder builds, on the threads of the caller's TBB arena. On one thread the search is the
// same on every run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/limits.hpp"
#include "engine/cp/encoder.hpp"
#include "engine/cp/goal.hpp"
#include "engine/cp/parameters.hpp"
#include "kernels/kernel.hpp"

namespace brood::cp {

// Each worker builds the problem in a solver of its own, perhaps while others do. Every call must build the
// same.
using Build = std::function<Goal(Encoder&)>;

// Announces a solution, and returns whether to go on. No two run at once, and when optimising, each that runs
// is for a better solution than the last.
using Publish = std::function<bool()>;

// Does the slow part of reporting a solution, such as checking and formatting it, on the thread that found it
// and perhaps while others do the same. The solution outlives what this returns, which may never be called.
using Report = std::function<Publish(const Solution&)>;

struct Progress {
  std::optional<Value> objective;
  std::optional<Value> bound;

  // The distance between the two, as a share of the objective.
  std::optional<double> gap() const {
    if (!objective || !bound) return std::nullopt;
    return static_cast<double>(magnitude(Wide{*objective} - *bound)) /
           static_cast<double>(std::max<Wide>(magnitude(*objective), 1));
  }
};

struct Settings {
  bool enumerate = false;  // Every solution, not just one. Only for a goal without an objective.
  bool free_search = false;
  std::uint64_t seed = 0;
  SearchLimits limits = {};
  Parameters parameters = {};
  Kernel kernel = best_kernel();
  // The search stops, incomplete, once the bound is within this share of the best objective.
  double gap = 0;
  // Called when the best objective or its bound has changed; never by two threads at once.
  std::function<void(const Progress&)> on_progress = nullptr;
  // For a search inside another: it keeps to the caller's thread, and stops after about this much work.
  std::uint64_t work_limit = UINT64_MAX;

  bool is_nested() const { return work_limit != UINT64_MAX; }
};

struct SubsolverStatistics {
  std::string_view name;
  std::uint64_t work = 0;
  std::uint64_t gains = 0;  // The turns in which it gained.
};

struct Statistics {
  std::uint64_t nodes = 0;
  std::uint64_t failures = 0;
  std::uint64_t restarts = 0;
  std::uint64_t nogoods = 0;
  std::uint64_t propagations = 0;
  std::uint64_t variables = 0;
  std::uint64_t propagators = 0;
  std::uint64_t work = 0;
  std::vector<SubsolverStatistics> subsolvers;

  void add(const Statistics& worker) {
    nodes += worker.nodes;
    failures += worker.failures;
    restarts += worker.restarts;
    nogoods += worker.nogoods;
    propagations += worker.propagations;
    work += worker.work;
    variables = worker.variables;
    propagators = worker.propagators;
    subsolvers.resize(std::max(subsolvers.size(), worker.subsolvers.size()));
    for (std::size_t i = 0; i < worker.subsolvers.size(); ++i) {
      const auto& [name, spent, gains] = worker.subsolvers[i];
      subsolvers[i] = {name, subsolvers[i].work + spent, subsolvers[i].gains + gains};
    }
  }
};

struct Verdict {
  bool complete = false;       // There is no solution beyond, or better than, those reported.
  bool within_gap = false;     // It stopped at the gap of its settings.
  bool overflowed = false;     // The search ended, but only because values have 64 bits: it is not complete.
  std::optional<Value> bound;  // No solution has a lower objective.
  Statistics statistics;
};

Verdict solve(const Build& build, const Settings& settings, const Report& report);

}  // namespace brood::cp
