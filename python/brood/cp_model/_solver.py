"""CpSolver, and solving many models."""

from __future__ import annotations

import copy
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .. import _core
from .._arrays import whole_within
from .._calls import Progress, run
from ._constants import CpSolverStatus
from ._constraints import Constraint
from ._model import CpModel
from ._parameters import SatParameters
from ._response import Answers, CpSolverSolutionCallback, status_of


class Conflict(NamedTuple):
    """Literals or constraints that cannot all hold. Unless `minimal`, time ran out and some may not be needed."""

    members: list[Any]
    minimal: bool


def _native_of(model: CpModel) -> _core.Model:
    if not isinstance(model, CpModel):
        raise TypeError(f"expected a CpModel, not {type(model).__name__}")
    return model._native


class CpSolver(Answers):
    """Solves a model, and answers questions about the last solution.

    Given the same model again, with more constraints or with other assumptions or another objective, it goes on from
    what it has learnt.
    """

    def __init__(self) -> None:
        self.parameters = SatParameters()
        self.log_callback: Callable[[str], object] | None = None
        self.best_bound_callback: Callable[[float], object] | None = None
        self._native = _core.Solver()
        self._solved: _core.Model | None = None

    def _log(self, line: str) -> None:
        if self.parameters.log_to_stdout:
            print(line, flush=True)
        if self.log_callback is not None:
            self.log_callback(line)

    def _listeners(
        self, callback: CpSolverSolutionCallback | None
    ) -> tuple[Callable[[_core.Response], None] | None, Callable[[float], None] | None]:
        logs = self.parameters.log_search_progress
        start = time.monotonic()

        def on_solution(response: _core.Response) -> None:
            if logs:
                self._log(f"{response.seconds:8.2f}s solution {response.objective:.15g}, bound {response.bound:.15g}")
            if callback is not None:
                callback._brood_response, callback._brood_solver = response, self._native
                try:
                    callback.OnSolutionCallback()
                finally:
                    callback._brood_solver = None

        def on_bound(bound: float) -> None:
            if logs:
                self._log(f"{time.monotonic() - start:8.2f}s bound {bound:.15g}")
            if self.best_bound_callback is not None:
                self.best_bound_callback(bound)

        hears_solutions = logs or callback is not None
        return on_solution if hears_solutions else None, on_bound if logs or self.best_bound_callback else None

    def solve(self, model: CpModel, solution_callback: CpSolverSolutionCallback | None = None) -> CpSolverStatus:
        """Solve the model, and return the status.

        Ctrl-C ends the search as a time limit would. If parameters.catch_sigint_signal is False, it also raises
        KeyboardInterrupt. The best solution can still be read after any exception.
        """
        parameters = self.parameters
        native = _native_of(model)
        if solution_callback is not None and not isinstance(solution_callback, CpSolverSolutionCallback):
            raise TypeError(f"expected an instance of CpSolverSolutionCallback, not {solution_callback!r}")
        responses: list[_core.Response] = []
        try:
            resources = parameters._resources(parameters._threads())
            self._native.solve(native, parameters._options(), resources, *self._listeners(solution_callback), responses)
        except KeyboardInterrupt:
            if not parameters.catch_sigint_signal or not responses:
                raise
        finally:
            if responses:
                self._brood_response, self._solved = responses[0], native
        if parameters.log_search_progress:
            self._log(self.response_stats())
        return self.status

    def SearchForAllSolutions(self, model: CpModel, callback: CpSolverSolutionCallback) -> CpSolverStatus:
        """Solve with enumerate_all_solutions."""
        if model.has_objective():
            raise TypeError("only a model without an objective has all its solutions listed")
        before, self.parameters.enumerate_all_solutions = self.parameters.enumerate_all_solutions, True
        try:
            return self.solve(model, callback)
        finally:
            self.parameters.enumerate_all_solutions = before

    def stop_search(self) -> None:
        """End the search that is running, from a callback or from another thread."""
        self._native.stop()

    @property
    def status(self) -> CpSolverStatus:
        """The status of the last solve."""
        return status_of(self._brood_answer())

    def status_name(self, status: int | None = None) -> str:
        """Return the name of a status, by default of the last solve's."""
        return (self.status if status is None else CpSolverStatus(status)).name

    def solution_info(self) -> str:
        """Return what is wrong, after MODEL_INVALID."""
        return self._brood_answer().message

    def response_stats(self) -> str:
        """Return a few lines on the last solve."""
        fields = {
            "status": self.status_name(),
            "objective": f"{self.objective_value:.15g}",
            "best_bound": f"{self.best_objective_bound:.15g}",
            "conflicts": self.num_conflicts,
            "branches": self.num_branches,
            "walltime": f"{self.wall_time:.6f}",
        }
        return "\n".join([*(f"{name}: {value}" for name, value in fields.items()), self.solution_info()]).strip()

    def sufficient_assumptions_for_infeasibility(self) -> list[int]:
        """Return the indices of assumptions that cannot all hold. Some may not be needed."""
        return self._brood_answer().conflict

    def _minimal(self, of_constraints: bool, member: Callable[[_core.Model, int], Any]) -> Conflict:
        if self._solved is None or self.status != CpSolverStatus.INFEASIBLE:
            raise RuntimeError("a conflict can be found only after this solver's solve() has returned INFEASIBLE")
        resources = self.parameters._resources(self.parameters._threads())
        parts, minimal = self._native.minimal_conflict(of_constraints, self.parameters._options(), resources)
        return Conflict([member(self._solved, part) for part in parts], minimal)

    def minimal_assumptions(self) -> Conflict:
        """After INFEASIBLE, return assumptions that cannot all hold, but could without any one of them."""
        return self._minimal(False, _core.Model.literal)

    def minimal_constraints(self) -> Conflict:
        """After INFEASIBLE, return constraints that cannot all hold under the assumptions, but could without any one."""
        return self._minimal(True, Constraint)

    Solve = SolveWithSolutionCallback = solve
    StopSearch = stop_search
    StatusName = status_name
    SolutionInfo = solution_info
    ResponseStats = response_stats
    SufficientAssumptionsForInfeasibility = sufficient_assumptions_for_infeasibility


def solve_all(
    models: Iterable[CpModel],
    parameters: SatParameters | None = None,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> list[CpSolver]:
    """Solve many models, each on one of `threads` threads, and return a solver with the answer for each.

    The time limit of `parameters` is for each model. Ctrl-C raises brood.Interrupted, whose `result` is that list.
    """
    natives = [_native_of(model) for model in models]
    settings = parameters or SatParameters()
    resources = settings._resources(None if threads is None else whole_within("threads", threads, 1, 4096))
    responses: list[_core.Response] = []

    def solvers() -> list[CpSolver]:
        made = [CpSolver() for _ in responses]
        for solver, response in zip(made, responses):
            solver._brood_response, solver.parameters = response, copy.copy(settings)
        return made

    def solve(report: Callable[[int], object] | None) -> None:
        _core.solve_all(natives, settings._options(), resources, report, responses)

    return run(len(natives), progress, solve, solvers)
