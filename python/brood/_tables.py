"""Knapsacks and bin packings whose items are the rows of a pandas DataFrame.

A frame is read as the command line reads a spreadsheet, and the keywords are its options: `value="NPV"` is `--value NPV`.
A keyword that may be repeated takes a list, or a dictionary for COLUMN=AMOUNT, and a flag takes True.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from . import _core
from ._calls import Progress, only, resources, run
from ._results import Result

DataFrame = Any
R = TypeVar("R", bound=Result)


class TablePacking(Result):
    """The `value`, a `bound` on it, the copies `taken` as a Series, the `chosen` rows, and `remarks` on the reading.

    The value is None if no packing was found. `details` has the fields that the command line would print as JSON, such
    as the answers to `best`, `why` and `sweep`.
    """

    value: float | None
    bound: float | None
    taken: Any
    chosen: DataFrame
    details: dict[str, Any]
    remarks: list[str]


class TablePlan(Result):
    """The number of `bins`, a `bound` on it, and `remarks` on the reading.

    `patterns` lists pairs of a number of bins and the index labels of what each holds.
    """

    bins: int | None
    bound: int | None
    patterns: list[tuple[int, list[Any]]]
    remarks: list[str]


def _as_words(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    def word(value: Any) -> str:
        return np.format_float_positional(value, trim="-") if isinstance(value, float) else str(value)

    words = []
    for keyword, given in options.items():
        if isinstance(given, Mapping):
            values = [f"{column}={word(amount)}" for column, amount in given.items()]
        else:
            values = [word(value) for value in (given if isinstance(given, (list, tuple)) else [given])]
        words += [("--" + keyword.replace("_", "-"), value) for value in values if given is not None and given is not False]
    return words


def _in_keywords(message: str) -> str:
    """Name the options of a message as Python does."""
    return re.sub(r"--([a-z-]+)( ?)", lambda found: found[1].replace("-", "_") + found[2].replace(" ", "="), message)


def _filled_rows(frame: DataFrame) -> Any:
    """Return the places of the rows that the reader will not skip."""
    if not hasattr(frame, "to_csv") or frame.ndim != 2:
        raise ValueError(f"expected a DataFrame, not {type(frame).__name__}")
    cells = frame.to_numpy(object, na_value="")
    return np.flatnonzero([any(not isinstance(cell, str) or cell.strip() for cell in row) for row in cells])


def _as_csv(frame: DataFrame) -> str:
    quote_all = 1
    # Quoting widens a float32, so that 0.1 would become 0.10000000149011612.
    narrow = [place for place, dtype in enumerate(frame.dtypes) if str(dtype).lower() in ("float16", "float32")]
    if narrow:
        names, frame = frame.columns, frame.set_axis(range(frame.shape[1]), axis=1).copy()
        for place in narrow:
            cells = frame[place].to_numpy(f"f{frame[place].dtype.itemsize}", na_value=np.nan)
            frame[place] = cells.astype(str).astype(float)
        frame.columns = names
    named = any(name is not None and name not in frame.columns for name in frame.index.names)
    return str(frame.to_csv(index=named, quoting=quote_all))


def _solve(
    native: Callable[..., None],
    frames: Iterable[DataFrame],
    options: Mapping[str, Any],
    limits: _core.Resources,
    progress: Progress,
    convert: Callable[[DataFrame, Any, dict[str, Any], dict[str, Any]], R],
) -> list[R]:
    import json

    tables = [(frame, _filled_rows(frame)) for frame in frames]
    texts = [_as_csv(frame.iloc[rows]) for frame, rows in tables]
    answers: list[tuple[str, str, int, list[str]]] = []

    def solve(report: Any) -> None:
        try:
            native(texts, _as_words({"decimal_mark": "point", **options}), limits, report, answers)
        except (ValueError, TypeError) as error:
            if answers:  # It comes from the caller's own `progress`.
                raise
            raise type(error)(_in_keywords(str(error))) from None

    def results() -> list[R]:
        found = []
        for (frame, rows), csv, (status, text, line, remarks) in zip(tables, texts, answers):
            # A quoted cell may hold line breaks, but each row ends at a quote.
            row = "\n".join(csv.split("\n")[:line] + [""]).count('"\n') - 1
            place = f"row {frame.index[rows[row]]}: " if 0 <= row < len(rows) else ""
            message = place + _in_keywords(text) if status == "error" else ""
            fields = json.loads(text) if text and status != "error" else {}
            common = {"status": status, "message": message, "remarks": [_in_keywords(remark) for remark in remarks]}
            found.append(convert(frame, rows, fields, common))
        return found

    return run(len(tables), progress, solve, results)


def _checked(result: R) -> R:
    if result.status == "error":
        raise ValueError(result.message)
    return result


def knapsack_tables(
    frames: Iterable[DataFrame],
    capacity: float | Mapping[str, float] | None = None,
    threads: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> list[TablePacking]:
    """Solve each frame as `knapsack_table` does. One that cannot be read gets the status "error"."""

    def convert(frame: DataFrame, rows: Any, fields: dict[str, Any], common: dict[str, Any]) -> TablePacking:
        import pandas

        copies = np.zeros(len(frame), np.int64)
        copies[rows[np.array(fields.get("items", []), np.intp)]] = fields.get("counts", [])
        value, taken = fields.get("value"), pandas.Series(copies, frame.index, name="taken")
        bound = fields.get("bound", value)
        return TablePacking(value=value, bound=bound, taken=taken, chosen=frame[copies > 0], details=fields, **common)

    limits = resources(threads, time_limit, memory_limit)
    return _solve(_core.knapsack_tables, frames, {"from": "csv", "capacity": capacity, **options}, limits, progress, convert)


def knapsack_table(frame: DataFrame, capacity: float | Mapping[str, float] | None = None, **options: Any) -> TablePacking:
    """Choose the rows of most value, as in knapsack_table(projects, {"Cost": 50000}, value="Benefit").

    Decimals are read exactly. It takes the limits of `knapsack`, and raises ValueError if the frame cannot be read.
    """
    return _checked(only(lambda: knapsack_tables([frame], capacity, **options)))


def binpack_tables(
    frames: Iterable[DataFrame],
    capacity: float | Mapping[str, float],
    threads: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> list[TablePlan]:
    """Solve each frame as `binpack_table` does. One that cannot be read gets the status "error"."""

    def convert(frame: DataFrame, rows: Any, fields: dict[str, Any], common: dict[str, Any]) -> TablePlan:
        patterns = [(each["times"], list(frame.index[rows[each["items"]]])) for each in fields.get("patterns", [])]
        bins = fields.get("bins")
        return TablePlan(bins=bins, bound=fields.get("bound", bins), patterns=patterns, **common)

    limits = resources(threads, time_limit, memory_limit)
    return _solve(_core.binpack_tables, frames, {"from": "csv", "capacity": capacity, **options}, limits, progress, convert)


def binpack_table(frame: DataFrame, capacity: float | Mapping[str, float], **options: Any) -> TablePlan:
    """Put the rows into the fewest bins, as in binpack_table(boards, {"Length": 2400}, kerf=3).

    Decimals are read exactly. It takes the limits of `binpack`, and raises ValueError if the frame cannot be read.
    """
    return _checked(only(lambda: binpack_tables([frame], capacity, **options)))
