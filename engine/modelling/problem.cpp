#include "engine/modelling/problem.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

namespace brood::modelling {
namespace {

template <class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) throw std::invalid_argument(concat(message...));
}

bool takes_enforcement(Form form) {
  return form != Form::circuit && form != Form::multiple_circuit && form != Form::automaton;
}

}  // namespace

model::IntSet ranges_of(std::span<const Value> domain) {
  require(domain.size() % 2 == 0, "a domain must list two ends for each range");
  model::IntSet set;
  for (std::size_t i = 0; i < domain.size(); i += 2) {
    const model::Range range{domain[i], domain[i + 1]};
    if (range.min > range.max) continue;
    require(set.empty() || set.back().max < range.min, "the ranges of a domain must ascend");
    if (set.empty() || set.back().max + 1 < range.min) set.push_back(range);
    set.back().max = range.max;
  }
  return set;
}

std::vector<Value> outside_of(Value min, Value max) {
  if (min > max) return {INT64_MIN, INT64_MAX};
  std::vector<Value> domain;
  if (min > INT64_MIN) domain = {INT64_MIN, min - 1};
  if (max < INT64_MAX) domain.insert(domain.end(), {max + 1, INT64_MAX});
  return domain;
}

Value evaluate(const LinearExpr& expression, std::span<const Value> values) {
  Wide sum = expression.constant;
  bool overflowed = false;
  for (const auto [variable, coefficient] : expression.terms) {
    require(variable >= 0 && variable < std::ssize(values), "a variable is not of the model that was solved");
    overflowed |= __builtin_add_overflow(sum, Wide{coefficient} * values[variable], &sum);
  }
  if (overflowed || model::magnitude(sum) > INT64_MAX) throw std::overflow_error("the value passes 64 bits");
  return static_cast<Value>(sum);
}

std::uint64_t Problem::Identity::next() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

bool Problem::is_boolean(int variable) const {
  const std::vector<Value>& domain = variables_.at(variable).domain;
  return !domain.empty() && domain.front() >= 0 && domain.back() <= 1;
}

void Problem::check_variable(int variable) const {
  require(variable >= 0 && variable < std::ssize(variables_), "a variable is not of this model");
}

void Problem::check_literal(int literal) const {
  check_variable(variable_of(literal));
  require(is_boolean(variable_of(literal)), "a literal must be a variable within 0..1, or its negation");
}

void Problem::check_intervals(std::span<const Value> intervals) const {
  for (const Value index : intervals) {
    require(index >= 0 && index < std::ssize(statements_) && statements_[index].form == Form::interval,
            "an interval is not of this model");
  }
}

void Problem::check_shape(const Statement& statement) const {
  const std::size_t expressions = statement.expressions.size();
  const std::size_t literals = statement.literals.size();
  const std::vector<Value>& numbers = statement.numbers;
  const auto expect = [&](bool holds, std::string_view what) {
    require(holds, form_names[static_cast<int>(statement.form)], " needs ", what);
  };
  switch (statement.form) {
    case Form::linear:
      ranges_of(numbers);
      return expect(expressions == 1, "one expression");
    case Form::maximum:
    case Form::minimum:
      return expect(expressions >= 2, "at least one operand");
    case Form::absolute:
      return expect(expressions == 2, "one operand");
    case Form::product:
      return expect(expressions >= 1, "a target");
    case Form::division:
    case Form::modulo:
    case Form::interval:
      return expect(expressions == 3, "three expressions");
    case Form::element:
      return expect(expressions >= 3, "at least one entry");
    case Form::allowed:
    case Form::forbidden:
      return expect(expressions > 0 && numbers.size() % expressions == 0, "an expression, and whole rows");
    case Form::automaton:
      return expect(numbers.size() >= 2 && numbers[1] >= 0 && numbers[1] <= std::ssize(numbers) - 2 &&
                        (std::ssize(numbers) - 2 - numbers[1]) % 3 == 0,
                    "transitions of three numbers each");
    case Form::inverse:
      return expect(expressions % 2 == 0, "two arrays of one length");
    case Form::circuit:
    case Form::multiple_circuit:
      return expect(literals > 0 && numbers.size() == 2 * literals, "at least one arc");
    case Form::no_overlap:
      return check_intervals(numbers);
    case Form::no_overlap_2d:
      check_intervals(numbers);
      return expect(numbers.size() % 2 == 0, "two intervals for each box");
    case Form::cumulative:
      check_intervals(numbers);
      return expect(expressions == numbers.size() + 1, "one demand for each interval");
    case Form::reservoir:
      expect(expressions == 2 * literals, "a time, a change and a literal for each event");
      return expect(numbers.size() == 2 && numbers[0] <= 0 && numbers[1] >= 0,
                    "a range of levels that holds 0");
    default:
      return;
  }
}

int Problem::add_variable(Variable variable) {
  variables_.push_back(std::move(variable));
  return static_cast<int>(variables_.size()) - 1;
}

int Problem::add(Statement statement) {
  for (const LinearExpr& expression : statement.expressions) {
    for (const LinearExpr::Term term : expression.terms) check_variable(term.variable);
  }
  for (const int literal : statement.literals) check_literal(literal);
  for (const int literal : statement.enforcement) check_literal(literal);
  require(statement.enforcement.empty() || takes_enforcement(statement.form), "this cannot be enforced");
  check_shape(statement);
  statements_.push_back(std::move(statement));
  return static_cast<int>(statements_.size()) - 1;
}

void Problem::enforce(int statement, std::span<const int> literals) {
  require(statement >= 0 && statement < std::ssize(statements_), "a constraint is not of this model");
  Statement& enforced = statements_[statement];
  require(takes_enforcement(enforced.form), "only_enforce_if is not supported on ",
          form_names[static_cast<int>(enforced.form)]);
  for (const int literal : literals) check_literal(literal);
  enforced.enforcement.insert(enforced.enforcement.end(), literals.begin(), literals.end());
  edits_.push_back(statement);
}

void Problem::add_strategy(Strategy strategy) {
  for (const LinearExpr& expression : strategy.expressions) {
    for (const LinearExpr::Term term : expression.terms) check_variable(term.variable);
  }
  strategies_.push_back(std::move(strategy));
}

void Problem::set_domain(int variable, std::vector<Value> domain) {
  check_variable(variable);
  variables_[variable].domain = std::move(domain);
  identity_ = {};
}

void Problem::set_objective(std::optional<Objective> objective) {
  if (objective) {
    for (const RealExpr::Term& term : objective->expression.terms) check_variable(term.variable);
  }
  request_.objective = std::move(objective);
}

void Problem::add_assumption(int literal) {
  check_literal(literal);
  request_.assumptions.push_back(literal);
}

void Problem::add_hint(int literal, Value value) {
  check_variable(variable_of(literal));
  request_.hints.emplace_back(variable_of(literal), literal >= 0 ? value : value == 0 ? 1 : 0);
}

}  // namespace brood::modelling
