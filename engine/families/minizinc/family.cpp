#include "engine/families/minizinc/family.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>

#include "engine/core/allowance.hpp"
#include "engine/core/scan.hpp"
#include "engine/core/status_line.hpp"
#include "engine/cp/solve_model.hpp"
#include "engine/families/minizinc/compiler.hpp"
#include "engine/families/minizinc/diagnosis.hpp"
#include "engine/families/minizinc/solution.hpp"
#include "engine/flatzinc/output.hpp"
#include "engine/flatzinc/reader.hpp"

namespace brood::minizinc {
namespace {

constexpr int model_argument = 2;  // Its place in the compiler's command.

// A readable file's name, in a form that the compiler cannot take for an option.
std::string as_argument(const std::string& file, std::initializer_list<std::string_view> endings,
                        std::string_view role) {
  if (std::ranges::none_of(endings, [&](std::string_view ending) { return file.ends_with(ending); }))
    throw FatalError(role, " must be a ", *endings.begin(), " file, not ", excerpt(file));
  if (access(file.c_str(), R_OK) != 0) throw FatalError("cannot read ", file, ": ", std::strerror(errno));
  return file.starts_with('-') ? "./" + file : file;
}

// The compiler's answer to a question about the model, such as --model-types-only.
Json ask(std::vector<std::string> command, const char* question) {
  command.emplace_back(question);
  return Json::parse(Compiler(std::move(command), {}).answer());
}

// Those of the user's own, however deeply included. None if the model is faulty: each record then says why.
std::vector<std::string> included_files(const std::vector<std::string>& command) try {
  const Json interface = ask(command, "--model-interface-only");
  std::vector<std::string> files;
  for (const Json& file : interface["included_files"].items()) files.push_back(file.text());
  return files;
} catch (const CompilerError&) {
  return {};
}

// Solves what the compiler makes. Returns the search's nodes.
std::uint64_t solve_compiled(Compiler& compiler, cp::Settings settings, StatusLine* status,
                             Family::Result& result) {
  LimitGuard limits(settings.limits);
  flatzinc::Program program;
  if (const std::optional<std::string> text = compiler.flatzinc()) {
    program = flatzinc::read_program(*text, limits);
  } else {
    result.status = Status::infeasible;
    return 0;
  }
  const bool optimising = program.model.optimises();
  flatzinc::Assignment best;
  const auto keep = [&](const flatzinc::Assignment& assignment, std::string_view /*text*/) {
    best = assignment;
    result.has_solution = true;
    if (optimising) result.objective = objective_text(program, assignment.value(program.model.objective));
    return optimising;
  };
  if (status != nullptr)
    settings.on_progress = [&](const cp::Progress& progress) {
      status->set(flatzinc::progress_text(program, progress));
    };
  const cp::Verdict verdict = cp::solve(program.model, settings, {keep});
  if (status != nullptr) status->set("");
  if (result.has_solution) {
    Text text;
    flatzinc::write_assignment(program, best, text);
    result.output = compiler.present(text.view());
  }
  if (verdict.complete) result.status = result.has_solution ? Status::optimal : Status::infeasible;
  if (result.has_solution && !optimising) result.status = Status::solved;
  if (result.status == Status::limit && verdict.bound) result.bound = objective_text(program, *verdict.bound);
  return verdict.statistics.nodes;
}

// The compiler works out a float objective again, in floating point.
bool is_same_objective(const std::string& claimed, const std::string& found) {
  if (found.find('.') == std::string::npos) return claimed == found;
  const double value = std::strtod(found.c_str(), nullptr);
  return std::abs(std::strtod(claimed.c_str(), nullptr) - value) <= 1e-12 * std::max(1.0, std::abs(value));
}

}  // namespace

void Family::declare(OptionTable& options) {
  options.add({"--data", "FILE", "A data file for every record; may be repeated",
               [this](std::string_view file) { common_data_.emplace_back(file); }});
  options.add({"-D,--define", "TEXT", "Data for every record, as 'n=8'; may be repeated",
               [this](std::string_view text) { definitions_.emplace_back(text); }});
  options.share("--gap", "Stop, as at a limit, once the bound is within this share of the objective", gap_);
  options.flag("--explain", "Name a minimal set of constraints that make a record infeasible", explain_);
  options.add({"--param", "NAME=VALUE", "Set one of 'brood fzn --params'; these may change between releases",
               [this](std::string_view setting) { parameters_.set(setting); }});
}

void Family::prepare(Call& call) {
  if (call.files.empty()) throw FatalError("minizinc needs a model; see 'brood minizinc --help'");
  const std::string model = as_argument(call.files.front(), {".mzn"}, "the model");
  call.other_files.push_back(call.files.front());
  has_data_ = call.files.size() > 1;
  if (has_data_) call.files.erase(call.files.begin());
  as_json_ = call.format != Format::text;

  // Chain compression can drop constraints in MiniZinc 2.6.
  command_ = {find_compiler(), "--no-chain-compression", model};
  for (const std::string& file : common_data_) {
    command_.push_back(as_argument(file, {".dzn", ".json"}, "--data"));
    call.other_files.push_back(file);
  }
  for (const std::string& definition : definitions_) command_.insert(command_.end(), {"-D", definition});
  if (as_json_) command_.insert(command_.end(), {"--output-mode", "json", "--output-output-item"});
  command_.insert(command_.end(), {"--solver", folder_.emplace().configuration()});

  const std::pair version = version_of(command_[0]);
  has_tuples_ = version >= std::pair(2, 7);
  if (version < std::pair(2, 9)) {
    call.warnings.push_back(concat(
        command_[0], " is version ", version.first, '.', version.second,
        ", and compilers before 2.9 may translate a model wrongly, above all one with optional variables. "
        "Put a current one first on PATH: see https://www.minizinc.org/downloads/, or Debian 13's package"));
  }
  if (!call.stored && !explain_) return;
  const std::vector<std::string> included = included_files(command_);
  if (call.stored) call.included_files = included;
  if (explain_) items_ = read_items(model, included);
}

// JSON does not tell a tuple from an array, so the compiler is asked, once.
const Json& Family::variable_types(const std::vector<std::string>& command) const {
  const std::lock_guard lock(types_mutex_);
  if (has_tuples_ && types_.kind() == Json::Kind::null)
    types_ = ask(command, "--model-types-only")["var_types"]["vars"];
  return types_;
}

void Family::parse(const Record& record, Instance& instance, const Context& /*context*/) const {
  instance.data = has_data_ ? record.text : std::string_view();
}

std::uint64_t Family::run(const Instance& instance, const std::vector<std::string>& extra, Result& result,
                          const Context& context) const {
  result = {};
  const Allowance allowance(context);
  const cp::Settings settings{.free_search = true,
                              .limits = allowance.limits(),
                              .parameters = parameters_,
                              .kernel = context.kernel,
                              .gap = gap_};
  // The record may have come from a pipe or a packed file, so the compiler gets a copy.
  const TemporaryFolder::File data(*folder_, trim_front(instance.data).starts_with('{') ? ".json" : ".dzn",
                                   instance.data);
  std::vector<std::string> command = command_;
  command.push_back(data.path());
  command.insert(command.end(), extra.begin(), extra.end());
  try {
    Compiler compiler(command, settings.limits);
    const std::uint64_t nodes = solve_compiled(compiler, settings, context.status, result);
    if (explain_ && result.status == Status::infeasible && extra.empty()) {
      std::vector<std::string> without_model = command;
      without_model.erase(without_model.begin() + model_argument);
      result.conflict = explain(items_, without_model, *folder_, settings);
    }
    if (result.has_solution && as_json_) {
      // The model may have traced other text first.
      const std::size_t start = std::min(result.output.rfind("{\n"), result.output.size());
      const Json solution = Json::parse(std::string_view(result.output).substr(start));
      result.solution = variables_as_json(solution);
      result.output = solution.has("_output") ? solution["_output"].text()
                                              : default_output(solution, variable_types(command));
    }
    return nodes;
  } catch (const Stopped&) {
    return 0;
  } catch (const CompilerError& error) {
    const Diagnosis diagnosis = diagnose(error.text, data.path());
    std::string_view rest = instance.data;
    for (std::size_t line = 1; line < diagnosis.data_line && rest.find('\n') + 1 < rest.size(); ++line)
      take_line(rest);
    throw BadRecord(rest.data(), diagnosis.message);
  } catch (const flatzinc::Error& error) {
    throw BadRecord(nullptr, error.what());
  } catch (const WrongResult& error) {
    throw BadRecord(nullptr, "minizinc did not print the solution as JSON: ", error.what());
  }
}

std::uint64_t Family::solve(std::span<const Instance> instances, std::span<Result> results,
                            Workspace& /*workspace*/, const Context& context) const {
  return run(instances.front(), {}, results.front(), context);
}

void Family::write(const Instance& /*instance*/, const Result& result, Text& text) const {
  if (!result.objective.empty()) text << result.objective << ' ';
  text << name_of(result.status) << '\n' << result.output;
  if (result.conflict) {
    for (const std::string& constraint : result.conflict->constraints)
      text << "conflict: " << escape_controls(constraint) << '\n';
    if (!result.conflict->minimal) text << "% The conflict is not known to be minimal.\n";
  }
  if (!result.output.empty() && !result.output.ends_with('\n')) text << '\n';
  text << "----------\n";
}

std::vector<std::string_view> Family::columns() const {
  if (explain_) return {"objective", "bound", "solution", "output", "conflict", "minimal"};
  return {"objective", "bound", "solution", "output"};
}

void Family::write(const Instance& /*instance*/, const Result& result, Fields& fields) const {
  if (!result.objective.empty()) fields.number("objective", result.objective);
  if (!result.bound.empty()) fields.number("bound", result.bound);
  if (result.conflict) {
    const auto write_names = [&](Text& text) {
      text << '[';
      for (const char* separator = ""; const std::string& constraint : result.conflict->constraints)
        write_json_string(text << std::exchange(separator, ","), constraint);
      text << ']';
    };
    fields.nested("conflict", write_names, write_names);
    fields.number("minimal", result.conflict->minimal ? "true" : "false");
  }
  if (!result.has_solution) return;
  const auto write_solution = [&](Text& text) { text << result.solution; };
  fields.nested("solution", write_solution, write_solution);
  fields.text("output", result.output);
}

bool Family::is_bad(const Instance& instance) const {
  Result result;
  try {
    run(instance, {}, result, {.time_limit = std::chrono::minutes(1)});
    return false;
  } catch (const BadRecord&) {
    return true;
  }
}

Checked Family::check(const Instance& instance, const Json& row) const {
  if (!row.has("solution")) {
    const std::string& status = row["status"].text();
    if (status == "optimal" || status == "solved") throw WrongResult("the solution is missing");
    return Checked::nothing;
  }
  const std::string claimed = variables_as_json(row["solution"]);
  const TemporaryFolder::File values(*folder_, ".json", claimed);
  Result again;
  try {
    run(instance, {values.path(), "--allow-multiple-assignments"}, again, {});
  } catch (const BadRecord& refusal) {
    throw WrongResult("the model does not take the solution: ", refusal.what());
  }
  if (!again.has_solution)
    throw WrongResult(
        "the solution breaks the model's constraints (minizinc checks any floats in floating point)");
  if (again.objective.empty() == row.has("objective") ||
      (row.has("objective") && !is_same_objective(row["objective"].text(), again.objective)))
    throw WrongResult("the objective is not that of the solution");
  // A variable that was given no value is still the compiler's to print.
  for (const Json again_solution = Json::parse(again.solution);
       const Json& variable : again_solution.items()) {
    if (!row["solution"].has(variable.key()))
      throw WrongResult("the solution has no value for ", variable.key());
  }
  return Checked::solution;
}

}  // namespace brood::minizinc
