"""Lets a native model be pickled, as plain values from which it is built again."""

from __future__ import annotations

import copyreg
from typing import Any

from .. import _core
from ._expressions import rebuild


def _restore(lineage: int, variables: Any, statements: Any, strategies: Any, request: Any) -> _core.Model:
    model = _core.Model(lineage)
    for domain, name in variables:
        model.new_variable(domain, name)
    for form, expressions, numbers, literals, enforcement, name in statements:
        index = model.add(form, (rebuild(model, each) for each in expressions), numbers, map(model.literal, literals))
        model.name_statement(index, name)
        if enforcement:
            model.enforce(index, map(model.literal, enforcement))
    for expressions, variable, value in strategies:
        model.add_strategy((rebuild(model, each) for each in expressions), variable, value)
    objective, maximise, assumptions, hints = request
    model.set_objective(objective and rebuild(model, objective), maximise)
    model.add_assumptions(map(model.literal, assumptions))
    for variable, value in hints:
        model.add_hint(model.literal(variable), value)
    return model


def _reduce(model: _core.Model) -> Any:
    variables = [model.variable(index) for index in range(model.variable_count)]
    statements = [model.statement(index) for index in range(model.statement_count)]
    return _restore, (model.lineage, variables, statements, model.strategies(), model.request())


def allow_pickling() -> None:
    """Register the native model with pickle and copy."""
    copyreg.pickle(_core.Model, _reduce)
