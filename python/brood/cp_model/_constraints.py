"""Handles to the constraints and intervals of a model."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import _core
from ._expressions import LinearExprT, LiteralT, rebuild, spread
from ._unsupported import Partial, refuse


class _Handle(Partial):
    __slots__ = ("_model", "_index")

    def __init__(self, model: _core.Model, index: int) -> None:
        self._model = model
        self._index = index

    @property
    def index(self) -> int:
        """Its place among the model's constraints and intervals."""
        return self._index

    @property
    def name(self) -> str:
        """Its name, or ""."""
        return self._model.statement(self._index)[5]

    @name.setter
    def name(self, name: str) -> None:
        self._model.name_statement(self._index, name)

    def Index(self) -> int:
        """Return `index`."""
        return self._index

    def Name(self) -> str:
        """Return `name`."""
        return self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Handle) and (self._model, self._index) == (other._model, other._index)

    def __hash__(self) -> int:
        return self._index


class Constraint(_Handle):
    """A constraint that has been added to a model."""

    __slots__ = ()

    def only_enforce_if(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Require the constraint only when all the literals are true."""
        try:
            self._model.enforce(self._index, spread(literals))
        except ValueError:
            form = self._model.statement(self._index)[0]
            if form in ("circuit", "multiple_circuit", "automaton"):
                refuse(f"add_{form}(...)", "only_enforce_if")
            raise
        return self

    def with_name(self, name: str) -> Constraint:
        """Name the constraint."""
        self.name = name
        return self

    def __repr__(self) -> str:
        return f"Constraint({self.name or self._index}: {self._model.statement(self._index)[0]})"

    OnlyEnforceIf = only_enforce_if
    WithName = with_name


class IntervalVar(_Handle):
    """An interval whose start plus its size is its end, if it is present."""

    __slots__ = ()

    def _part(self, place: int) -> Any:
        return rebuild(self._model, self._model.statement(self._index)[1][place])

    def start_expr(self) -> LinearExprT:
        """Return the start."""
        start: LinearExprT = self._part(0)
        return start

    def size_expr(self) -> LinearExprT:
        """Return the size."""
        size: LinearExprT = self._part(1)
        return size

    def end_expr(self) -> LinearExprT:
        """Return the end."""
        end: LinearExprT = self._part(2)
        return end

    def presence_literals(self) -> list[LiteralT]:
        """Return the literals that say whether the interval is present."""
        return [self._model.literal(literal) for literal in self._model.statement(self._index)[4]]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        presence = "".join(f", is_present = {literal}" for literal in self.presence_literals())
        return f"{self.name}(start = {self.start_expr()}, size = {self.size_expr()}, end = {self.end_expr()}{presence})"

    StartExpr = start_expr
    SizeExpr = size_expr
    EndExpr = end_expr
