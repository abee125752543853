#include "engine/cp/solve_model.hpp"

#include <mutex>
#include <string>
#include <utility>

#include "engine/cp/loader/load.hpp"
#include "engine/model/checker.hpp"
#include "engine/presolve/presolve.hpp"

namespace brood::cp {
namespace {

// `report` gets solutions of the model as it was given.
Verdict presolve_and_search(Model model, Settings settings,
                            const std::function<Publish(Assignment)>& report) {
  const bool maximising = model.objective.sense == model::Sense::maximize;
  if (maximising && settings.on_progress) {
    settings.on_progress = [tell = settings.on_progress](Progress progress) {
      if (progress.objective) progress.objective = -*progress.objective;
      if (progress.bound) progress.bound = -*progress.bound;
      tell(progress);
    };
  }
  // Hints, too, may ask for a solution that is no better than others.
  const bool keeps_solutions = settings.enumerate || (!settings.free_search && !model.searches.empty()) ||
                               (!model.hints.empty() && !settings.is_nested());
  presolve::Postsolve postsolve;
  try {
    LimitGuard limits(settings.limits);
    const auto rules = static_cast<unsigned>(settings.parameters.presolve_rules);
    postsolve = presolve::presolve(model, keeps_solutions ? rules & presolve::keeping_solutions : rules,
                                   settings.enumerate, limits);
  } catch (const Stopped&) {
    return {};
  }
  std::once_flag laid_out;
  Layout layout;
  const Build build = [&](Encoder& encoder) {
    Loaded loaded = load(model, encoder);
    std::call_once(laid_out, [&] { layout = std::move(loaded.layout); });
    loaded.goal.model = &model;
    loaded.goal.layout = &layout;
    return std::move(loaded.goal);
  };
  Verdict verdict = solve(build, settings, [&](const Solution& solution) {
    Assignment assignment;
    layout.read(solution, assignment);
    postsolve.restore(assignment);
    return report(std::move(assignment));
  });
  if (verdict.overflowed)
    throw model::Error(model.objective.line,
                       "integer overflow: a variable without a bound may need more than 64 bits");
  if (verdict.bound && maximising) verdict.bound = -*verdict.bound;
  return verdict;
}

}  // namespace

Verdict solve(const Model& model, const Settings& settings, const Listener& listener) {
  std::optional<Assignment> best;
  const auto report = [&](Assignment assignment) -> Publish {
    model::expect_solution(model, assignment);
    Text text;
    if (listener.format) listener.format(assignment, text);
    return [&, found = std::move(assignment), shown = std::string(text.view())] {
      if (!model.tie_breakers.empty()) best = found;
      return listener.publish(found, shown);
    };
  };
  Verdict verdict = presolve_and_search(model, settings, report);
  if (!best) return verdict;

  Model held = model;
  Settings later = settings;
  later.gap = 0;
  later.on_progress = nullptr;
  for (auto next = model.tie_breakers.begin(); next != model.tie_breakers.end() && verdict.complete; ++next) {
    // The last objective is held at its optimum, and only a better value of the next is sought.
    model::Builder(held).add_linear(held.objective.terms, model::Relation::equal,
                                    best->value(held.objective));
    held.objective = *next;
    Model better = held;
    const bool least = next->sense == model::Sense::minimize;
    const Wide wanted = Wide{best->value(*next)} + (least ? -1 : 1);
    if (magnitude(wanted) > max_value) continue;
    model::Builder(better).add_linear(next->terms,
                                      least ? model::Relation::at_most : model::Relation::at_least,
                                      static_cast<Value>(wanted));
    const Verdict stage = presolve_and_search(std::move(better), later, report);
    verdict.complete = stage.complete;
    verdict.statistics.add(stage.statistics);
  }
  return verdict;
}

Verdict solve_unchecked(Model model, const Settings& settings,
                        const std::function<void(const Assignment&)>& hear) {
  return presolve_and_search(std::move(model), settings, [&](Assignment assignment) -> Publish {
    return [&, found = std::move(assignment)] {
      hear(found);
      return true;
    };
  });
}

}  // namespace brood::cp
