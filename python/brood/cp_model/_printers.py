"""Callbacks that print each solution."""

from __future__ import annotations

from collections.abc import Sequence

from .._core import IntVar
from ._response import CpSolverSolutionCallback


class _Printer(CpSolverSolutionCallback):
    _shows_objective = True

    def __init__(self, variables: Sequence[IntVar] = ()) -> None:
        self._variables = variables
        self._count = 0

    def on_solution_callback(self) -> None:
        """Print the solution."""
        objective = f", objective = {self.objective_value:.15g}" if self._shows_objective else ""
        print(f"Solution {self._count}, time = {self.wall_time:.2f} s{objective}")
        if len(self._variables):
            print("".join(f"  {variable} = {self.value(variable)}" for variable in self._variables))
        self._count += 1

    @property
    def solution_count(self) -> int:
        """The solutions so far."""
        return _Count(self._count)


class _Count(int):
    """CP-SAT's solution_count has been both a method and a property."""

    def __call__(self) -> int:
        return int(self)


class ObjectiveSolutionPrinter(_Printer):
    """Prints the time and the objective of each solution."""


class VarArrayAndObjectiveSolutionPrinter(_Printer):
    """Prints the time, the objective and these variables of each solution."""


class VarArraySolutionPrinter(_Printer):
    """Prints the time and these variables of each solution."""

    _shows_objective = False
