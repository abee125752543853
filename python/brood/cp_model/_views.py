"""Stand-ins for the few parts of CP-SAT's protocol buffers that programs commonly read or change."""

from __future__ import annotations

from collections.abc import MutableSequence
from typing import TYPE_CHECKING, Any

from ._unsupported import Partial

if TYPE_CHECKING:
    from .._core import Model


class DomainView(MutableSequence[int]):
    """The two ends of each range of a variable's domain. Changing it changes the model."""

    def __init__(self, model: Model, index: int) -> None:
        self._model, self._index = model, index

    def _ends(self) -> list[int]:
        return self._model.variable(self._index)[0]

    def __len__(self) -> int:
        return len(self._ends())

    def __getitem__(self, place: Any) -> Any:
        return self._ends()[place]

    def __setitem__(self, place: Any, value: Any) -> None:
        ends = self._ends()
        ends[place] = value
        self._model.set_domain(self._index, ends)

    def __delitem__(self, place: Any) -> None:
        ends = self._ends()
        del ends[place]
        self._model.set_domain(self._index, ends)

    def insert(self, index: int, value: int) -> None:
        """Insert an end before `index`."""
        self[index:index] = [value]

    def __eq__(self, other: object) -> bool:
        return self._ends() == other

    def __repr__(self) -> str:
        return repr(self._ends())


class VariableView(Partial):
    """A variable's `domain` and `name`."""

    __slots__ = ("_model", "_index")

    def __init__(self, model: Model, index: int) -> None:
        self._model, self._index = model, index

    @property
    def domain(self) -> DomainView:
        """The two ends of each range."""
        return DomainView(self._model, self._index)

    @property
    def name(self) -> str:
        """The variable's name."""
        return self._model.variable(self._index)[1]
