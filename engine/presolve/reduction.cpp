#include "engine/presolve/reduction.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace brood::presolve {

Value Row::weight_of(int variable) const {
  const auto entry = std::ranges::lower_bound(entries, variable, {}, &Entry::variable);
  return entry != entries.end() && entry->variable == variable ? entry->weight : 0;
}

Reduction::Reduction(Model& original, Postsolve& steps, LimitGuard& limits, bool keep_shown)
    : model(original), postsolve(steps), is_named(model.variables.size()), limits_(limits) {
  bounds.reserve(model.variables.size());
  for (const model::Variable& variable : model.variables) {
    const model::IntSet& domain = model.sets[variable.domain];
    // A set is never taken for fixed.
    bounds.push_back(variable.type == Type::set ? Range{0, 2} : Range{domain.front().min, domain.back().max});
  }
  const auto name = [&](Atom atom) {
    if (!atom.is_constant()) is_named[atom.variable] = 1;
  };
  for (const model::Addend& term : model.objective.terms) name(term.atom);
  for (const model::Search& search : model.searches) std::ranges::for_each(model[search.atoms], name);
  for (const model::Hint& hint : model.hints) name(hint.atom);
  if (!keep_shown) model.shown.clear();
  for (const model::Argument shown : model.shown) std::ranges::for_each(model[shown], name);

  for (int index = 0; index < std::ssize(model.constraints); ++index) {
    const Constraint& constraint = model.constraints[index];
    std::optional<Row> row;
    if (constraint.enforcement.is_constant() && constraint.enforcement.value == 1 && !constraint.on_domains) {
      if (const std::optional<model::LinearForm> form = model::as_linear(model, constraint))
        row = make_row(*form, index);
    }
    if (row) rows.push_back(std::move(*row));
    if (!row) others.push_back(index);
    tick();
  }
}

void Reduction::tick() {
  if (++ticks_ % 4096 == 0) limits_.check(2 * model.bytes());
}

Range Reduction::bounds_of(Atom atom) const {
  if (atom.is_constant()) return {atom.value, atom.value};
  const Range own = bounds[atom.variable];
  return atom.negated ? Range{1 - own.max, 1 - own.min} : own;
}

Range Reduction::activity(const Row& row) const {
  Range sum{0, 0};
  for (const Entry entry : row.entries) sum = {sum.min + least(entry), sum.max + most(entry)};
  return sum;
}

void Reduction::narrow(Atom atom, Wide min, Wide max) {
  if (atom.negated) return narrow(~atom, 1 - max, 1 - min);
  const Range old = bounds_of(atom);
  if (min <= old.min && max >= old.max) return;
  min = std::max<Wide>(min, old.min);
  max = std::min<Wide>(max, old.max);
  if (min <= max && has_holes(atom.variable)) {
    const model::IntSet& domain = model.domain(atom.variable);
    min = std::max<Wide>(
        min, std::ranges::partition_point(domain, [&](Range each) { return each.max < min; })->min);
    max = std::min<Wide>(
        max, std::ranges::partition_point(domain, [&](Range each) { return each.min <= max; })[-1].max);
  }
  infeasible = infeasible || min > max;
  if (min > max) return;
  bounds[atom.variable] = {static_cast<Value>(min), static_cast<Value>(max)};
  ++changes;
  ++narrowings;
}

std::optional<Row> Reduction::make_row(const model::LinearForm& form, int source) const {
  if (form.relation == model::Relation::not_equal) return std::nullopt;
  Row row{.entries = {}, .is_equation = form.relation == model::Relation::equal, .source = source};
  Wide bound = form.bound;
  Wide extent = magnitude(bound);
  for (const auto& [weight, atom] : form.terms) {
    const Range range = bounds[atom.variable];
    extent += magnitude(weight) * std::max<Wide>({magnitude(range.min), magnitude(range.max), 1});
    if (extent >= largest_sum) return std::nullopt;
    if (range.min == range.max) bound -= Wide{weight} * range.min;
    if (range.min != range.max) row.entries.push_back({atom.variable, weight});
  }
  if (extent >= largest_sum) return std::nullopt;
  row.bound = static_cast<Value>(bound);
  std::ranges::sort(row.entries, {}, &Entry::variable);
  for (std::size_t i = 1; i < row.entries.size(); ++i) {
    if (row.entries[i].variable == row.entries[i - 1].variable)
      row.entries[i].weight += std::exchange(row.entries[i - 1].weight, 0);
  }
  std::erase_if(row.entries, [](Entry entry) { return entry.weight == 0; });
  return row;
}

void Reduction::add_row(Row row) {
  row.changed = true;
  rows.push_back(std::move(row));
}

void Reduction::index_rows() {
  std::erase_if(rows, [](const Row& row) { return row.dropped; });
  starts_.assign(bounds.size() + 2, 0);
  for (const Row& row : rows) {
    for (const Entry entry : row.entries) ++starts_[entry.variable + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  uses_.resize(starts_.back());
  for (int index = 0; index < std::ssize(rows); ++index) {
    for (const Entry entry : rows[index].entries) uses_[starts_[entry.variable + 1]++] = index;
  }
}

void Reduction::write_back() {
  const std::vector<Constraint> old = std::exchange(model.constraints, {});
  model::Builder builder(model);
  if (infeasible) return static_cast<void>(builder.add(Kind::any, {model::Argument()}));
  for (int variable = 0; variable < model.variable_count(); ++variable) {
    const model::IntSet& domain = model.domain(variable);
    const Range range = bounds[variable];
    if (model.variables[variable].type == Type::set || range == Range{domain.front().min, domain.back().max})
      continue;
    model.variables[variable].domain = has_holes(variable)
                                           ? builder.add_set(model::intersection(domain, {range}))
                                           : builder.add_range(range.min, range.max);
  }
  // Constraints keep their order, on which the search depends.
  std::erase_if(rows, [](const Row& row) { return row.dropped; });
  std::ranges::stable_sort(rows, {}, &Row::source);
  auto other = others.begin();
  std::vector<model::Addend> terms;
  for (const Row& row : rows) {
    for (; other != others.end() && *other < row.source; ++other) model.constraints.push_back(old[*other]);
    if (!row.changed) {
      model.constraints.push_back(old[row.source]);
      continue;
    }
    terms.clear();
    for (const auto [variable, weight] : row.entries) terms.push_back({weight, model.atom_of(variable)});
    builder.set_line(old[row.source].line);
    builder.add_linear(terms, row.is_equation ? model::Relation::equal : model::Relation::at_most, row.bound);
  }
  for (; other != others.end(); ++other) model.constraints.push_back(old[*other]);
}

}  // namespace brood::presolve
