#include <brood/model.hpp>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "engine/modelling/solver.hpp"
#include "library/batch_call.hpp"

namespace brood::cp_model {
namespace {

using modelling::Form;
using Numbers = std::vector<std::int64_t>;

std::vector<int> codes_of(const Model::Literals& literals) {
  std::vector<int> codes;
  codes.reserve(literals.size());
  for (const BoolVar literal : literals) codes.push_back(literal.literal);
  return codes;
}

Model::Expressions prepended(LinearExpr first, Model::Expressions rest) {
  rest.insert(rest.begin(), std::move(first));
  return rest;
}

Numbers indices_of(const std::vector<Interval>& intervals, Numbers indices = {}) {
  for (const Interval interval : intervals) indices.push_back(interval.index);
  return indices;
}

void expect_same_size(std::size_t a, std::size_t b, const char* message) {
  if (a != b) throw std::invalid_argument(message);
}

modelling::Statement table_of(Form form, Model::Expressions expressions, const Model::Rows& rows) {
  Numbers cells;
  for (const Numbers& row : rows) {
    expect_same_size(row.size(), expressions.size(), "a row needs one number for each expression");
    cells.insert(cells.end(), row.begin(), row.end());
  }
  return {form, std::move(expressions), std::move(cells)};
}

modelling::Objective objective_of(const LinearExpr& expression, bool maximise) {
  modelling::Objective objective{{{}, static_cast<long double>(expression.constant)}, maximise};
  for (const auto [variable, coefficient] : expression.terms)
    objective.expression.terms.push_back({variable, static_cast<long double>(coefficient)});
  return objective;
}

Solution solution_of(const modelling::Result& result) {
  Solution solution{result.status, result.message, result.values, std::llrint(result.objective), {}, {}};
  if (result.bound) solution.bound = std::llrint(*result.bound);
  for (const int literal : result.conflict) solution.conflict.push_back({literal});
  return solution;
}

}  // namespace

Model::Model() : problem_(std::make_unique<modelling::Problem>()) {}
Model::Model(const Model& other) : problem_(std::make_unique<modelling::Problem>(*other.problem_)) {}
Model::~Model() = default;

Model& Model::operator=(const Model& other) {
  if (this != &other) *problem_ = *other.problem_;
  return *this;
}

IntVar Model::new_int_var(std::int64_t min, std::int64_t max) {
  return {problem_->add_variable({{min, max}})};
}

BoolVar Model::new_bool_var() { return {problem_->add_variable({{0, 1}})}; }

Interval Model::new_interval(LinearExpr start, LinearExpr size, LinearExpr end,
                             std::optional<BoolVar> present) {
  modelling::Statement interval{Form::interval, {std::move(start), std::move(size), std::move(end)}};
  if (present) interval.enforcement.push_back(present->literal);
  return {problem_->add(std::move(interval))};
}

Constraint Model::add(Comparison comparison) {
  Numbers domain{comparison.min, comparison.max};
  if (comparison.outside) domain = modelling::outside_of(comparison.min, comparison.max);
  modelling::Statement statement{Form::linear, {}, std::move(domain)};
  statement.expressions.push_back(std::move(comparison.expression));
  return {problem_->add(std::move(statement))};
}

Constraint Model::add_bool_or(const Literals& literals) {
  return {problem_->add({.form = Form::bool_or, .literals = codes_of(literals)})};
}

Constraint Model::add_bool_and(const Literals& literals) {
  return {problem_->add({.form = Form::bool_and, .literals = codes_of(literals)})};
}

Constraint Model::add_bool_xor(const Literals& literals) {
  return {problem_->add({.form = Form::bool_xor, .literals = codes_of(literals)})};
}

Constraint Model::add_at_most_one(const Literals& literals) {
  return {problem_->add({.form = Form::at_most_one, .literals = codes_of(literals)})};
}

Constraint Model::add_exactly_one(const Literals& literals) {
  return {problem_->add({.form = Form::exactly_one, .literals = codes_of(literals)})};
}

Constraint Model::add_max_equality(LinearExpr target, Expressions operands) {
  return {problem_->add({Form::maximum, prepended(std::move(target), std::move(operands))})};
}

Constraint Model::add_min_equality(LinearExpr target, Expressions operands) {
  return {problem_->add({Form::minimum, prepended(std::move(target), std::move(operands))})};
}

Constraint Model::add_abs_equality(LinearExpr target, LinearExpr operand) {
  return {problem_->add({Form::absolute, {std::move(target), std::move(operand)}})};
}

Constraint Model::add_multiplication_equality(LinearExpr target, Expressions factors) {
  return {problem_->add({Form::product, prepended(std::move(target), std::move(factors))})};
}

Constraint Model::add_division_equality(LinearExpr target, LinearExpr dividend, LinearExpr divisor) {
  return {problem_->add({Form::division, {std::move(target), std::move(dividend), std::move(divisor)}})};
}

Constraint Model::add_modulo_equality(LinearExpr target, LinearExpr dividend, LinearExpr divisor) {
  return {problem_->add({Form::modulo, {std::move(target), std::move(dividend), std::move(divisor)}})};
}

Constraint Model::add_element(LinearExpr index, Expressions entries, LinearExpr target) {
  return {problem_->add(
      {Form::element, prepended(std::move(target), prepended(std::move(index), std::move(entries)))})};
}

Constraint Model::add_all_different(Expressions expressions) {
  return {problem_->add({Form::all_different, std::move(expressions)})};
}

Constraint Model::add_allowed_assignments(Expressions expressions, const Rows& rows) {
  return {problem_->add(table_of(Form::allowed, std::move(expressions), rows))};
}

Constraint Model::add_forbidden_assignments(Expressions expressions, const Rows& rows) {
  return {problem_->add(table_of(Form::forbidden, std::move(expressions), rows))};
}

Constraint Model::add_automaton(Expressions word, std::int64_t start,
                                const std::vector<std::int64_t>& accepting,
                                const std::vector<Transition>& transitions) {
  Numbers numbers{start, std::ssize(accepting)};
  for (const std::int64_t state : accepting) numbers.push_back(state);
  for (const auto [from, label, to] : transitions) numbers.insert(numbers.end(), {from, label, to});
  return {problem_->add({Form::automaton, std::move(word), std::move(numbers)})};
}

Constraint Model::add_inverse(Expressions forward, const Expressions& backward) {
  expect_same_size(forward.size(), backward.size(), "inverse needs two arrays of one length");
  forward.insert(forward.end(), backward.begin(), backward.end());
  return {problem_->add({Form::inverse, std::move(forward)})};
}

Constraint Model::add_circuit(const std::vector<Arc>& arcs) {
  modelling::Statement circuit{Form::circuit};
  for (const auto [tail, head, used] : arcs) {
    circuit.numbers.insert(circuit.numbers.end(), {tail, head});
    circuit.literals.push_back(used.literal);
  }
  return {problem_->add(std::move(circuit))};
}

Constraint Model::add_no_overlap(const std::vector<Interval>& intervals) {
  return {problem_->add({Form::no_overlap, {}, indices_of(intervals)})};
}

Constraint Model::add_no_overlap_2d(const std::vector<Interval>& x, const std::vector<Interval>& y) {
  expect_same_size(x.size(), y.size(), "no_overlap_2d needs two intervals for each box");
  return {problem_->add({Form::no_overlap_2d, {}, indices_of(y, indices_of(x))})};
}

Constraint Model::add_cumulative(const std::vector<Interval>& intervals, Expressions demands,
                                 LinearExpr capacity) {
  demands.push_back(std::move(capacity));
  return {problem_->add({Form::cumulative, std::move(demands), indices_of(intervals)})};
}

void Model::only_enforce_if(Constraint constraint, BoolVar literal) {
  problem_->enforce(constraint.index, {&literal.literal, 1});
}

void Model::minimize(const LinearExpr& objective) { problem_->set_objective(objective_of(objective, false)); }

void Model::maximize(const LinearExpr& objective) { problem_->set_objective(objective_of(objective, true)); }

void Model::add_hint(IntVar variable, std::int64_t value) { problem_->add_hint(variable.index, value); }

void Model::add_hint(BoolVar literal, bool value) { problem_->add_hint(literal.literal, value ? 1 : 0); }

void Model::set_assumptions(const Literals& literals) {
  problem_->clear_assumptions();
  for (const BoolVar literal : literals) problem_->add_assumption(literal.literal);
}

std::int64_t Solution::value(const LinearExpr& expression) const {
  return modelling::evaluate(expression, values.value());
}

Solver::Solver() : solver_(std::make_unique<modelling::Solver>()) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Solution Solver::solve(const Model& model, const SolveOptions& options, const Limits& limits) {
  const library::CallLimits call(limits);
  modelling::Options settings{.time = limits.time,
                              .memory = limits.memory,
                              .cancelled = call.context().cancelled,
                              .seed = options.seed,
                              .enumerate = options.enumerate};
  if (options.on_solution)
    settings.on_solution = [&](const modelling::Result& result) {
      return options.on_solution(solution_of(result));
    };
  solver_->load(*model.problem_, settings);
  modelling::Result result = solver_->solve(settings);
  if (result.status == Status::infeasible && options.minimal_conflict)
    result.conflict = solver_->minimal_assumptions(settings).parts;
  return solution_of(result);
}

}  // namespace brood::cp_model
