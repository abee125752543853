#include "batch/verify.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "batch/input/result_rows.hpp"
#include "batch/scheduling/scan.hpp"
#include "batch/stored/hash.hpp"
#include "engine/core/scan.hpp"

namespace brood::batch {
namespace {

// Takes the records in order, and the rows beside them.
class Verifier {
 public:
  Verifier(const AnyFamily& family, const Settings& settings, const std::string& results)
      : family_(family), settings_(settings), name_(results), lines_(results) {
    next_row();
  }

  void check(const Task& task) {
    for (std::uint64_t index = task.chunk.begin(); index < task.chunk.end(); ++index) check(task, index);
  }

  int finish() {
    for (; row_; next_row()) fault(concat("the input has no record ", row_->index));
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
    for (row_ = lines_.next(); row_ != nullptr && !row_->json; row_ = lines_.next()) {
      if (solutions_ + unchecked_ + bad_records_ + faults_ == 0 && !trim(row_->text).starts_with('{'))
        throw FatalError(name_, " is not JSON Lines: solve with --format jsonl");
      fault(row_->fault);
    }
  }

  // Runs the family's check on all threads, for the rows ahead that belong to this chunk. A row that does not
  // simply pass is checked again in its turn, which keeps the faults in order.
  void try_ahead(const Task& task) {
    const std::span<ResultRow> ahead = lines_.ahead();
    const auto end = std::ranges::find_if_not(ahead, [&](const ResultRow& row) {
      return row.json && std::cmp_greater_equal(row.index, task.chunk.begin()) &&
             std::cmp_less(row.index, task.chunk.end());
    });
    for_each_row({ahead.begin(), end}, [&](ResultRow& row) {
      row.tried = true;
      try {
        row.passed = family_.checker(task.chunk.record(row.index), task.context).check(*row.json);
      } catch (const std::exception&) {
        row.passed.reset();
      }
    });
  }

  Checker checker_of(const Task& task, std::uint64_t index) {
    if (row_ != nullptr && std::cmp_equal(row_->index, index) && !settings_.all_solutions) {
      if (!row_->tried) try_ahead(task);
      if (row_->passed) return {[passed = *row_->passed](const Json& /*row*/) { return passed; }, nullptr};
    }
    return family_.checker(task.chunk.record(index), task.context);
  }

  void check(const Task& task, std::uint64_t index) {
    if (settings_.fail_fast && bad_records_ != 0) return;
    ++records_;
    Checker checker;
    std::string problem = task.chunk.problem();
    bool fits_memory = task.chunk.problem_status() != Status::limit;
    try {
      if (problem.empty()) checker = checker_of(task, index);
    } catch (const BadRecord& error) {
      problem = error.what();
    } catch (const std::bad_alloc&) {
      problem = "it does not fit in memory";
      fits_memory = false;
    }
    const auto record = [&] {
      return concat("record ", index, " (", task.chunk.record(index).file, ':', task.chunk.line_of(index),
                    ')');
    };

    listed_.clear();
    rows_listed_ = 0;
    bool closed = false;
    for (; row_ && row_->index <= static_cast<std::int64_t>(index); next_row()) {
      try {
        if (row_->index < static_cast<std::int64_t>(index) || closed) {
          fault(concat("the result of record ", row_->index, " is repeated or out of order"));
          continue;
        }
        // Under --all a record's solutions come first, and the row with its count is the last.
        closed = !settings_.all_solutions || row_->json->has("count") || row_->json->has("message");
        check_row(*row_->json, checker, problem, fits_memory, closed);
      } catch (const WrongResult& error) {
        fault(concat(record(), ": ", error.what()));
      }
    }
    if (!closed && settings_.keep.everything()) fault(record() + " has no result");
  }

  // `problem` says why a record has no checker. `closes` is true for the record's last row.
  void check_row(const Json& row, const Checker& checker, const std::string& problem, bool fits_memory,
                 bool closes) {
    const std::string& status = row["status"].text();
    if (std::ranges::find(status_names, status) == status_names.end())
      throw WrongResult("no such status: ", excerpt(status));
    if (status == name_of(Status::infeasible) && !family_.can_be_infeasible())
      throw WrongResult("it is called infeasible, but doing nothing is a solution");
    if (status == name_of(Status::infeasible) && row.has("bound"))
      throw WrongResult("it is called infeasible, but has a bound on its value");
    if (status == name_of(Status::error)) {
      if (checker.check) checker.check(row);
      ++bad_records_;
    } else if (status == name_of(Status::limit) && row.has("message") && (checker.check || !fits_memory)) {
      ++unchecked_;
    } else if (!checker.check) {
      throw WrongResult(fits_memory ? "it has a result, but is bad: " : "it cannot be checked: ", problem);
    } else if (!closes) {
      check_listed(row, checker);
    } else {
      const bool has_solution = !settings_.all_solutions && checker.check(row) == Checked::solution;
      if (family_.enumerates()) check_count(row, has_solution);
      ++(has_solution ? solutions_ : unchecked_);
    }
  }

  // One of a record's solutions under --all. A wrong one is still counted, so that it makes only one fault.
  void check_listed(const Json& row, const Checker& checker) {
    ++rows_listed_;
    if (row["status"].text() != name_of(Status::solved))
      throw WrongResult("a listed solution must have the status 'solved'");
    checker.check(row);
    const auto [earlier, is_new] =
        listed_.emplace(wide_hash_of(checker.canonical(row)), lines_.line_number());
    if (!is_new)
      throw WrongResult("the solution is listed twice: it stands on line ", earlier->second, " too");
    ++solutions_;
  }

  void check_count(const Json& row, bool has_solution) const {
    const std::string& status = row["status"].text();
    if (status == name_of(Status::optimal)) throw WrongResult("a puzzle cannot be 'optimal'");
    const std::uint64_t most = settings_.call.count_limit;
    if (most == 0 && !row.has("count")) return;
    const std::int64_t count = row["count"].integer();
    if (count < 0) throw WrongResult("the count ", count, " is negative");
    if (most != 0 && std::cmp_greater(count, most))
      throw WrongResult("the count ", count, " is past --count ", most);
    if (count == 0 && (has_solution || status == name_of(Status::solved)))
      throw WrongResult("it is solved, but its count is 0");
    if (count != 0 && status == name_of(Status::infeasible))
      throw WrongResult("it is called infeasible, but its count is ", count);
    if (settings_.all_solutions && count != rows_listed_)
      throw WrongResult("the count is ", count, ", but ", rows_listed_, " solutions are listed");
  }

  const AnyFamily& family_;
  const Settings& settings_;
  std::string name_;
  ResultRows lines_;
  ResultRow* row_ = nullptr;
  std::map<Uint128, std::uint64_t> listed_;  // The present record's solutions, by hash, and their lines.
  std::int64_t rows_listed_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t solutions_ = 0;
  std::uint64_t unchecked_ = 0;
  std::uint64_t bad_records_ = 0;
  std::uint64_t faults_ = 0;
};

}  // namespace

int verify(const AnyFamily& family, const Settings& settings, const std::string& results) {
  Verifier verifier(family, settings, results);
  scan_input(family, settings, Notes::tell, [&](const Task& task) { verifier.check(task); });
  return verifier.finish();
}

}  // namespace brood::batch
