#include "engine/modelling/solver.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "engine/core/context.hpp"
#include "engine/cp/conflict.hpp"
#include "engine/cp/session.hpp"
#include "engine/modelling/lowering.hpp"
#include "engine/modelling/objective.hpp"

namespace brood::modelling {
namespace {

// Names the statement that an error's line stands for.
std::string describe(const model::Error& error, const Problem* problem = nullptr) {
  if (error.line() == 0) return error.what();
  std::string subject = concat("constraint ", error.line() - 1);
  if (problem != nullptr) {
    const Statement& statement = problem->statements()[error.line() - 1];
    subject += concat(" (", statement.name, statement.name.empty() ? "" : ", ",
                      form_names[static_cast<int>(statement.form)], ')');
  }
  return concat(subject, ": ", error.what());
}

bool is_within_gap(const Result& result, const Options& options) {
  if (!result.values || !result.bound) return false;
  const long double gap = std::abs(result.objective - *result.bound);
  return gap > 0 &&
         gap <= std::max<long double>(options.absolute_gap,
                                      options.relative_gap * std::max(1.0L, std::abs(result.objective)));
}

}  // namespace

struct Solver::State {
  // The search has a flag of its own to stop at, beside the caller's, which it reads through the clock.
  void start_clock(const Options& options) {
    satisfied = false;
    clock = [this] { return satisfied ? Duration::max() : steady_time(); };
    constexpr Duration longest = std::chrono::years(100);
    deadline = {clock, std::min(options.time.value_or(longest), longest), options.cancelled};
  }

  cp::Settings settings(const Options& options) {
    return {.enumerate = options.enumerate && !objective,
            .free_search = !options.fixed_search,
            .seed = options.seed,
            .limits = {deadline, memory ? &*memory : nullptr}};
  }

  void forget() {
    session.reset();
    lowering.reset();
  }

  void take_request(const Request& request, const Options& options) {
    model::Model& model = lowering->model();
    model.objective = {};
    model.hints.clear();
    if (request.objective) {
      objective.emplace(*request.objective, *lowering);
      lowering->builder().set_objective(
          objective->maximises() ? model::Sense::maximize : model::Sense::minimize, objective->terms());
    }
    for (const auto& [variable, value] : request.hints)
      lowering->builder().add_hint(lowering->variables()[variable], value);
    literals = request.assumptions;
    assumptions.clear();
    for (const int literal : literals) assumptions.push_back({lowering->literal(literal), 1});
    if (options.fix_hints) assumptions.insert(assumptions.end(), model.hints.begin(), model.hints.end());
  }

  void require_conflict() const {
    if (!core) throw std::logic_error("the last solve did not find the model infeasible");
  }

  Clock clock;
  Deadline deadline;
  std::atomic<bool> satisfied = false;
  std::optional<MemoryBudget> memory;
  std::optional<Lowering> lowering;
  std::optional<cp::Session> session;
  std::optional<ScaledObjective> objective;
  std::string fault;                     // Why the problem is not valid.
  std::vector<int> literals;             // The problem's assumptions.
  std::vector<model::Hint> assumptions;  // Those, and then any hints that are fixed.
  std::optional<std::vector<int>> core;  // In `literals`, after a solve that found no solution.
};

Solver::Solver() : state_(std::make_unique<State>()) {}
Solver::~Solver() = default;

std::string validate(const Problem& problem) {
  try {
    Lowering lowering;
    lowering.follow(problem, {});
    if (problem.request().objective)
      static_cast<void>(ScaledObjective(*problem.request().objective, lowering));
    return "";
  } catch (const model::Error& error) {
    return describe(error, &problem);
  }
}

void Solver::load(const Problem& problem, const Options& options) {
  State& state = *state_;
  state.start_clock(options);
  state.fault.clear();
  state.core.reset();
  state.objective.reset();
  if (options.memory != (state.memory ? std::optional(state.memory->total()) : std::nullopt)) {
    state.forget();
    state.memory.reset();
    if (options.memory) state.memory.emplace(*options.memory);
  }
  if (!state.lowering || !state.lowering->can_follow(problem)) {
    state.forget();
    state.lowering.emplace();
    state.session.emplace();
  }
  try {
    state.lowering->follow(problem, state.deadline);
    state.take_request(problem.request(), options);
  } catch (const model::Error& error) {
    state.fault = describe(error, &problem);
    state.forget();
  } catch (const Stopped&) {
    state.forget();
  } catch (...) {
    state.forget();
    throw;
  }
}

Result Solver::solve(const Options& options) {
  State& state = *state_;
  Result result;
  if (!state.lowering) {
    result.status = state.fault.empty() ? Status::limit : Status::error;
    result.message = state.fault;
    return result;
  }
  const std::optional<ScaledObjective>& objective = state.objective;
  result.booleans =
      std::ranges::count(state.lowering->model().variables, model::Type::boolean, &model::Variable::type);
  if (objective) result.bound = objective->first_bound();
  const auto tighten = [&](Value scaled) {
    const long double bound = objective->bound(scaled);
    if (objective->maximises() ? bound >= *result.bound : bound <= *result.bound) return false;
    result.bound = bound;
    return true;
  };

  std::mutex reporting;
  cp::Settings settings = state.settings(options);
  if (options.on_bound || options.on_solution || options.relative_gap > 0 || options.absolute_gap > 0) {
    settings.on_progress = [&](const cp::Progress& progress) {
      const std::lock_guard lock(reporting);
      if (!objective || !progress.bound || !tighten(*progress.bound)) return;
      if (options.on_bound) options.on_bound(*result.bound);
      if (is_within_gap(result, options)) state.satisfied = true;
    };
  }
  const auto publish = [&](const model::Assignment& assignment, std::string_view /*text*/) {
    const std::lock_guard lock(reporting);
    std::vector<Value>& values = result.values.emplace(state.lowering->variables().size());
    std::ranges::transform(state.lowering->variables(), values.begin(),
                           [&](Atom atom) { return assignment.value(atom); });
    if (objective) result.objective = objective->value(values);
    return (!options.on_solution || options.on_solution(result)) && !options.first_solution &&
           !is_within_gap(result, options);
  };
  cp::Verdict verdict;
  try {
    verdict = state.session->solve(state.lowering->model(), state.assumptions, settings, {publish});
  } catch (const model::Error& error) {
    state.forget();
    return {.status = Status::error, .message = describe(error), .values = {}, .bound = {}, .conflict = {}};
  } catch (...) {
    state.forget();
    throw;
  }

  result.branches = verdict.statistics.nodes;
  result.conflicts = verdict.statistics.failures;
  result.propagations = verdict.statistics.propagations;
  if (objective && verdict.bound) tighten(*verdict.bound);
  if (result.values && (verdict.complete || (!objective && !settings.enumerate))) {
    result.status = objective ? Status::optimal : Status::solved;
    if (objective) result.bound = result.objective;
  } else if (verdict.complete) {
    result.status = Status::infeasible;
    result.bound.reset();
    std::vector<int>& core = state.core.emplace(state.session->core());
    std::erase_if(core, [&](int place) { return place >= std::ssize(state.literals); });
    for (const int place : core) result.conflict.push_back(state.literals[place]);
  }
  return result;
}

// A deletion filter. An assumption that was once needed is needed by every subset too, so it is in every
// later core, and those before `next` stay where they are.
Conflict Solver::minimal_assumptions(const Options& options) {
  State& state = *state_;
  state.require_conflict();
  state.start_clock(options);
  cp::Settings settings = state.settings(options);
  settings.enumerate = false;
  settings.free_search = true;
  model::Model& model = state.lowering->model();
  model.objective = {};
  std::vector<int>& core = *state.core;
  Conflict conflict;
  for (std::size_t next = 0; next < core.size() && conflict.minimal;) {
    std::vector<int> others = core;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(next));
    std::vector<model::Hint> trial;
    trial.reserve(state.assumptions.size());
    for (const int place : others) trial.push_back(state.assumptions[place]);
    trial.insert(trial.end(), state.assumptions.begin() + std::ssize(state.literals),
                 state.assumptions.end());
    bool solved = false;
    const auto publish = [&](const model::Assignment& /*assignment*/, std::string_view /*text*/) {
      solved = true;
      return false;
    };
    const bool complete = state.session->solve(model, trial, settings, {publish}).complete;
    conflict.minimal = solved || complete;
    if (solved) ++next;
    if (solved || !complete) continue;
    core.clear();
    for (const int place : state.session->core()) {
      if (place < std::ssize(others)) core.push_back(others[place]);
    }
  }
  for (const int place : core) conflict.parts.push_back(state.literals[place]);
  return conflict;
}

Conflict Solver::minimal_statements(const Options& options) {
  State& state = *state_;
  state.require_conflict();
  state.start_clock(options);
  const model::Model model = cp::with_assumptions(state.lowering->model(), state.assumptions);
  std::vector<int> statements;
  std::vector<std::vector<int>> groups;
  for (int index = 0; index < std::ssize(model.constraints); ++index) {
    const int statement = model.constraints[index].line - 1;
    if (statement < 0) continue;
    if (statements.empty() || statements.back() != statement) {
      statements.push_back(statement);
      groups.emplace_back();
    }
    groups.back().push_back(index);
  }
  const cp::Conflict found = cp::minimal_conflict(model, groups, state.settings(options));
  Conflict conflict{{}, found.minimal};
  for (const int group : found.groups) conflict.parts.push_back(statements[group]);
  return conflict;
}

}  // namespace brood::modelling
