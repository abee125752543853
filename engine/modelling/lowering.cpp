#include "engine/modelling/lowering.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/core/errors.hpp"

namespace brood::modelling {

bool Lowering::can_follow(const Problem& problem) const {
  return identity_ == problem.identity() &&
         std::ranges::all_of(std::span(problem.edits()).subspan(edits_),
                             [&](int statement) { return std::cmp_greater_equal(statement, statements_); });
}

void Lowering::follow(const Problem& problem, const Deadline& deadline) {
  deadline_ = deadline;
  identity_ = problem.identity();
  edits_ = problem.edits().size();
  builder_.set_line(line_ = 0);
  const std::size_t known = variables_.size();
  for (const Variable& variable : std::span(problem.variables()).subspan(known)) lower_variable(variable);
  if (variables_.size() > known) builder_.show(builder_.add_atoms(std::span(variables_).subspan(known)));
  for (const Strategy& strategy : std::span(problem.strategies()).subspan(strategies_))
    builder_.add_search(builder_.add_atoms(atoms_of(strategy.expressions)), strategy.variable,
                        strategy.value);
  strategies_ = problem.strategies().size();
  for (; statements_ < problem.statements().size(); ++statements_) {
    builder_.set_line(line_ = static_cast<int>(statements_) + 1);
    lower(problem, problem.statements()[statements_]);
  }
  builder_.set_line(line_ = 0);
}

void Lowering::lower_variable(const Variable& variable) {
  const auto invalid = [&](std::string_view why) {
    return model::Error(0, "variable ", variables_.size(), variable.name.empty() ? "" : " ", variable.name,
                        ": ", why);
  };
  model::IntSet domain;
  try {
    domain = ranges_of(variable.domain);
  } catch (const std::invalid_argument& error) {
    throw invalid(error.what());
  }
  if (domain.empty()) throw invalid("its domain is empty");
  const Value min = domain.front().min, max = domain.back().max;
  if (min < -largest_value || max > largest_value) throw invalid("its bounds must lie within 2^62 of zero");
  const model::Type type = min >= 0 && max <= 1 ? model::Type::boolean : model::Type::integer;
  if (min == max) return variables_.push_back({min, -1, type});
  const int set = domain.size() == 1 ? builder_.add_range(min, max) : builder_.add_set(std::move(domain));
  variables_.push_back(builder_.add_variable(type, set));
}

void Lowering::lower(const Problem& problem, const Statement& statement) {
  const Atom condition = all_of(literals_of(statement.enforcement));
  if (is_false(condition)) return;
  switch (statement.form) {
    case Form::linear:
      return lower_linear(statement, condition);
    case Form::bool_or:
    case Form::bool_and:
    case Form::bool_xor:
    case Form::at_most_one:
    case Form::exactly_one:
      return lower_boolean(statement, condition);
    case Form::maximum:
    case Form::minimum:
    case Form::absolute:
    case Form::product:
    case Form::division:
    case Form::modulo:
    case Form::element:
      return lower_function(statement, condition);
    case Form::all_different:
      return lower_all_different(statement, condition);
    case Form::allowed:
    case Form::forbidden:
      return lower_table(statement, condition);
    case Form::automaton:
      return lower_automaton(statement);
    case Form::inverse:
      return lower_inverse(statement, condition);
    case Form::circuit:
    case Form::multiple_circuit:
      return lower_circuit(statement);
    case Form::interval: {
      const std::vector<LinearExpr>& parts = statement.expressions;
      post(sum_of(parts[0] + parts[1] - parts[2]), Relation::equal, 0, condition);
      return post(sum_of(parts[1]), Relation::at_least, 0, condition);
    }
    case Form::no_overlap:
      return lower_no_overlap(tasks_of(problem, statement.numbers, condition));
    case Form::no_overlap_2d:
      return lower_no_overlap_2d(tasks_of(problem, statement.numbers, condition));
    case Form::cumulative:
      return lower_cumulative(statement, tasks_of(problem, statement.numbers, condition), condition);
    case Form::reservoir:
      return lower_reservoir(statement, condition);
  }
}

Atom Lowering::literal(int literal) const {
  const Atom atom = variables_[variable_of(literal)];
  if (atom.type != model::Type::boolean)
    throw model::Error(line_, "a literal's domain is no longer within 0..1");
  return literal < 0 ? ~atom : atom;
}

Range Lowering::bounds(Atom atom) const {
  if (atom.is_constant()) return {atom.value, atom.value};
  const model::IntSet& domain = model_.domain(atom.variable);
  return atom.negated ? Range{0, 1} : Range{domain.front().min, domain.back().max};
}

// Each variable stands once in the sum.
Lowering::Sum Lowering::sum_of(const LinearExpr& expression) const {
  Sum sum{{}, expression.constant};
  sum.terms.reserve(expression.terms.size());
  for (const auto [variable, coefficient] : expression.terms) {
    const Atom atom = variables_[variable];
    if (!atom.is_constant()) sum.terms.push_back({coefficient, atom});
    sum.constant += checked(Wide{coefficient} * atom.value);
  }
  const auto variable = [](const model::Addend& term) { return term.atom.variable; };
  if (!std::ranges::is_sorted(sum.terms, {}, variable)) std::ranges::sort(sum.terms, {}, variable);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < sum.terms.size();) {
    const Atom atom = sum.terms[i].atom;
    Wide weight = 0;
    for (; i < sum.terms.size() && sum.terms[i].atom == atom; ++i) weight += sum.terms[i].weight;
    if (weight != 0) sum.terms[kept++] = {checked(weight), atom};
  }
  sum.terms.resize(kept);
  return sum;
}

Value Lowering::checked(Wide value) const {
  if (model::magnitude(value) > largest_value)
    throw model::Error(line_, "integer overflow: a value could pass 2^62");
  return static_cast<Value>(value);
}

Atom Lowering::new_integer(Wide min, Wide max) {
  return builder_.add_variable(model::Type::integer, builder_.add_range(checked(min), checked(max)), true);
}

Atom Lowering::new_integer(model::IntSet domain) {
  return builder_.add_variable(model::Type::integer, builder_.add_set(std::move(domain)), true);
}

Atom Lowering::new_boolean() {
  return builder_.add_variable(model::Type::boolean, builder_.add_range(0, 1), true);
}

Atom Lowering::atom_of(Sum sum) {
  if (sum.terms.size() == 1 && sum.terms[0].weight == 1 && sum.constant == 0) return sum.terms[0].atom;
  const Range range = range_of(sum);
  if (range.min == range.max) return {range.min};
  const Atom total = new_integer(range.min, range.max);
  sum.terms.push_back({-1, total});
  post(std::move(sum), Relation::equal, 0);
  return total;
}

Range Lowering::range_of(const Sum& sum) const {
  Wide min = sum.constant, max = sum.constant;
  for (const auto& [weight, atom] : sum.terms) {
    const Range range = bounds(atom);
    min += checked(Wide{weight} * (weight > 0 ? range.min : range.max));
    max += checked(Wide{weight} * (weight > 0 ? range.max : range.min));
  }
  return {checked(min), checked(max)};
}

Atoms Lowering::atoms_of(std::span<const LinearExpr> expressions) {
  Atoms atoms;
  atoms.reserve(expressions.size());
  for (const LinearExpr& expression : expressions) atoms.push_back(atom_of(expression));
  return atoms;
}

Atoms Lowering::literals_of(std::span<const int> literals) const {
  Atoms atoms(literals.size());
  std::ranges::transform(literals, atoms.begin(), [&](int each) { return literal(each); });
  return atoms;
}

Atom Lowering::all_of(Atoms literals) {
  if (std::ranges::any_of(literals, is_false)) return Atom::truth(false);
  std::erase_if(literals, is_true);
  if (literals.size() <= 1) return literals.empty() ? Atom::truth(true) : literals[0];
  post(Kind::all, {literals});
  return reify_last();
}

Atom Lowering::equals(Atom atom, Value value) {
  const Range range = bounds(atom);
  if (value < range.min || value > range.max) return Atom::truth(false);
  if (range.min == range.max) return Atom::truth(true);
  if (atom.type == model::Type::boolean) return value == 1 ? atom : ~atom;
  post(Kind::equal, {one(atom), one({value})});
  return reify_last();
}

Atom Lowering::stand_in(Atom atom, model::IntSet domain, Atom condition) {
  if (is_true(condition)) return atom;
  const Atom copy = new_integer(std::move(domain));
  post({{{1, atom}, {-1, copy}}}, Relation::equal, 0, condition);
  return copy;
}

Atom Lowering::or_zero(Atom atom, Atom condition) {
  if (is_true(condition)) return atom;
  if (is_false(condition)) return {0};
  if (atom.is_constant()) return atom_of(Sum{{{atom.value, condition}}});
  const Range range = bounds(atom);
  const Atom copy =
      stand_in(atom, {{std::min<Value>(range.min, 0), std::max<Value>(range.max, 0)}}, condition);
  post({{{1, copy}}}, Relation::equal, 0, ~condition);
  return copy;
}

void Lowering::note_posted(int constraint, Atom condition) {
  if (!is_true(condition)) builder_.enforce(constraint, condition);
  if (constraint % 1024 == 0 && deadline_.passed()) throw Stopped();
}

void Lowering::post(Kind kind, std::initializer_list<std::span<const Atom>> arguments, Atom condition) {
  std::vector<model::Argument> runs;
  runs.reserve(arguments.size());
  for (const std::span<const Atom> atoms : arguments) runs.push_back(builder_.add_atoms(atoms));
  note_posted(builder_.add(kind, runs), condition);
}

void Lowering::post(Sum sum, Relation relation, Wide bound, Atom condition) {
  const Range range = range_of(sum);
  if (relation == Relation::at_most ? range.max <= bound
                                    : relation == Relation::at_least && range.min >= bound)
    return;
  // Beyond the sum's range one bound is as good as another, and a near one cannot overflow.
  bound = std::clamp(bound, Wide{range.min} - 1, Wide{range.max} + 1) - sum.constant;
  if (model::magnitude(bound) > model::max_value) checked(bound);
  if (sum.terms.size() != 1 || sum.terms[0].weight * Wide{sum.terms[0].weight} != 1)
    return note_posted(builder_.add_linear(sum.terms, relation, static_cast<Value>(bound)), condition);

  // The solver has a literal for each comparison with a constant.
  const auto [sign, atom] = sum.terms[0];
  const Atom value{static_cast<Value>(sign * bound)};
  const Kind kind = relation == Relation::equal       ? Kind::equal
                    : relation == Relation::not_equal ? Kind::not_equal
                                                      : Kind::at_most;
  const bool swapped = kind == Kind::at_most && (relation == Relation::at_least) == (sign > 0);
  post(kind, {one(swapped ? value : atom), one(swapped ? atom : value)}, condition);
}

Atom Lowering::reify_last() {
  const Atom holds = new_boolean();
  builder_.enforce(static_cast<int>(model_.constraints.size()) - 1, holds, model::Reification::full);
  return holds;
}

Atom Lowering::is_at_most(Sum sum, Value bound) {
  const Range range = range_of(sum);
  if (range.max <= bound || range.min > bound) return Atom::truth(range.max <= bound);
  post(std::move(sum), Relation::at_most, bound);
  return reify_last();
}

}  // namespace brood::modelling
