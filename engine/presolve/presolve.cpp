#include "engine/presolve/presolve.hpp"

#include <algorithm>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {

void Postsolve::restore(model::Assignment& assignment) const {
  for (std::size_t left = steps_.size(); left > 0; --left) {
    const Step& step = steps_[left - 1];
    Wide sum = -step.value.bound;
    for (const auto& [weight, atom] : step.value.terms) sum += Wide{weight} * assignment.value(atom);
    assignment.values[step.variable] = static_cast<Value>(sum);
  }
}

Postsolve presolve(Model& model, unsigned rules, bool keep_shown, LimitGuard& limits) {
  constexpr int most_rounds = 4;
  Postsolve postsolve;
  const auto is_empty = [&](const model::Variable& variable) {
    return variable.type != Type::set && model.sets[variable.domain].empty();
  };
  if (rules == 0 || std::ranges::any_of(model.variables, is_empty)) return postsolve;
  const auto uses = [&](Rule rule) { return (rules & rule) != 0; };
  if (uses(equal_variables)) merge_equal_variables(model, postsolve);
  Reduction reduction(model, postsolve, limits, keep_shown);
  for (int round = 0; round < most_rounds && !reduction.infeasible; ++round) {
    if (uses(tightening)) tighten(reduction);
    const std::size_t before = reduction.changes;
    reduction.index_rows();
    if (uses(substitution) && !reduction.infeasible) substitute(reduction);
    if (uses(cliques) && round == 0 && !reduction.infeasible) merge_cliques(reduction);
    if (uses(redundant_rows) && round < 2 && !reduction.infeasible) drop_dominated_rows(reduction);
    if ((uses(dual_fixing) || uses(dominated_columns)) && !reduction.infeasible)
      fix_dominated(reduction, uses(dual_fixing), uses(dominated_columns));
    if (reduction.changes - before <= reduction.rows.size() / 50) break;
  }
  reduction.write_back();
  return postsolve;
}

}  // namespace brood::presolve
