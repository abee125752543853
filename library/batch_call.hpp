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
#include "library/batches.hpp"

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

// The public limits, in the engine's form.
class CallLimits {
 public:
  explicit CallLimits(const Limits& limits)
      : on_stop_(limits.stop, [this] { cancelled_ = true; }),
        memory_(limits.memory.value_or(std::numeric_limits<std::size_t>::max())) {
    context_.cancelled = &cancelled_;
    if (limits.memory) context_.memory = &memory_;
    // Added to the present time, a longer one could overflow.
    if (limits.time) context_.time_limit = std::min<Duration>(*limits.time, std::chrono::years(100));
  }

  const Context& context() const { return context_; }

 private:
  std::atomic<bool> cancelled_ = false;
  std::stop_callback<std::function<void()>> on_stop_;
  MemoryBudget memory_;
  Context context_;
};

// Calls solve(instances, results, workspace, context) on slices of up to `most_at_once`.
template <class Workspace, class Instance, class Result, class Solve>
void solve_batch(const Batch<Instance, Result>& batch, std::size_t most_at_once, const Limits& limits,
                 const Solve& solve) {
  struct Scratch {
    Workspace workspace;
    std::vector<Instance> instances;
    std::vector<Result> results;
  };
  const CallLimits call(limits);
  // Several slices for each thread even out the load.
  const std::size_t size = std::clamp<std::size_t>(batch.size / 16 / search::thread_count(), 1, most_at_once);
  Pool<Scratch> pool;
  search::for_each_index((batch.size + size - 1) / size, [&](std::size_t slice) {
    if (call.context().is_cancelled()) return;
    const std::size_t first = slice * size, count = std::min(size, batch.size - first);
    const auto scratch = pool.lease();
    scratch->results.clear();
    scratch->results.resize(count);
    solve(batch.read(first, count, scratch->instances), std::span(scratch->results), scratch->workspace,
          call.context());
    batch.write(first, scratch->results);
  });
}

struct NoWorkspace {};

// Calls solve(instance, result, workspace, context) for each instance. It may throw BadRecord.
template <class Workspace = NoWorkspace, class Instance, class Result, class Solve>
void solve_each(const Batch<Instance, Result>& batch, const Limits& limits, const Solve& solve) {
  const auto solve_slice = [&](std::span<const Instance> slice, std::span<Result> results,
                               Workspace& workspace, const Context& context) {
    accepts(results[0], [&] { solve(slice[0], results[0], workspace, context); });
  };
  solve_batch<Workspace>(batch, 1, limits, solve_slice);
}

// For a solver whose vector lanes hold different instances. `check(instance)` returns it in the engine's
// form, or throws BadRecord. `solve(checked, found, workspace, context)` takes all the valid ones of a slice,
// and `convert(checked, found, result)` then fills in each result.
template <class Found, class Workspace, class Instance, class Result, class Check, class Solve, class Convert>
void solve_in_lanes(const Batch<Instance, Result>& batch, std::size_t most_at_once, const Limits& limits,
                    const Check& check, const Solve& solve, const Convert& convert) {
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
  solve_batch<Workspace>(batch, most_at_once, limits, solve_slice);
}

}  // namespace brood::library
