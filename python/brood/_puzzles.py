"""Sudoku, Flow Free and alphametics.

Solutions are counted up to `count`, so 2 tests uniqueness and None counts them all. The other options are those of
`brood.knapsacks`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._arrays import alone, like, records, whole_within
from ._calls import Progress, only, resources, run_batch
from ._results import (
    AlphameticSolution,
    AlphameticSolutions,
    FlowSolution,
    FlowSolutions,
    SudokuSolution,
    SudokuSolutions,
)

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._arrays import Records

_GRID_SHAPES = {shape for side in (4, 9, 16, 25) for shape in [(side, side), (side * side,)]}
_RULES = ("strict", "touch", "sparse")


def _most(count: int | None) -> int:
    if isinstance(count, bool):
        raise ValueError("count is the most solutions to count: give 2 to test uniqueness, or None to count them all")
    return 2**64 - 1 if count is None else whole_within("count", count, 1)


def _texts(name: str, given: Iterable[Any]) -> list[str]:
    if isinstance(given, (str, bytes)):
        raise ValueError(f"{name} must be a sequence of puzzles, not one text")
    texts = list(given)
    for index, text in enumerate(texts):
        if not isinstance(text, (str, bytes)):
            raise ValueError(f"{name}[{index}] is {text!r}, which is not text")
    return texts


def _texts_or_grids(name: str, given: Any) -> tuple[list[str], Records | None]:
    if not hasattr(given, "__len__"):
        given = list(given)
    if getattr(given, "ndim", 1) == 1 and isinstance(next(iter(given), ""), (str, bytes)):
        return _texts(name, given), None
    return [], records(name, given)


def _shapes(grids: Records | None) -> set[tuple[int, ...]]:
    if grids is None:
        return set()
    return {grid.shape for grid in grids} if isinstance(grids, list) else {grids.shape[1:]}


def _shaped(found: dict[str, Any], grids: Records | None) -> dict[str, Any]:
    return found | {"solution": found.get("solution") if grids is None else like(found["solution"], grids)}


def _batch_of_one(name: str, puzzle: Any) -> Any:
    return [puzzle] if isinstance(puzzle, str) else alone(name, puzzle)


def sudokus(
    puzzles: Any,
    threads: int | None = None,
    *,
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> SudokuSolutions:
    """Solve grids of side 4, 9, 16 or 25.

    `puzzles` is an array such as (records, 9, 9) or (records, 81), with 0 for a blank, or a sequence of texts.
    """
    texts, grids = _texts_or_grids("puzzles", puzzles)
    for shape in _shapes(grids) - _GRID_SHAPES:
        raise ValueError(f"a puzzle must have a shape such as (9, 9) or (81,), not {shape}")
    return run_batch(
        _core.sudokus,
        (texts, grids, _most(count), resources(threads, time_limit, memory_limit)),
        len(texts if grids is None else grids),
        progress,
        lambda found: SudokuSolutions(**_shaped(found, grids)),
    )


def sudoku(
    puzzle: str | ArrayLike,
    threads: int | None = None,
    *,
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> SudokuSolution:
    """Solve one record of `sudokus`."""
    batch = _batch_of_one("puzzle", puzzle)
    return only(lambda: sudokus(batch, threads, count=count, time_limit=time_limit, memory_limit=memory_limit))


def flows(
    boards: Any,
    threads: int | None = None,
    *,
    rule: str = "strict",
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> FlowSolutions:
    """Join each pair of ends on Flow Free boards.

    `boards` is an array (records, rows, columns), with 0 for an empty cell and a number for each pipe's two ends, or a
    sequence of texts. Under the `rule` "strict" every cell is used and no pipe runs beside itself, under "touch" one
    may, and under "sparse" cells may stay empty too.
    """
    texts, grids = _texts_or_grids("boards", boards)
    for shape in _shapes(grids):
        if len(shape) != 2 or 0 in shape:
            raise ValueError(f"a board must have the shape (rows, columns), not {shape}")
    if rule not in _RULES:
        raise ValueError(f"rule must be one of {_RULES}, not {rule!r}")
    return run_batch(
        _core.flows,
        (texts, grids, _RULES.index(rule), _most(count), resources(threads, time_limit, memory_limit)),
        len(texts if grids is None else grids),
        progress,
        lambda found: FlowSolutions(**_shaped(found, grids)),
    )


def flow(
    board: str | ArrayLike,
    threads: int | None = None,
    *,
    rule: str = "strict",
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> FlowSolution:
    """Solve one record of `flows`."""
    batch = _batch_of_one("board", board)
    return only(lambda: flows(batch, threads, rule=rule, count=count, time_limit=time_limit, memory_limit=memory_limit))


def alphametics(
    equations: Iterable[str],
    threads: int | None = None,
    *,
    base: int = 10,
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> AlphameticSolutions:
    """Give each letter a different digit, so that equations such as "SEND + MORE = MONEY" hold."""
    texts = _texts("equations", equations)
    arguments = texts, whole_within("base", base, 2, 36), _most(count), resources(threads, time_limit, memory_limit)
    return run_batch(_core.alphametics, arguments, len(texts), progress, lambda found: AlphameticSolutions(**found))


def alphametic(
    equation: str,
    threads: int | None = None,
    *,
    base: int = 10,
    count: int | None = 1,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> AlphameticSolution:
    """Solve one record of `alphametics`."""
    return only(
        lambda: alphametics([equation], threads, base=base, count=count, time_limit=time_limit, memory_limit=memory_limit)
    )
