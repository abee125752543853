// A DataFrame goes through the reader of spreadsheets, with the command line's options, so that both have the
// same columns, rules and refusals.
#include <pybind11/stl.h>

#include <algorithm>
#include <tuple>

#include "engine/families/binpack/family.hpp"
#include "engine/families/common/lone_record.hpp"
#include "engine/families/knapsack/family.hpp"
#include "library/batch_call.hpp"
#include "python/native/families.hpp"
#include "python/native/job.hpp"

namespace brood::python {
namespace {

using TableOptions = std::vector<std::pair<std::string, std::string>>;

struct TableAnswer {
  Status status = Status::limit;
  std::string text;      // The fields as JSON, or the message of an error.
  std::size_t line = 0;  // Of an error, from 0.
  std::vector<std::string> remarks;
};

template <class F>
void configure(F& family, const TableOptions& options) {
  OptionTable table;
  family.declare(table);
  for (const auto& [name, value] : options) {
    const auto option = std::ranges::find(table.options(), name, &Option::names);
    if (option == table.options().end()) throw py::type_error(concat("there is no option ", name));
    option->set(value);
  }
  Call call;
  call.format = Format::jsonl;
  family.prepare(call);
}

template <class F>
TableAnswer solve_table(const F& family, const std::string& csv, const Context& context) {
  TableAnswer answer;
  std::unique_ptr<LoneRecord> record;
  try {
    record = std::make_unique<LoneRecord>(family, csv);
    typename F::Instance instance;
    typename F::Result result;
    typename F::Workspace workspace;
    family.parse({record->text(), record->state(), ""}, instance, context);
    family.solve({&instance, 1}, {&result, 1}, workspace, context);
    Text json;
    Fields fields(Format::jsonl, {}, json);
    fields.text("status", name_of(result.status));
    family.write(instance, result, fields);
    fields.end_row();
    answer = {result.status, std::string(json.view()), 0, family.remarks(instance, result)};
  } catch (const BadRecord& error) {
    answer = {Status::error, error.what(), 0, {}};
    if (record && error.where() != nullptr)
      answer.line = std::count(record->text().data(), error.where(), '\n');
  } catch (const std::bad_alloc&) {
    answer.status = Status::limit;
  }
  return answer;
}

// It appends a tuple to `answers` for each table, even if it then raises.
template <class F>
void solve_tables(const std::vector<std::string>& tables, const TableOptions& options,
                  const Resources& resources, const py::object& progress, py::list answers) {
  F family;
  try {
    configure(family, options);
  } catch (const FatalError& error) {
    throw py::value_error(error.what());
  }
  Job job;
  const library::CallLimits limits({resources.time, resources.memory, job.stop_token()});
  std::vector<TableAnswer> found(tables.size());
  const auto solve_one = [&](std::size_t index) {
    if (!job.cancelled()) found[index] = solve_table(family, tables[index], limits.context());
    ++job.done;
  };
  const std::exception_ptr raised =
      job.run(resources.threads, [&] { search::for_each_index(tables.size(), solve_one); }, progress);
  for (const TableAnswer& answer : found)
    answers.append(py::make_tuple(name_of(answer.status), answer.text, answer.line, answer.remarks));
  if (raised) std::rethrow_exception(raised);
}

}  // namespace

void bind_tables(py::module_& module) {
  module.def("knapsack_tables", solve_tables<knapsack::Family>);
  module.def("binpack_tables", solve_tables<binpack::Family>);
}

}  // namespace brood::python
