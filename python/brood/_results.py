"""The results of the families' calls. A batch's result has a column for each field of one instance's."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, overload

import numpy as np

if TYPE_CHECKING:
    from ._arrays import Array

STATUSES = np.array(["optimal", "solved", "infeasible", "limit", "error"], object)


class Fields:
    """A result with named fields."""

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class Result(Fields):
    """The result of one instance.

    `status` is "optimal", "solved" (of a puzzle), "infeasible", "limit" or "error". After "limit" the other fields hold
    the best that was found, and after "error", `message` says what is wrong. It may also say why an
    instance is infeasible.
    """

    status: str
    message: str


One = TypeVar("One", bound=Result)
Many = TypeVar("Many", bound="Results[Any]")


class Results(Fields, Generic[One]):
    """The results of a batch, in its order. An index gives one instance's, and a slice a shorter batch's."""

    status: Array
    message: Array
    _one: ClassVar[type[Any]]

    def __init__(self, status: Array, message: dict[int, str], **columns: Any) -> None:
        messages = np.full(len(status), "", object)
        for record, text in message.items():
            messages[record] = text
        super().__init__(status=STATUSES[status], **columns, message=messages)

    def __len__(self) -> int:
        return len(self.status)

    @overload
    def __getitem__(self, record: int) -> One: ...

    @overload
    def __getitem__(self: Many, record: slice) -> Many: ...

    def __getitem__(self, record: int | slice) -> Any:
        fields = {name: None if column is None else column[record] for name, column in vars(self).items()}
        if isinstance(record, slice):
            part = copy.copy(self)
            vars(part).update(fields)
            return part
        return self._one(**{name: x.item() if isinstance(x, np.generic) else x for name, x in fields.items()})

    def __iter__(self) -> Iterator[One]:
        return (self[record] for record in range(len(self)))


class Packing(Result):
    """A knapsack's `value`, a `bound` that no packing passes, and which items are `taken`, or with counts, how often."""

    value: int
    bound: int
    taken: Array


class Packings(Results[Packing]):
    """As Packing, with a row for each record."""

    _one = Packing
    value: Array
    bound: Array
    taken: Array | list[Array]


class BinPlan(Result):
    """The number of `bins`, a `bound` that no plan goes below, and the plan.

    Without counts, `bin_of` has each item's bin, or -1 if no plan was found. With them, `patterns` lists pairs of a
    number of bins and what each holds, as {item: copies}.
    """

    bins: int
    bound: int
    bin_of: Array | None
    patterns: list[tuple[int, dict[int, int]]] | None


class BinPlans(Results[BinPlan]):
    """As BinPlan, with a row for each record."""

    _one = BinPlan
    bins: Array
    bound: Array
    bin_of: Array | list[Array] | None
    patterns: list[list[tuple[int, dict[int, int]]]] | None


class Deployment(Result):
    """The `minerals` won, a `bound` that no plan passes, the `zerg` used, and how many are `sent` to each base."""

    minerals: int
    bound: int
    zerg: int
    sent: Array


class Deployments(Results[Deployment]):
    """As Deployment, with a row for each record."""

    _one = Deployment
    minerals: Array
    bound: Array
    zerg: Array
    sent: Array | list[Array]


class Harvest(Result):
    """The `geodes` opened, a `bound` that no play passes, and the `plan` if it was asked for.

    The plan has the robot to pay for in each minute: 0 for ore, 1 for clay, 2 for obsidian, 3 for geodes, or -1 for none.
    """

    geodes: int
    bound: int
    plan: Array | None


class Harvests(Results[Harvest]):
    """As Harvest, with a row for each record."""

    _one = Harvest
    geodes: Array
    bound: Array
    plan: Array | None


class SudokuSolution(Result):
    """The `count` of solutions, and one `solution` in the puzzle's own form: "" or zeros if none was found."""

    count: int
    solution: str | Array


class SudokuSolutions(Results[SudokuSolution]):
    """As SudokuSolution, with a row for each record."""

    _one = SudokuSolution
    count: Array
    solution: Array | list[Array] | list[str]


class FlowSolution(Result):
    """The `count` of solutions, and each pipe's (row, column) cells in `paths`.

    For a board that was an array, `solution` is that array with the pipes drawn in.
    """

    count: int
    paths: dict[str, list[tuple[int, int]]]
    solution: Array | None


class FlowSolutions(Results[FlowSolution]):
    """As FlowSolution, with a row for each record."""

    _one = FlowSolution
    count: Array
    paths: list[dict[str, list[tuple[int, int]]]]
    solution: Array | list[Array] | None


class AlphameticSolution(Result):
    """The `count` of solutions, and one solution's `digits`, by letter in upper case."""

    count: int
    digits: dict[str, int]


class AlphameticSolutions(Results[AlphameticSolution]):
    """As AlphameticSolution, with a row for each record."""

    _one = AlphameticSolution
    count: Array
    digits: list[dict[str, int]]
