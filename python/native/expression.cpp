#include "python/native/expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

namespace brood::python {
namespace {

// It holds any double, and any integer of 64 bits.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);
constexpr Number two_to_63 = 0x1p63L;

// Nodes refer only to older nodes and to models, so they form no cycles and need no garbage collector.
struct LiteralNode {
  PyObject head;
  PyObject* owner;
  const Model* model;
  int literal;
};

// left + factor * right. A null `left` is 0, and a null `right` is 1.
struct SumNode {
  PyObject head;
  PyObject* left;
  PyObject* right;
  Number factor;
};

struct ComparisonNode {
  PyObject head;
  PyObject* left;
  PyObject* right;  // An expression or a number.
  int relation;     // As Py_LE.
};

struct {
  PyTypeObject* expression;
  PyTypeObject* sum;
  PyTypeObject* variable;
  PyTypeObject* negation;
  PyTypeObject* comparison;
} types;

template <class Node>
Node& as(PyObject* object) {
  return *reinterpret_cast<Node*>(object);
}

bool is_sum(PyObject* object) { return Py_TYPE(object) == types.sum; }
bool is_literal(PyObject* object) {
  return Py_TYPE(object) == types.variable || Py_TYPE(object) == types.negation;
}
bool is_expression(PyObject* object) { return is_sum(object) || is_literal(object); }
bool is_named(PyObject* object, std::string_view type) {
  return std::string_view(Py_TYPE(object)->tp_name).starts_with(type);
}

template <class... Parts>
[[noreturn]] void refuse(PyObject* exception, const Parts&... message) {
  PyErr_SetString(exception, concat(message...).c_str());
  throw py::error_already_set();
}

std::string shown(py::handle object) { return excerpt(py::repr(object).cast<std::string>()); }

// Runs the body of a slot, and turns its exceptions into Python's.
template <class Body>
PyObject* guarded(const Body& body) {
  try {
    return body();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const std::exception&) {
    PyErr_NoMemory();
  }
  return nullptr;
}

std::optional<Number> as_number(PyObject* object) {
  if (PyFloat_Check(object)) return PyFloat_AS_DOUBLE(object);
  if (!PyLong_Check(object)) {
    // An array of one element would convert, too.
    if (PyNumber_Check(object) == 0 || PySequence_Check(object) != 0) return std::nullopt;
    if (PyIndex_Check(object) == 0 || is_named(object, "numpy.bool")) {
      const double real = PyFloat_AsDouble(object);
      if (real == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
      return real;
    }
  }
  const long long whole = PyLong_AsLongLong(object);
  if (whole == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  return whole;
}

template <class Node>
Node& allocate(PyTypeObject* type) {
  Node* const node = PyObject_New(Node, type);
  if (node == nullptr) throw py::error_already_set();
  return *node;
}

void release(PyObject* object) {
  PyTypeObject* const type = Py_TYPE(object);
  PyObject_Free(object);
  Py_DECREF(type);
}

PyObject* new_sum(PyObject* left, Number factor, PyObject* right) {
  auto& node = allocate<SumNode>(types.sum);
  node.left = Py_XNewRef(left);
  node.right = Py_XNewRef(right);
  node.factor = factor;
  return &node.head;
}

// A sum of a million terms is a chain that deep, so this may not recurse. A child that dies too is rotated to
// the left until it has no such child on its right.
void free_sum(PyObject* object) {
  const auto dies_too = [](PyObject* child) {
    return child != nullptr && is_sum(child) && Py_REFCNT(child) == 1;
  };
  while (object != nullptr) {
    auto& node = as<SumNode>(object);
    if (dies_too(node.right)) {
      PyObject* const right = node.right;
      Py_SET_REFCNT(object, 1);
      node.right = std::exchange(as<SumNode>(right).left, object);
      object = right;
      continue;
    }
    Py_XDECREF(node.right);
    PyObject* left = node.left;
    if (!dies_too(left)) Py_CLEAR(left);
    release(std::exchange(object, left));
  }
}

void free_literal(PyObject* object) {
  Py_DECREF(as<LiteralNode>(object).owner);
  release(object);
}

void free_comparison(PyObject* object) {
  Py_DECREF(as<ComparisonNode>(object).left);
  Py_DECREF(as<ComparisonNode>(object).right);
  release(object);
}

PyObject* new_literal(PyObject* owner, const Model* model, int literal) {
  auto& node = allocate<LiteralNode>(literal < 0 ? types.negation : types.variable);
  node.owner = Py_NewRef(owner);
  node.model = model;
  node.literal = literal;
  return &node.head;
}

// Expressions outrank NumPy's scalars, so that `np.int64(3) <= x` comes here. Then so do arrays, which are
// given back to NumPy to be taken element by element.
PyObject* with_array(binaryfunc operation, PyObject* a, PyObject* b) {
  if (!is_named(a, "numpy.ndarray") && !is_named(b, "numpy.ndarray")) Py_RETURN_NOTIMPLEMENTED;
  const py::object to_array = py::module_::import("numpy").attr("asarray");
  return operation(to_array(py::handle(a)).ptr(), to_array(py::handle(b)).ptr());
}

template <int sign>
PyObject* combine(PyObject* a, PyObject* b) {
  return guarded([&] {
    if (is_expression(a) && is_expression(b)) return new_sum(a, sign, b);
    const bool number_first = is_expression(b);
    const std::optional<Number> number = as_number(number_first ? a : b);
    if (!number) return with_array(sign > 0 ? PyNumber_Add : PyNumber_Subtract, a, b);
    if (number_first && sign < 0)
      return new_sum(py::reinterpret_steal<py::object>(new_sum(nullptr, -1, b)).ptr(), *number, nullptr);
    PyObject* const expression = number_first ? b : a;
    return *number == 0 ? Py_NewRef(expression) : new_sum(expression, sign * *number, nullptr);
  });
}

PyObject* multiply(PyObject* a, PyObject* b) {
  return guarded([&] {
    if (is_expression(a) && is_expression(b))
      refuse(PyExc_TypeError,
             "a product of expressions is not linear: use CpModel.add_multiplication_equality");
    PyObject* const expression = is_expression(a) ? a : b;
    const std::optional<Number> number = as_number(expression == a ? b : a);
    if (!number) return with_array(PyNumber_Multiply, a, b);
    return *number == 1 ? Py_NewRef(expression) : new_sum(nullptr, *number, expression);
  });
}

PyObject* negate(PyObject* expression) {
  return guarded([&] { return new_sum(nullptr, -1, expression); });
}

PyObject* invert(PyObject* literal) {
  return guarded([&] {
    const auto& node = as<LiteralNode>(literal);
    if (!node.model->problem.is_boolean(modelling::variable_of(node.literal)))
      refuse(PyExc_TypeError, "only a Boolean can be negated, not ", shown(literal));
    return new_literal(node.owner, node.model, ~node.literal);
  });
}

PyObject* compare(PyObject* left, PyObject* right, int relation) {
  return guarded([&] {
    if (right == Py_None) Py_RETURN_NOTIMPLEMENTED;
    if (!is_expression(right) && !as_number(right))
      refuse(PyExc_TypeError, "an expression cannot be compared with ", shown(right));
    auto& node = allocate<ComparisonNode>(types.comparison);
    node.left = Py_NewRef(left);
    node.right = Py_NewRef(right);
    node.relation = relation;
    return &node.head;
  });
}

int truth_of_expression(PyObject* /*expression*/) {
  PyErr_SetString(PyExc_NotImplementedError,
                  "an expression has no truth value: ask the solver for its value");
  return -1;
}

// Lists and dictionaries need to know whether two variables are the same one.
int truth_of_comparison(PyObject* comparison) {
  const auto [head, left, right, relation] = as<ComparisonNode>(comparison);
  if ((relation == Py_EQ || relation == Py_NE) &&
      (left == right || (is_literal(left) && is_literal(right)))) {
    const auto key = [](PyObject* node) {
      return std::pair(as<LiteralNode>(node).model, as<LiteralNode>(node).literal);
    };
    return (left == right || key(left) == key(right)) == (relation == Py_EQ) ? 1 : 0;
  }
  PyErr_SetString(
      PyExc_NotImplementedError,
      "a constraint has no truth value, so `if`, `and`, `or`, `max` and a <= x <= b cannot take it");
  return -1;
}

Py_hash_t hash_of_expression(PyObject* expression) {
  if (is_sum(expression)) return static_cast<Py_hash_t>(reinterpret_cast<std::uintptr_t>(expression) / 16);
  // It is far from the hash of any small number, with which a dictionary would otherwise compare it.
  return (Py_hash_t{1} << 61) + as<LiteralNode>(expression).literal;
}

// Calls visit(variable's node, coefficient) for each term, from the last to the first. Returns the constant.
template <class Visit>
Number walk(py::handle expression, const Visit& visit) {
  if (!is_expression(expression.ptr())) {
    const std::optional<Number> number = as_number(expression.ptr());
    if (!number) refuse(PyExc_TypeError, "expected a linear expression, not ", shown(expression));
    return *number;
  }
  Number constant = 0;
  std::vector<std::pair<PyObject*, Number>> later;
  PyObject* next = expression.ptr();
  for (Number factor = 1;;) {
    if (next == nullptr) {
      constant += factor;
    } else if (is_literal(next)) {
      const auto& node = as<LiteralNode>(next);
      if (node.literal < 0) constant += factor;
      visit(node, node.literal < 0 ? -factor : factor);
    } else {
      const auto& node = as<SumNode>(next);
      if (node.left != nullptr) later.emplace_back(node.left, factor);
      next = node.right;
      factor *= node.factor;
      // Past 64 bits, a product or a sum of integers might be rounded.
      if (std::abs(factor) <= two_to_63 && std::abs(constant) <= two_to_63) continue;
      refuse(PyExc_OverflowError, "a number in an expression passes 64 bits, or is not a number");
    }
    if (later.empty()) return constant;
    std::tie(next, factor) = later.back();
    later.pop_back();
  }
}

int variable_within(const LiteralNode& node, Scope scope) {
  const int variable = modelling::variable_of(node.literal);
  if (node.model->lineage != scope.lineage || std::cmp_greater_equal(variable, scope.variables))
    refuse(PyExc_TypeError, shown(const_cast<PyObject*>(&node.head)), " is not a variable of this model");
  return variable;
}

modelling::Value to_whole(Number number) {
  // Through a double where it can, as x87 is slow to make an integer.
  const auto near = static_cast<double>(number);
  const bool fits = number >= -two_to_63 && number < two_to_63;
  const auto whole = !fits                     ? 0
                     : std::abs(near) < 0x1p53 ? static_cast<modelling::Value>(near)
                                               : static_cast<modelling::Value>(number);
  if (whole == number) return whole;
  if (!fits && !std::isnan(number)) refuse(PyExc_OverflowError, "a number passes 64 bits");
  refuse(PyExc_TypeError, "only an objective may have a number that is not whole, such as ",
         shown(py::float_(near)));
}

Number add_whole_terms(py::handle expression, int sign, Scope scope, modelling::LinearExpr& sum) {
  return walk(expression, [&](const LiteralNode& node, Number coefficient) {
    sum.terms.push_back({variable_within(node, scope), to_whole(sign * coefficient)});
  });
}

PyTypeObject* add_type(py::module_& module, const char* name, int size, PyTypeObject* base,
                       std::vector<PyType_Slot> slots) {
  slots.push_back({});
  const unsigned flags =
      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | (size == 0 ? Py_TPFLAGS_BASETYPE : 0);
  PyType_Spec specification = {name, size, 0, flags, slots.data()};
  PyObject* const type = PyType_FromSpecWithBases(&specification, reinterpret_cast<PyObject*>(base));
  if (type == nullptr) throw py::error_already_set();
  module.attr(std::strrchr(name, '.') + 1) = py::handle(type);
  return reinterpret_cast<PyTypeObject*>(type);
}

template <class Function>
PyType_Slot slot(int id, Function* function) {
  return {id, const_cast<void*>(reinterpret_cast<const void*>(function))};
}

}  // namespace

py::object make_literal(py::handle owner, int literal) {
  return py::reinterpret_steal<py::object>(new_literal(owner.ptr(), owner.cast<const Model*>(), literal));
}

modelling::RealExpr real_expression(py::handle expression, Scope scope) {
  modelling::RealExpr sum;
  sum.constant = walk(expression, [&](const LiteralNode& node, Number coefficient) {
    sum.terms.push_back({variable_within(node, scope), coefficient});
  });
  std::ranges::reverse(sum.terms);
  return sum;
}

modelling::LinearExpr whole_expression(py::handle expression, Scope scope) {
  modelling::LinearExpr sum;
  sum.constant = to_whole(add_whole_terms(expression, 1, scope, sum));
  std::ranges::reverse(sum.terms);
  return sum;
}

py::object to_python(Number number) {
  if (std::abs(number) < two_to_63 && number == std::rint(number)) return py::int_(to_whole(number));
  return py::float_(static_cast<double>(number));
}

modelling::Value whole_number(py::handle number) {
  const std::optional<Number> value = as_number(number.ptr());
  if (!value) refuse(PyExc_TypeError, "expected a whole number, not ", shown(number));
  return to_whole(*value);
}

std::optional<int> as_literal(py::handle literal, Scope scope) {
  if (!is_literal(literal.ptr())) return std::nullopt;
  variable_within(as<LiteralNode>(literal.ptr()), scope);
  return as<LiteralNode>(literal.ptr()).literal;
}

std::optional<modelling::Statement> as_statement(py::handle comparison, Scope scope) {
  if (Py_TYPE(comparison.ptr()) != types.comparison) return std::nullopt;
  const auto [head, left, right, relation] = as<ComparisonNode>(comparison.ptr());
  modelling::Statement statement{modelling::Form::linear};
  modelling::LinearExpr& sum = statement.expressions.emplace_back();
  Number difference = add_whole_terms(right, -1, scope, sum);
  difference -= add_whole_terms(left, 1, scope, sum);
  std::ranges::reverse(sum.terms);
  // No valid sum comes near the ends of 64 bits, so any bound out there says the same.
  const modelling::Value bound = to_whole(std::clamp(difference, 1 - two_to_63, two_to_63 - 2));
  const bool may_be_less = relation == Py_LT || relation == Py_LE,
             may_be_more = relation == Py_GT || relation == Py_GE;
  statement.numbers = {may_be_less ? INT64_MIN : bound + (relation == Py_GT ? 1 : 0),
                       may_be_more ? INT64_MAX : bound - (relation == Py_LT ? 1 : 0)};
  if (relation == Py_NE) statement.numbers = modelling::outside_of(bound, bound);
  return statement;
}

void bind_expressions(py::module_& module) {
  static PyMethodDef literal_methods[] = {{"negated", [](PyObject* self, PyObject*) { return invert(self); },
                                           METH_NOARGS, "Return the opposite literal."},
                                          {"Not", [](PyObject* self, PyObject*) { return invert(self); },
                                           METH_NOARGS, "Return the opposite literal."},
                                          {}};
  static PyGetSetDef literal_fields[] = {
      {"index", [](PyObject* self, void*) { return PyLong_FromLong(as<LiteralNode>(self).literal); }, nullptr,
       "The variable's place in its model, or for a negation, minus that less one.", nullptr},
      {"_model", [](PyObject* self, void*) { return Py_NewRef(as<LiteralNode>(self).owner); }, nullptr,
       nullptr, nullptr},
      {}};
  const auto literal_slots = [](const char* doc) {
    return std::vector{slot(Py_tp_doc, doc), slot(Py_tp_dealloc, free_literal), slot(Py_nb_invert, invert),
                       slot(Py_tp_methods, literal_methods), slot(Py_tp_getset, literal_fields)};
  };
  types.expression = add_type(
      module, "brood.cp_model.LinearExpr", 0, nullptr,
      {slot(Py_tp_doc, "A sum of variables times numbers, plus a constant."), slot(Py_nb_add, combine<1>),
       slot(Py_nb_subtract, combine<-1>), slot(Py_nb_multiply, multiply), slot(Py_nb_negative, negate),
       slot(Py_nb_bool, truth_of_expression), slot(Py_tp_richcompare, compare),
       slot(Py_tp_hash, hash_of_expression)});
  module.attr("LinearExpr").attr("__array_priority__") = 100;
  types.sum = add_type(module, "brood.cp_model.SumExpr", sizeof(SumNode), types.expression,
                       {slot(Py_tp_dealloc, free_sum)});
  types.variable = add_type(module, "brood.cp_model.IntVar", sizeof(LiteralNode), types.expression,
                            literal_slots("An integer variable. One within 0..1 is a Boolean too."));
  types.negation = add_type(module, "brood.cp_model.NotBooleanVariable", sizeof(LiteralNode),
                            types.expression, literal_slots("The negation of a Boolean variable."));
  types.comparison =
      add_type(module, "brood.cp_model.BoundedLinearExpression", sizeof(ComparisonNode), nullptr,
               {slot(Py_tp_doc, "A comparison of two expressions, for CpModel.add."),
                slot(Py_tp_dealloc, free_comparison), slot(Py_nb_bool, truth_of_comparison)});

  module.def("whole_number", whole_number);
  module.def("terms_of", [](py::handle expression) {
    py::list terms;
    const Number constant = walk(expression, [&](const LiteralNode& node, Number coefficient) {
      terms.append(py::make_tuple(make_literal(node.owner, modelling::variable_of(node.literal)),
                                  to_python(coefficient)));
    });
    terms.attr("reverse")();
    return py::make_tuple(terms, to_python(constant));
  });
  module.def("sides_of", [](py::handle comparison) {
    if (Py_TYPE(comparison.ptr()) != types.comparison) throw py::type_error("expected a comparison");
    const auto [head, left, right, relation] = as<ComparisonNode>(comparison.ptr());
    return py::make_tuple(py::handle(left), std::array{"<", "<=", "==", "!=", ">", ">="}[relation],
                          py::handle(right));
  });
}

}  // namespace brood::python
