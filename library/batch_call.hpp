// What every call of the library does: applies the limits, and shares the instances among the arena's
// threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <brood/common.hpp>
#include <limits>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/errors.hpp"
#include "engine/core/pool.hpp"
#include "engine/search/branches.hpp"

namespace brood::library {

inline void expect_within(std::int64_t number, std::int64_t least, std::int64_t most, std::string_view what) {
  if (number < least || number > most)
    throw BadRecord(nullptr, what, " must be from ", least, " to ", most, ", not ", number);
}

inline void expect_count(std::uint64_t count) {
  if (count == 0) throw BadRecord(nullptr, "the count must be 1 or more");
}

// Runs `read`, and returns whether it found the instance valid; if not, says so in the result.
template <class Result, class Read>
bool accepts(Result& result, const Read& read) {
  try {
    read();
    return true;
  } catch (const BadRecord& error) {
    result.status = Status::error;
    result.message = error.what();
    return false;
  }
}

// Calls solve(instances, results, workspace, context) on slices of up to `most_at_once`. A slice that comes
// up after a request to stop keeps its results as they start out: Status::limit.
template <class Result, class Workspace, class Instance, class Solve>
std::vector<Result> solve_batch(std::span<const Instance> instances, std::size_t most_at_once,
                                const Limits& limits, const Solve& solve) {
  std::atomic<bool> cancelled = false;
  const std::stop_callback on_stop(limits.stop, [&] { cancelled = true; });
  MemoryBudget memory(limits.memory.value_or(std::numeric_limits<std::size_t>::max()));
  Context context;
  context.cancelled = &cancelled;
  if (limits.memory) context.memory = &memory;
  // Added to the present time, a longer one could overflow.
  if (limits.time) context.time_limit = std::min<Duration>(*limits.time, std::chrono::years(100));

  // Several slices for each thread even out the load.
  const std::size_t size =
      std::clamp<std::size_t>(instances.size() / 16 / search::thread_count(), 1, most_at_once);
  std::vector<Result> results(instances.size());
  Pool<Workspace> workspaces;
  search::for_each_index((instances.size() + size - 1) / size, [&](std::size_t slice) {
    const std::size_t first = slice * size, count = std::min(size, instances.size() - first);
    if (!cancelled)
      solve(instances.subspan(first, count), std::span(results).subspan(first, count), *workspaces.lease(),
            context);
  });
  return results;
}

struct NoWorkspace {};

// Calls solve(instance, result, workspace, context) for each instance. It may throw BadRecord.
template <class Result, class Workspace = NoWorkspace, class Instance, class Solve>
std::vector<Result> solve_each(std::span<const Instance> instances, const Limits& limits,
                               const Solve& solve) {
  const auto solve_slice = [&](std::span<const Instance> slice, std::span<Result> results,
                               Workspace& workspace, const Context& context) {
    accepts(results[0], [&] { solve(slice[0], results[0], workspace, context); });
  };
  return solve_batch<Result, Workspace>(instances, 1, limits, solve_slice);
}

// For a solver whose vector lanes hold different instances. `check(instance)` returns it in the engine's
// form, or throws BadRecord. `solve(checked, found, workspace, context)` takes all the valid ones of a slice,
// and `convert(checked, found, result)` then fills in each result.
template <class Result, class Found, class Workspace, class Instance, class Check, class Solve, class Convert>
std::vector<Result> solve_in_lanes(std::span<const Instance> instances, std::size_t most_at_once,
                                   const Limits& limits, const Check& check, const Solve& solve,
                                   const Convert& convert) {
  const auto solve_slice = [&](std::span<const Instance> slice, std::span<Result> results,
                               Workspace& workspace, const Context& context) {
    std::vector<decltype(check(slice[0]))> valid;
    std::vector<Result*> waiting;
    for (std::size_t place = 0; place < slice.size(); ++place) {
      if (accepts(results[place], [&] { valid.push_back(check(slice[place])); }))
        waiting.push_back(&results[place]);
    }
    std::vector<Found> found(valid.size());
    solve(valid, found, workspace, context);
    for (std::size_t place = 0; place < valid.size(); ++place)
      convert(valid[place], found[place], *waiting[place]);
  };
  return solve_batch<Result, Workspace>(instances, most_at_once, limits, solve_slice);
}

}  // namespace brood::library
