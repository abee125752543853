"""What every call into the solvers shares: progress, and Ctrl-C."""

from __future__ import annotations

import sys
from collections.abc import Callable
from numbers import Real
from typing import Any, Protocol, TypeVar, Union

from . import _core
from ._arrays import whole_within

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Progress = Union[bool, Callable[[int, int], object], None]
Report = Union[Callable[[int], object], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a call. `result` is what it would have returned had a limit stopped it."""

    def __init__(self, result: Any = None) -> None:
        super().__init__()
        self.result = result


class _Indexed(Protocol[T_co]):
    def __getitem__(self, __index: int) -> T_co: ...


def _print_progress(done: int, total: int) -> None:
    print(f"\rbrood: {done:,} of {total:,}", end="", file=sys.stderr, flush=True)


def run(total: int, progress: Progress, solve: Callable[[Report], object], result: Callable[[], T]) -> T:
    """Call `solve`, which saves what it finds even if it raises, and then return `result()`."""

    def report(done: int) -> None:
        (progress if callable(progress) else _print_progress)(done, total)

    try:
        solve(report if progress else None)
        if progress:
            report(total)
    except KeyboardInterrupt as interrupt:
        try:
            found = result()
        except KeyError:  # It came before the solver had started.
            raise interrupt from None
        raise Interrupted(found) from None
    finally:
        if progress is True:
            print(file=sys.stderr)
    return result()


def resources(threads: int | None, time_limit: float | None, memory_limit: int | None) -> _core.Resources:
    """Check a call's limits."""
    if threads is not None:
        threads = whole_within("threads", threads, 1, 4096)
    if time_limit is not None and not isinstance(time_limit, Real):
        raise ValueError(f"time_limit must be a number of seconds, not {time_limit!r}")
    if memory_limit is not None:
        memory_limit = whole_within("memory_limit", memory_limit, 1)
    return _core.Resources(threads, time_limit, memory_limit)


def run_batch(
    native: Callable[..., None],
    arguments: tuple[Any, ...],
    size: int,
    progress: Progress,
    result: Callable[[dict[str, Any]], T],
) -> T:
    """Run a family's native call, and make the result from its columns."""
    columns: dict[str, Any] = {}

    def finish() -> T:
        return result({**columns, "message": columns["message"]})

    return run(size, progress, lambda report: native(*arguments, report, columns), finish)


def only(batch: Callable[[], _Indexed[T]]) -> T:
    """Return the result of a batch of one."""
    try:
        return batch()[0]
    except Interrupted as interrupt:
        raise Interrupted(interrupt.result[0]) from None
