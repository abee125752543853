// A variable of weight 1 or -1 in an equation is a whole number whenever the others are. So it can be
// replaced by them in every row, and the equation by two rows that keep it within its bounds.
//
// That is done only for slack variables and for equations of two variables. Longer sums are left with their
// names, as the solver learns shorter clauses from them.
#include <algorithm>

#include "engine/presolve/reduction.hpp"

namespace brood::presolve {
namespace {

// The row with the variable replaced by `value`, or none if its numbers would be too large.
std::optional<Row> replaced(const Reduction& reduction, const Row& row, int variable,
                            const model::LinearForm& value) {
  const Wide factor = row.weight_of(variable);
  model::LinearForm form{{},
                         row.is_equation ? model::Relation::equal : model::Relation::at_most,
                         row.bound + factor * value.bound};
  for (const auto [other, weight] : row.entries) {
    if (other != variable) form.terms.push_back({weight, {0, other}});
  }
  for (const auto& [weight, atom] : value.terms) {
    if (magnitude(factor * weight) >= largest_sum) return std::nullopt;
    form.add(static_cast<Value>(factor * weight), atom);
  }
  return reduction.make_row(form, row.source);
}

void eliminate(Reduction& reduction, int equation, Entry named, std::vector<char>& pinned) {
  const int variable = named.variable;
  const Row& definition = reduction.rows[equation];
  model::LinearForm value{.terms = {}, .bound = -named.weight * definition.bound};
  for (const auto [other, weight] : definition.entries) {
    if (other != variable) value.terms.push_back({-named.weight * weight, {0, other}});
  }
  const Range range = reduction.bounds[variable];
  std::vector<Row> rows{{.entries = {{variable, 1}}, .bound = range.max, .source = definition.source},
                        {.entries = {{variable, -1}}, .bound = -range.min, .source = definition.source}};
  for (const int index : reduction.rows_of(variable)) {
    if (index != equation && !reduction.rows[index].dropped) rows.push_back(reduction.rows[index]);
  }
  for (Row& row : rows) {
    std::optional<Row> rewritten = replaced(reduction, row, variable, value);
    if (!rewritten) return;
    row = std::move(*rewritten);
  }
  for (const int index : reduction.rows_of(variable)) reduction.drop(reduction.rows[index]);
  for (Row& row : rows) {
    // The index does not have the new rows, so their variables wait for the next round.
    for (const Entry entry : row.entries) pinned[entry.variable] = 1;
    if (row.is_equation || reduction.activity(row).max > row.bound) reduction.add_row(std::move(row));
  }
  reduction.bounds[variable].max = range.min;
  reduction.postsolve.define(variable, std::move(value));
}

}  // namespace

void substitute(Reduction& reduction) {
  std::vector<char> pinned = reduction.is_named;
  for (const int index : reduction.others)
    reduction.model.for_each_variable(reduction.model.constraints[index],
                                      [&](Atom atom) { pinned[atom.variable] = 1; });
  for (int index = 0, count = static_cast<int>(reduction.rows.size()); index < count; ++index) {
    const Row& row = reduction.rows[index];
    if (row.dropped || !row.is_equation) continue;
    const auto named = std::ranges::find_if(row.entries, [&](Entry entry) {
      const int variable = entry.variable;
      // An equation of Booleans is worth more to propagation and to cliques than two inequalities.
      return magnitude(entry.weight) == 1 && pinned[variable] == 0 && !reduction.is_fixed(variable) &&
             !reduction.has_holes(variable) &&
             (row.entries.size() == 2 ||
              (reduction.rows_of(variable).size() == 1 && !reduction.is_binary(variable)));
    });
    if (named != row.entries.end()) eliminate(reduction, index, *named, pinned);
    reduction.tick();
  }
  reduction.index_rows();
}

}  // namespace brood::presolve
