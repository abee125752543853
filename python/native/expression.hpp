// Variables, linear expressions and comparisons. An operator makes one small node and copies nothing, so a
// sum of n terms takes linear time. The types use Python's C interface directly, as a binding library's
// dispatch would cost several times as much as the node.
#pragma once

#include <pybind11/pybind11.h>

#include <optional>

#include "python/native/model.hpp"

namespace brood::python {

// `owner` is a Model.
py::object make_literal(py::handle owner, int literal);

// The calls below raise TypeError at an object of another kind, or at a variable outside the scope. A number
// is an expression too.
modelling::RealExpr real_expression(py::handle expression, Scope scope);
// This raises at a number that is not whole, too.
modelling::LinearExpr whole_expression(py::handle expression, Scope scope);
modelling::Value whole_number(py::handle number);
// An int if it is whole, and otherwise a float.
py::object to_python(long double number);
// None if it is not a variable or the negation of one.
std::optional<int> as_literal(py::handle literal, Scope scope);
// None if it is not a comparison.
std::optional<modelling::Statement> as_statement(py::handle comparison, Scope scope);

void bind_expressions(py::module_& module);

}  // namespace brood::python
