#include "python/native/model.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <random>
#include <utility>

#include "engine/modelling/solver.hpp"
#include "python/native/expression.hpp"

namespace brood::python {
namespace {

using modelling::LinearExpr;
using modelling::Problem;
using modelling::Statement;
using modelling::Value;

std::uint64_t new_lineage() {
  // Models that other processes have pickled get others.
  static std::uint64_t last = std::uint64_t{std::random_device()()} << 32;
  return ++last;
}

int constant_variable(Model& model, Value value) {
  const auto known = model.constants.find(value);
  if (known != model.constants.end()) return known->second;
  return model.constants[value] =
             model.change([&](Problem& problem) { return problem.add_variable({{value, value}}); });
}

// True, False, 1 and 0 are literals too, and so are ~True and ~False, which Python makes -2 and -1.
int literal_of(Model& model, py::handle object) {
  if (const std::optional<int> literal = as_literal(object, model.scope())) {
    if (model.problem.is_boolean(modelling::variable_of(*literal))) return *literal;
  } else if (PyNumber_Check(object.ptr()) != 0 && PySequence_Check(object.ptr()) == 0) {
    const Value value = whole_number(object);
    if (value >= -2 && value <= 1) return constant_variable(model, value & 1);
  }
  throw py::type_error(
      concat("expected a Boolean variable or its negation, not ", py::repr(object).cast<std::string>()));
}

std::vector<int> literals_of(Model& model, const py::iterable& objects) {
  std::vector<int> literals;
  for (const py::handle object : objects) literals.push_back(literal_of(model, object));
  return literals;
}

// A generator may add variables as it goes.
std::vector<LinearExpr> expressions_of(const Model& model, const py::iterable& objects) {
  std::vector<LinearExpr> expressions;
  for (const py::handle object : objects) expressions.push_back(whole_expression(object, model.scope()));
  return expressions;
}

std::vector<Value> numbers_of(const py::iterable& objects) {
  std::vector<Value> numbers;
  for (const py::handle object : objects) numbers.push_back(whole_number(object));
  return numbers;
}

modelling::Form form_named(std::string_view name) {
  const auto* const found = std::ranges::find(modelling::form_names, name);
  if (found == std::end(modelling::form_names))
    throw py::value_error(concat("no constraint is called ", name));
  return static_cast<modelling::Form>(found - std::begin(modelling::form_names));
}

int add_statement(Model& model, Statement& statement) {
  return model.change([&](Problem& problem) { return problem.add(std::move(statement)); });
}

// An expression as plain values: (variable, coefficient) pairs, and the constant.
template <class Expression, class Convert>
py::tuple export_expression(const Expression& expression, const Convert& convert) {
  py::list terms;
  for (const auto& term : expression.terms)
    terms.append(py::make_tuple(term.variable, convert(term.coefficient)));
  return py::make_tuple(terms, convert(expression.constant));
}

py::list export_expressions(const std::vector<LinearExpr>& expressions) {
  py::list all;
  for (const LinearExpr& expression : expressions) all.append(export_expression(expression, std::identity()));
  return all;
}

void bind_changes(py::class_<Model>& type) {
  type.def("new_variable",
           [](const py::object& self, const py::iterable& domain, std::string name) {
             modelling::Variable variable{numbers_of(domain), std::move(name)};
             const auto add = [&](Problem& problem) { return problem.add_variable(std::move(variable)); };
             return make_literal(self, self.cast<Model&>().change(add));
           })
      .def("constant",
           [](const py::object& self, py::handle value) {
             return make_literal(self, constant_variable(self.cast<Model&>(), whole_number(value)));
           })
      .def("add_comparison",
           [](Model& model, py::handle comparison) {
             std::optional<Statement> statement = as_statement(comparison, model.scope());
             return statement ? add_statement(model, *statement) : -1;
           })
      .def("add",
           [](Model& model, std::string_view form, const py::iterable& expressions,
              const py::iterable& numbers, const py::iterable& literals) {
             Statement statement{form_named(form), expressions_of(model, expressions), numbers_of(numbers),
                                 literals_of(model, literals)};
             return add_statement(model, statement);
           })
      .def("enforce",
           [](Model& model, int statement, const py::iterable& objects) {
             const std::vector<int> literals = literals_of(model, objects);
             model.change([&](Problem& problem) { problem.enforce(statement, literals); });
           })
      .def("set_objective",
           [](Model& model, py::handle expression, bool maximise) {
             std::optional<modelling::Objective> objective;
             if (!expression.is_none()) objective = {real_expression(expression, model.scope()), maximise};
             model.change([&](Problem& problem) { problem.set_objective(std::move(objective)); });
           })
      .def("add_strategy",
           [](Model& model, const py::iterable& expressions, std::uint8_t variable, std::uint8_t value) {
             modelling::Strategy strategy{expressions_of(model, expressions),
                                          static_cast<model::PickVariable>(variable),
                                          static_cast<model::PickValue>(value)};
             model.change([&](Problem& problem) { problem.add_strategy(std::move(strategy)); });
           })
      .def("add_hint",
           [](Model& model, py::handle variable, py::handle object) {
             const std::optional<int> literal = as_literal(variable, model.scope());
             if (!literal) throw py::type_error("a hint is for a variable, or for the negation of one");
             const Value value = whole_number(object);
             model.change([&](Problem& problem) { problem.add_hint(*literal, value); });
           })
      .def("add_assumptions",
           [](Model& model, const py::iterable& objects) {
             for (const int literal : literals_of(model, objects))
               model.change([&](Problem& problem) { problem.add_assumption(literal); });
           })
      .def("clear_hints", [](Model& model) { model.change([](Problem& problem) { problem.clear_hints(); }); })
      .def("clear_assumptions",
           [](Model& model) { model.change([](Problem& problem) { problem.clear_assumptions(); }); })
      .def("set_domain",
           [](Model& model, int variable, const py::iterable& objects) {
             std::vector<Value> domain = numbers_of(objects);
             model.change([&](Problem& problem) { problem.set_domain(variable, std::move(domain)); });
             std::erase_if(model.constants,
                           [&](const auto& constant) { return constant.second == variable; });
           })
      .def("name_variable",
           [](Model& model, int variable, std::string name) {
             model.change([&](Problem& problem) { problem.name_variable(variable, std::move(name)); });
           })
      .def("name_statement", [](Model& model, int statement, std::string name) {
        model.change([&](Problem& problem) { problem.name_statement(statement, std::move(name)); });
      });
}

void bind_questions(py::class_<Model>& type) {
  type.def_readonly("lineage", &Model::lineage)
      .def_property_readonly("variable_count",
                             [](const Model& model) { return model.problem.variables().size(); })
      .def_property_readonly("statement_count",
                             [](const Model& model) { return model.problem.statements().size(); })
      .def_property_readonly("has_objective",
                             [](const Model& model) { return model.problem.request().objective.has_value(); })
      .def("literal",
           [](const py::object& self, int literal) {
             if (std::cmp_greater_equal(modelling::variable_of(literal),
                                        self.cast<Model&>().scope().variables))
               throw py::value_error(concat("the model has no variable of index ", literal));
             return make_literal(self, literal);
           })
      .def("variable",
           [](const Model& model, int index) {
             const modelling::Variable& variable = model.problem.variables().at(index);
             return py::make_tuple(variable.domain, variable.name);
           })
      .def("statement",
           [](const Model& model, int index) {
             const Statement& statement = model.problem.statements().at(index);
             return py::make_tuple(modelling::form_names[static_cast<int>(statement.form)],
                                   export_expressions(statement.expressions), statement.numbers,
                                   statement.literals, statement.enforcement, statement.name);
           })
      .def("strategies",
           [](const Model& model) {
             py::list all;
             for (const auto& [expressions, variable, value] : model.problem.strategies())
               all.append(py::make_tuple(export_expressions(expressions), static_cast<int>(variable),
                                         static_cast<int>(value)));
             return all;
           })
      .def("request",
           [](const Model& model) {
             const auto& [objective, assumptions, hints] = model.problem.request();
             const py::object expression =
                 objective ? py::object(export_expression(objective->expression, to_python)) : py::none();
             return py::make_tuple(expression, objective && objective->maximise, assumptions, hints);
           })
      .def("validate", [](const Model& model) { return modelling::validate(model.problem); })
      .def("copy", [](const Model& model) {
        auto copy = std::make_unique<Model>();
        copy->problem = model.problem;
        copy->constants = model.constants;
        copy->lineage = model.lineage;
        return copy;
      });
}

}  // namespace

void bind_model(py::module_& module) {
  py::class_<Model> type(module, "Model");
  type.def(py::init([](std::optional<std::uint64_t> lineage) {
    auto model = std::make_unique<Model>();
    model->lineage = lineage ? *lineage : new_lineage();
    return model;
  }));
  bind_changes(type);
  bind_questions(type);
}

}  // namespace brood::python
