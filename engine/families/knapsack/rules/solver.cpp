#include "engine/families/knapsack/rules/solver.hpp"

#include "engine/families/knapsack/rules/optimiser.hpp"
#include "engine/families/knapsack/rules/plain_form.hpp"
#include "engine/knapsack/solve.hpp"

namespace brood::knapsack {
namespace {

Packing no_packing(Status status, std::int64_t bound = 0) {
  Packing packing;
  packing.status = status;
  packing.bound = bound;
  return packing;
}

}  // namespace

RuledSolver::RuledSolver(const Context& context)
    : context_(context),
      limits_(context.start()),
      start_(context.time_limit ? context.clock() : Duration()) {}

Context RuledSolver::what_is_left() const {
  Context left = context_;
  if (left.time_limit) *left.time_limit -= context_.clock() - start_;
  return left;
}

void RuledSolver::solve_plain(const Problem& problem, Packing& packing) {
  work_ += knapsack::solve(problem, what_is_left(), packing);
}

Packing RuledSolver::solve(const Problem& problem, const Rules& rules) {
  // The ranges, the plain form, and a caller's copy of the problem.
  const std::size_t bytes = problem.size() * (128 + 24 * problem.dimensions());
  Reservation arrays(limits_.memory);
  if (bytes > 512 << 10 && !arrays.resize(bytes))
    return no_packing(Status::limit, rules.direction() * INT64_MAX);
  const std::optional<Ranges> ranges = find_ranges(problem, rules);
  if (!ranges) return no_packing(Status::infeasible);
  std::int64_t loosest = 0;
  for (std::size_t item = 0; item < problem.size(); ++item)
    loosest += problem.values[item] *
               (rules.direction() * problem.values[item] > 0 ? ranges->high : ranges->low)[item];
  const std::optional<PlainForm> form = PlainForm::of(problem, rules, *ranges);
  if (!form) return optimise(problem, rules, *ranges, loosest, what_is_left(), work_);
  if (!form->plain()) return no_packing(Status::infeasible);
  Packing answer;
  solve_plain(*form->plain(), answer);
  return form->translate(answer, loosest);
}

}  // namespace brood::knapsack
