"""Gives the native expression types those of their methods that need no speed."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, Union

import numpy as np

from .. import _core
from .._core import BoundedLinearExpression, IntVar, LinearExpr, NotBooleanVariable
from ._domain import Domain
from ._views import VariableView

IntegralT = Union[int, np.integer]
NumberT = Union[int, float, np.integer, np.floating]
BoolVarT = Union[IntVar, NotBooleanVariable]
LiteralT = Union[IntVar, NotBooleanVariable, int, np.integer, np.bool_]
VariableT = Union[IntVar, int, np.integer]
LinearExprT = Union[LinearExpr, int, np.integer]
ObjLinearExprT = Union[LinearExpr, int, float, np.integer, np.floating]
ArcT = tuple[IntegralT, IntegralT, LiteralT]
BoundedLinearExprT = Union[BoundedLinearExpression, bool]


def spread(arguments: tuple[Any, ...]) -> Iterable[Any]:
    """Return the items of a call that takes either one iterable or the items themselves."""
    if len(arguments) == 1 and hasattr(arguments[0], "__iter__"):
        items: Iterable[Any] = arguments[0]
        return items
    return arguments


def _is_fixed_to(literal: object, truth: int) -> bool:
    if isinstance(literal, NotBooleanVariable):
        return _is_fixed_to(~literal, 1 - truth)
    if isinstance(literal, IntVar):
        return _domain(literal) == Domain(truth, truth)
    # A model takes ~False, which is -1, as true, and ~True, which is -2, as false.
    return isinstance(literal, (int, np.integer, np.bool_)) and int(literal) in (truth, ~(1 - truth))


def object_is_a_true_literal(literal: LiteralT) -> bool:
    """Tell whether this is True, or a literal that its domain makes true."""
    return _is_fixed_to(literal, 1)


def object_is_a_false_literal(literal: LiteralT) -> bool:
    """Tell whether this is False, or a literal that its domain makes false."""
    return _is_fixed_to(literal, 0)


ObjectIsATrueLiteral = object_is_a_true_literal
ObjectIsAFalseLiteral = object_is_a_false_literal


def rebuild(model: _core.Model, exported: _core.Exported) -> Any:
    """Return the expression that has these (variable, coefficient) pairs and this constant."""
    terms, constant = exported
    return sum(coefficient * model.literal(variable) for variable, coefficient in terms) + constant


def _sum(*expressions: Any) -> Any:
    return sum(spread(expressions))


def _weighted_sum(expressions: Iterable[Any], coefficients: Iterable[Any]) -> Any:
    expressions, coefficients = list(expressions), list(coefficients)
    if len(expressions) != len(coefficients):
        raise ValueError(f"there are {len(expressions)} expressions, but {len(coefficients)} coefficients")
    return sum(map(operator.mul, expressions, coefficients))


def _same(expression: Any) -> Any:
    return expression


def _affine(expression: Any, coefficient: Any, offset: Any) -> Any:
    return expression * coefficient + offset


def _is_integer(expression: LinearExpr) -> bool:
    terms, constant = _core.terms_of(expression)
    return isinstance(constant, int) and all(isinstance(coefficient, int) for _, coefficient in terms)


def _spell(expression: LinearExpr) -> str:
    terms, constant = _core.terms_of(expression)
    parts = [(factor, str(x) if abs(factor) == 1 else f"{abs(factor)} * {x}") for x, factor in terms]
    if constant or not parts:
        parts.append((constant, str(abs(constant))))
    text = "".join((" - " if sign < 0 else " + ") + part for sign, part in parts)
    return f"({'-' if text[1] == '-' else ''}{text[3:]})"


def _reduce_sum(expression: LinearExpr) -> tuple[Any, ...]:
    terms, constant = _core.terms_of(expression)
    return _weighted_sum, ([x for x, _ in terms] + [constant], [factor for _, factor in terms] + [1])


def _literal(model: _core.Model, index: int) -> Any:
    return model.literal(index)


def _reduce_literal(literal: BoolVarT) -> tuple[Any, ...]:
    return _literal, (literal._model, literal.index)


def _name(variable: IntVar) -> str:
    return variable._model.variable(variable.index)[1]


def _set_name(variable: IntVar, name: str) -> None:
    variable._model.name_variable(variable.index, name)


def _with_name(variable: IntVar, name: str) -> IntVar:
    _set_name(variable, name)
    return variable


def _domain(variable: IntVar) -> Domain:
    return Domain.from_flat_intervals(variable._model.variable(variable.index)[0])


def _set_domain(variable: IntVar, domain: Domain) -> None:
    variable._model.set_domain(variable.index, domain.flattened_intervals())


def _with_domain(variable: IntVar, domain: Domain) -> IntVar:
    _set_domain(variable, domain)
    return variable


def _proto(variable: IntVar) -> VariableView:
    return VariableView(variable._model, variable.index)


def _spell_domain(variable: IntVar) -> str:
    ends = variable._model.variable(variable.index)[0]
    return ", ".join(str(low) if low == high else f"{low}..{high}" for low, high in zip(ends[::2], ends[1::2]))


def _spell_negation(negation: NotBooleanVariable) -> str:
    return f"not({~negation})"


def _spell_comparison(comparison: BoundedLinearExpression) -> str:
    return " ".join(map(str, _core.sides_of(comparison)))


def _not_linear(sign: str, advice: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise NotImplementedError(f"{sign} is not supported on an expression: use CpModel.{advice}")

    return refuse


def _extend(target: type, **attributes: object) -> None:
    for name, attribute in attributes.items():
        setattr(target, name, attribute)


_extend(
    LinearExpr,
    **dict.fromkeys(["sum", "Sum"], staticmethod(_sum)),
    **dict.fromkeys(["weighted_sum", "WeightedSum", "ScalProd"], staticmethod(_weighted_sum)),
    **dict.fromkeys(["term", "Term"], staticmethod(operator.mul)),
    **dict.fromkeys(["__truediv__", "__floordiv__", "__rtruediv__"], _not_linear("division", "add_division_equality")),
    affine=staticmethod(_affine),
    constant=staticmethod(_same),
    is_integer=_is_integer,
    __pos__=_same,
    __mod__=_not_linear("%", "add_modulo_equality"),
    __pow__=_not_linear("**", "add_multiplication_equality"),
    __abs__=_not_linear("abs", "add_abs_equality"),
    __and__=_not_linear("&", "add_bool_and"),
    __or__=_not_linear("|", "add_bool_or"),
    __xor__=_not_linear("^", "add_bool_xor"),
    __repr__=_spell,
    __reduce__=_reduce_sum,
)
_extend(
    IntVar,
    name=property(_name, _set_name),
    domain=property(_domain, _set_domain),
    proto=property(_proto),
    is_boolean=property(lambda variable: all(0 <= end <= 1 for end in variable.proto.domain)),
    with_name=_with_name,
    with_domain=_with_domain,
    Name=_name,
    Proto=_proto,
    Index=lambda variable: variable.index,
    __str__=lambda variable: variable.name or f"var_{variable.index}",
    __repr__=lambda variable: f"{variable}({_spell_domain(variable)})",
    __reduce__=_reduce_literal,
)
_extend(
    NotBooleanVariable,
    name=property(_spell_negation),
    Name=_spell_negation,
    Index=lambda negation: negation.index,
    __repr__=_spell_negation,
    __reduce__=_reduce_literal,
)
_extend(BoundedLinearExpression, __repr__=_spell_comparison)
