// Parses, solves and formats the records of one chunk, for a family whose type is known.
#pragma once

#include <new>
#include <optional>
#include <vector>

#include "batch/any_family.hpp"

namespace brood::batch {

// What a worker reuses from chunk to chunk.
template <Family F>
struct Scratch {
  std::vector<typename F::Instance> instances;
  std::vector<typename F::Result> results;
  std::vector<std::uint64_t> indices;  // Of the records that the instances came from.
  typename F::Workspace workspace;
};

template <Family F>
class ChunkSolver {
 public:
  ChunkSolver(const F& family, const Settings& settings, const Layout& layout, const Task& task,
              Scratch<F>& scratch)
      : family_(family),
        settings_(settings),
        task_(task),
        scratch_(scratch),
        rows_(settings, layout, task.chunk, task.output, task.strips),
        fold_(family.fold().kind) {}

  void run() {
    Output& output = task_.output;
    const std::size_t batch_size = settings_.all_solutions ? 1 : F::batch_size;
    const Shard shard = task_.strips != nullptr ? Shard() : settings_.shard.value_or(Shard());
    std::uint64_t next = shard.next_from(task_.chunk.begin());
    while (next < task_.chunk.end()) {
      // A batch ends at a bad record, which so keeps its place.
      std::optional<Failure> failure;
      scratch_.indices.clear();
      for (; next < task_.chunk.end() && scratch_.indices.size() < batch_size && !failure;
           next = shard.next_from(next + 1)) {
        failure = parse(next);
      }
      task_.stopwatch.lap(Stage::parse);
      if constexpr (F::batch_size == 1) {
        if (!failure) failure = attempt(scratch_.indices[0], [&] { solve_and_write(); });
      } else {
        if (!scratch_.indices.empty()) solve_and_write();
      }
      if (failure) rows_.write_failure(failure->index, failure->status, failure->cause, prints_records());
      task_.stopwatch.lap(Stage::format);
      if (output.tally.stopped_at != Tally::never || output.results.size() > Task::most_bytes ||
          steady_time() > task_.hand_back_at || task_.context.is_cancelled()) {
        break;
      }
    }
    rows_.finish();
    output.end = std::min(next, task_.chunk.end());
    // The budget counts a large instance only while it is read and solved.
    if (has_large_) {
      scratch_.instances.clear();
      scratch_.results.clear();
    }
  }

 private:
  struct Failure {
    std::uint64_t index;
    Status status;
    BadRecord cause;
  };

  template <class Step>
  std::optional<Failure> attempt(std::uint64_t index, const Step& step) const {
    try {
      step();
      return std::nullopt;
    } catch (const BadRecord& cause) {
      return Failure{index, Status::error, cause};
    } catch (const std::bad_alloc&) {
      return Failure{index, Status::limit, BadRecord(nullptr, "the record does not fit in memory")};
    }
  }

  bool prints_records() const { return fold_ == Fold::Kind::none; }

  std::optional<Failure> parse(std::uint64_t index) {
    const Chunk& chunk = task_.chunk;
    if (!chunk.problem().empty())
      return Failure{index, chunk.problem_status(), BadRecord(nullptr, chunk.problem())};
    return attempt(index, [&] { add_instance(index); });
  }

  void add_instance(std::uint64_t index) {
    const std::size_t slot = scratch_.indices.size();
    if (slot == scratch_.instances.size()) {
      scratch_.instances.emplace_back();
      scratch_.results.emplace_back();
    }
    const Record record = task_.chunk.record(index);
    has_large_ |= record.text.size() > 256 << 10;
    family_.parse(record, scratch_.instances[slot], task_.context);
    scratch_.indices.push_back(index);
  }

  void solve_and_write() {
    if constexpr (Enumerable<F>) {
      if (settings_.all_solutions) return write_all_solutions();
    }
    const std::size_t count = scratch_.indices.size();
    task_.stopwatch.profile.work +=
        family_.solve({scratch_.instances.data(), count}, {scratch_.results.data(), count},
                      scratch_.workspace, task_.context);
    task_.stopwatch.lap(Stage::solve);
    for (std::size_t slot = 0; slot < count; ++slot) {
      write(scratch_.indices[slot], scratch_.instances[slot], scratch_.results[slot]);
    }
  }

  void write(std::uint64_t index, const typename F::Instance& instance, const typename F::Result& result) {
    Tally& tally = task_.output.tally;
    ++tally[result.status];
    for (const std::string& remark : family_.remarks(instance, result)) rows_.write_remark(index, remark);
    if (fold_ == Fold::Kind::sum) tally.sum += family_.term(instance, result);
    if (fold_ == Fold::Kind::product) tally.product *= family_.term(instance, result);
    std::uint64_t count = 0;
    if constexpr (Enumerable<F>) count = result.count;
    if (!prints_records() || !settings_.keep.admits(result.status, count)) return;
    rows_.open(index, result.status, family_.label(instance));
    if (rows_.as_text()) {
      family_.write(instance, result, rows_.text());
      if (result.status == Status::limit) rows_.note_bound(index, family_.bound(instance, result));
    } else {
      family_.write(instance, result, rows_.fields());
      if (settings_.call.count_limit != 0) rows_.fields().number("count", count);
    }
    rows_.close(index);
  }

  void write_all_solutions() {
    const std::uint64_t index = scratch_.indices[0];
    const typename F::Instance& instance = scratch_.instances[0];
    typename F::Result& result = scratch_.results[0];
    task_.stopwatch.profile.work += family_.enumerate(
        instance, result, scratch_.workspace, task_.context, [&](const typename F::Result& solution) {
          rows_.open(index, Status::solved, family_.label(instance));
          if (rows_.as_text()) {
            family_.write_solution(instance, solution, rows_.text());
          } else {
            family_.write(instance, solution, rows_.fields());
          }
          rows_.close(index);
          if (task_.output.results.size() > Task::most_bytes) task_.spill();
        });
    task_.stopwatch.lap(Stage::solve);
    ++task_.output.tally[result.status];
    rows_.write_count(index, result.status, result.count, family_.label(instance));
  }

  const F& family_;
  const Settings& settings_;
  const Task& task_;
  Scratch<F>& scratch_;
  Rows rows_;
  Fold::Kind fold_;
  bool has_large_ = false;
};

}  // namespace brood::batch
