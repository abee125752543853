"""Reading a solution: what the solver and its callbacks both offer."""

from __future__ import annotations

from typing import Any

from .. import _core
from ._constants import FEASIBLE, INFEASIBLE, MODEL_INVALID, OPTIMAL, UNKNOWN, CpSolverStatus
from ._expressions import LinearExprT, LiteralT, ObjLinearExprT
from ._series import Series, map_series
from ._unsupported import Partial

_STATUSES = {"optimal": OPTIMAL, "solved": OPTIMAL, "infeasible": INFEASIBLE, "error": MODEL_INVALID}


def status_of(response: _core.Response) -> CpSolverStatus:
    """Return the status in CP-SAT's terms."""
    return _STATUSES.get(response.status) or (FEASIBLE if response.found else UNKNOWN)


class ResponseView(Partial):
    """The main fields of CP-SAT's CpSolverResponse."""

    def __init__(self, response: _core.Response) -> None:
        self.status = status_of(response)
        self.solution = response.values
        self.objective_value = response.objective
        self.best_objective_bound = response.bound
        self.sufficient_assumptions_for_infeasibility = response.conflict
        self.num_branches, self.num_conflicts, self.num_integer_propagations, self.num_booleans = response.counts
        self.wall_time = response.seconds
        self.solution_info = response.message

    def __str__(self) -> str:
        return "\n".join(f"{name}: {getattr(value, 'name', value)}" for name, value in vars(self).items())


class Answers(Partial):
    """The questions that can be asked about a solution."""

    # A subclass of the user's may choose any ordinary name, and need not call __init__.
    _brood_response: _core.Response | None = None

    def _brood_answer(self) -> _core.Response:
        if self._brood_response is None:
            raise RuntimeError("solve() has not been called")
        return self._brood_response

    def value(self, expression: LinearExprT) -> int:
        """Return the expression's value. Raise RuntimeError if there is no solution."""
        value: int = self._brood_answer().value(expression)
        return value

    def float_value(self, expression: ObjLinearExprT) -> float:
        """Return the value of an expression whose coefficients may be floats."""
        return float(self._brood_answer().value(expression))

    def boolean_value(self, literal: LiteralT) -> bool:
        """Tell whether the literal is true."""
        value = self._brood_answer().value(literal)
        if isinstance(literal, int) and value in (~True, ~False):
            return bool(value == ~False)
        if value not in (0, 1):
            raise TypeError(f"expected a literal, not {literal!r}, whose value is {value}")
        return bool(value)

    def values(self, variables: Any) -> Series:
        """Return the values of a pandas Series or Index of variables."""
        return map_series(self.value, variables)

    def float_values(self, expressions: Any) -> Series:
        """As `values`, in floats."""
        return map_series(self.float_value, expressions)

    def boolean_values(self, variables: Any) -> Series:
        """As `values`, for literals."""
        return map_series(self.boolean_value, variables)

    def ObjectiveValue(self) -> float:
        """Return the objective of the solution, or 0 if there is none."""
        return self._brood_answer().objective

    def BestObjectiveBound(self) -> float:
        """Return a bound that the objective of no solution passes."""
        return self._brood_answer().bound

    def NumBranches(self) -> int:
        """Return the decisions made. They are counted when the search ends."""
        return self._brood_answer().counts[0]

    def NumConflicts(self) -> int:
        """Return the conflicts met. They are counted when the search ends."""
        return self._brood_answer().counts[1]

    def NumBooleans(self) -> int:
        """Return the Boolean variables of the model, with those that its constraints need."""
        return self._brood_answer().counts[3]

    def WallTime(self) -> float:
        """Return the seconds that the search has taken."""
        return self._brood_answer().seconds

    def ResponseProto(self) -> ResponseView:
        """Return the status, the values by variable, and the statistics."""
        return ResponseView(self._brood_answer())

    @property
    def objective_value(self) -> float:
        """The objective of the solution, or 0 if there is none."""
        return self.ObjectiveValue()

    @property
    def best_objective_bound(self) -> float:
        """A bound that the objective of no solution passes."""
        return self.BestObjectiveBound()

    @property
    def num_branches(self) -> int:
        """The decisions made."""
        return self.NumBranches()

    @property
    def num_conflicts(self) -> int:
        """The conflicts met."""
        return self.NumConflicts()

    @property
    def num_booleans(self) -> int:
        """The Boolean variables of the model, with those that its constraints need."""
        return self.NumBooleans()

    @property
    def wall_time(self) -> float:
        """The seconds that the search has taken."""
        return self.WallTime()

    @property
    def response_proto(self) -> ResponseView:
        """The status, the values by variable, and the statistics."""
        return self.ResponseProto()

    # CP-SAT's user time is a wall time too.
    user_time = wall_time
    UserTime = WallTime
    Value = value
    Values = values
    BooleanValue = boolean_value
    BooleanValues = boolean_values


class CpSolverSolutionCallback(Answers):
    """Subclass this, and define on_solution_callback. It runs on the thread that called solve."""

    _brood_solver: _core.Solver | None = None

    def on_solution_callback(self) -> None:
        """Hear of a solution, whose values `self.value` gives. An exception ends the search, and leaves solve."""
        raise NotImplementedError(f"{type(self).__name__} must define on_solution_callback")

    def OnSolutionCallback(self) -> None:
        """Call on_solution_callback. A subclass may define this instead."""
        self.on_solution_callback()

    def stop_search(self) -> None:
        """End the search at this solution."""
        if self._brood_solver is not None:
            self._brood_solver.stop()

    StopSearch = stop_search
    Response = Answers.ResponseProto
