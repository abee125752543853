#include "batch/verify.hpp"

#include <algorithm>
#include <optional>

#include "batch/memory_plan.hpp"
#include "batch/pipeline.hpp"
#include "batch/stream.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

// Takes the records in order from a pipeline of one thread, and the rows beside them.
class Verifier final : public Sink {
 public:
  Verifier(const AnyFamily& family, const Settings& settings, const std::string& results)
      : family_(family), settings_(settings), name_(results), lines_(results) {
    next_row();
  }

  void write_part(std::string_view) override {}
  void write(const Output&) override {}
  void note(std::string_view message) override { tell_user(message); }

  void check(const Task& task) {
    for (std::uint64_t index = task.chunk.begin(); index < task.chunk.end(); ++index) check(task, index);
    task.output.end = task.chunk.end();
  }

  int finish() {
    for (; row_; next_row()) fault(concat("the input has no record ", row_index_));
    File::standard_output().write(
        concat("records: ", records_, "\nfaults: ", faults_,
               "\nsolutions that are feasible and have the value stated: ", solutions_,
               "\nbad records, rightly called so: ", bad_records_,
               "\nresults with no solution to check: ", unchecked_,
               "\nnot checked: whether a value is optimal, a bound true, a count complete, or a record "
               "infeasible\n"));
    return faults_ + bad_records_ != 0 ? 1 : 0;
  }

 private:
  void fault(std::string_view what) {
    ++faults_;
    tell_user(concat(name_, ':', std::max<std::uint64_t>(lines_.line_number(), 1), ": ", what, '\n'));
  }

  void next_row() {
    for (std::string_view line; lines_.next(line);) {
      if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
      if (trim(line).empty()) continue;
      try {
        row_ = Json::parse(line);
        row_index_ = (*row_)["index"].integer();
        return;
      } catch (const WrongResult& error) {
        if (solutions_ + unchecked_ + bad_records_ + faults_ == 0 && !trim(line).starts_with('{')) {
          throw FatalError(name_, " is not JSON Lines: solve with --format jsonl");
        }
        fault(error.what());
      }
    }
    row_.reset();
  }

  void check(const Task& task, std::uint64_t index) {
    if (settings_.fail_fast && bad_records_ != 0) return;
    ++records_;
    std::function<Checked(const Json&)> checker;
    std::string problem = task.chunk.problem();
    try {
      if (problem.empty()) checker = family_.checker(task.chunk.record(index), task.context);
    } catch (const BadRecord& error) {
      problem = error.what();
    }
    const auto record = [&] {
      return concat("record ", index, " (", task.chunk.record(index).file, ':', task.chunk.line_of(index),
                    ')');
    };

    bool closed = false;
    for (; row_ && row_index_ <= static_cast<std::int64_t>(index); next_row()) {
      try {
        if (row_index_ < static_cast<std::int64_t>(index) || closed) {
          fault(concat("the result of record ", row_index_, " is repeated or out of order"));
          continue;
        }
        // Under --all a record's solutions come first, and the row with its count is the last.
        closed = !settings_.all_solutions || row_->has("count") || row_->has("message");
        check_row(*row_, checker, problem, settings_.all_solutions && closed);
      } catch (const WrongResult& error) {
        fault(concat(record(), ": ", error.what()));
      }
    }
    if (!closed && settings_.keep.everything()) fault(record() + " has no result");
  }

  void check_row(const Json& row, const std::function<Checked(const Json&)>& checker,
                 const std::string& problem, bool only_counts) {
    const std::string& status = row["status"].text();
    if (std::ranges::find(status_names, status) == status_names.end())
      throw WrongResult("no such status: ", excerpt(status));
    // Where doing nothing is a solution, as in robots and swarm, the checker demands a bound of any result
    // that is not optimal. So those families can never pass as infeasible.
    if (status == name_of(Status::infeasible) && row.has("bound"))
      throw WrongResult("it is called infeasible, but has a bound on its value");
    if (status == name_of(Status::error)) {
      if (checker) checker(row);
      ++bad_records_;
    } else if (!checker) {
      throw WrongResult("it has a result, but is bad: ", problem);
    } else if (only_counts || (status == name_of(Status::limit) && row.has("message"))) {
      ++unchecked_;
    } else {
      ++(checker(row) == Checked::solution ? solutions_ : unchecked_);
    }
  }

  const AnyFamily& family_;
  const Settings& settings_;
  std::string name_;
  LineReader lines_;
  std::optional<Json> row_;
  std::int64_t row_index_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t solutions_ = 0;
  std::uint64_t unchecked_ = 0;
  std::uint64_t bad_records_ = 0;
  std::uint64_t faults_ = 0;
};

}  // namespace

int verify(const AnyFamily& family, const Settings& settings, const std::string& results) {
  const MemoryPlan memory(settings.memory_limit, 1);
  std::atomic<bool> cancelled = false;
  Source source(settings.call.files, default_block_size, memory.longest_record, cancelled);
  Framer framer(family, source.names(), settings.kernel, memory.longest_record);
  Verifier verifier(family, settings, results);
  Context context;
  context.kernel = settings.kernel;
  Pipeline::Plan plan;
  plan.window_bytes = memory.window;
  Pipeline(
      plan, source, framer, [&](const Task& task) { verifier.check(task); }, verifier, context, cancelled)
      .run();
  return verifier.finish();
}

}  // namespace brood::batch
