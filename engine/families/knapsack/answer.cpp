#include "engine/families/knapsack/answer.hpp"

#include <algorithm>

#include "engine/families/knapsack/what_if/best.hpp"
#include "engine/knapsack/solve.hpp"

namespace brood::knapsack {
namespace {

Alternative find_alternative(const Instance& instance, const Packing& best, std::uint32_t item,
                             RuledSolver& solver) {
  Problem forced = instance.problem;
  forced.counts.resize(forced.size(), 1);
  forced.minimums.resize(forced.size());
  const bool is_forced_in = !std::ranges::binary_search(best.items, item);
  (is_forced_in ? forced.minimums : forced.counts)[item] = is_forced_in ? 1 : 0;
  if (solver.is_late()) throw Stopped();
  Packing packing = solver.solve(forced, instance.rules);
  if (packing.status == Status::limit) throw Stopped();
  return {item, is_forced_in, std::move(packing)};
}

void answer_what_ifs(const Instance& instance, RuledSolver& solver, Answer& answer) {
  const Questions& questions = instance.questions;
  if (answer.found) {
    for (const std::uint32_t item : questions.why)
      answer.alternatives.push_back(find_alternative(instance, answer, item, solver));
    if (questions.best != 0) answer.best = {static_cast<const Packing&>(answer)};
    list_best(instance.problem, instance.rules, questions.best, solver, answer.best);
  }
  if (questions.sweep)
    find_steps(instance.problem, instance.rules, instance.is_plain, *questions.sweep, solver, answer.steps);
}

}  // namespace

std::uint64_t find_answer(const Instance& instance, const Context& context, Answer& answer) {
  answer.conflict = {};
  answer.best.clear();
  answer.steps.clear();
  answer.alternatives.clear();
  if (instance.is_plain && !instance.captions && instance.questions.empty())
    return solve(instance.problem, context, answer);

  RuledSolver solver(context);
  if (instance.is_plain) {
    solver.solve_plain(instance.problem, answer);
  } else {
    static_cast<Packing&>(answer) = solver.solve(instance.problem, instance.rules);
  }
  if (answer.status == Status::limit) return solver.work();
  if (answer.status == Status::infeasible)
    answer.conflict = find_conflict(instance.problem, instance.rules, solver);
  answer.bound = answer.found ? answer.value : 0;
  try {
    answer_what_ifs(instance, solver, answer);
  } catch (const Stopped&) {
    answer.status = Status::limit;
  }
  std::ranges::sort(answer.steps, {}, &SweepStep::amount);
  return solver.work();
}

}  // namespace brood::knapsack
