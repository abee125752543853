// The minizinc family: one model, and a record for each data file. Each is compiled by the `minizinc` program
// and solved by the constraint solver, which takes up any threads that the other records leave idle.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cp/parameters.hpp"
#include "engine/families/common/family.hpp"
#include "engine/families/minizinc/explanation.hpp"
#include "engine/families/minizinc/temporary_folder.hpp"

namespace brood::minizinc {

class Family : public FamilyDefaults {
 public:
  static constexpr std::string_view name = "minizinc";
  static constexpr std::string_view summary =
      "Solve a MiniZinc model for each of many data files\n"
      "The first file is the model, and each further one a record. With none, the model is solved alone.";
  static constexpr std::string_view examples =
      "brood minizinc examples/minizinc/jobshop.mzn examples/minizinc/*.dzn\n"
      "brood minizinc model.mzn data/*.dzn --data common.dzn --time-limit 10 --format jsonl\n"
      "brood minizinc examples/minizinc/queens.mzn -D n=30";
  static constexpr Framing framing = Framing::whole_file;
  static constexpr std::string_view work_unit = "nodes";
  static constexpr std::string_view error_text = "error\n----------\n";

  struct Instance {
    std::string_view data;
  };
  struct Result {
    Status status = Status::limit;
    bool has_solution = false;
    std::string objective;  // As a decimal; empty if there is none.
    std::string bound;      // Only at a limit.
    std::optional<Explanation> conflict;
    std::string solution;  // JSON. Not made for the text format.
    std::string output;
  };

  void declare(OptionTable& options);
  void prepare(Call& call);

  void parse(const Record& record, Instance& instance, const Context& context) const;
  std::uint64_t solve(std::span<const Instance> instances, std::span<Result> results, Workspace& workspace,
                      const Context& context) const;

  void write(const Instance& instance, const Result& result, Text& text) const;
  std::vector<std::string_view> columns() const;
  void write(const Instance& instance, const Result& result, Fields& fields) const;
  std::string bound(const Instance& /*instance*/, const Result& result) const { return result.bound; }

  // Compiles the instance again with the row's values as data, and has the FlatZinc checker pass what is
  // left.
  Checked check(const Instance& instance, const Json& row) const;
  bool is_bad(const Instance& instance) const;

 private:
  std::uint64_t run(const Instance& instance, const std::vector<std::string>& extra, Result& result,
                    const Context& context) const;
  const Json& variable_types(const std::vector<std::string>& command) const;

  std::vector<std::string> common_data_;
  std::vector<std::string> definitions_;
  std::vector<std::string> command_;
  cp::Parameters parameters_;
  std::vector<Item> items_;  // Only to explain.
  double gap_ = 0;
  bool explain_ = false;
  bool has_data_ = false;
  bool as_json_ = false;
  bool has_tuples_ = false;  // The compiler knows tuples and records.
  std::optional<TemporaryFolder> folder_;
  mutable std::mutex types_mutex_;
  mutable Json types_;
};

static_assert(brood::Family<Family>);

}  // namespace brood::minizinc
