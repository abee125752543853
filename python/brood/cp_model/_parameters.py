"""The solver's parameters."""

from __future__ import annotations

import copy
import math
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from . import _constants
from ._unsupported import Partial, refuse

# These tune CP-SAT's own methods, and say nothing about the answer. They are stored and have no effect.
IGNORED = frozenset(
    """
    add_lp_constraints_lazily boolean_encoding_level cp_model_presolve cp_model_probing_level cut_level
    debug_crash_on_bad_hint extra_subsolvers hint_conflict_limit ignore_subsolvers instantiate_all_variables
    interleave_search keep_all_feasible_solutions_in_presolve linearization_level log_subsolver_statistics
    max_presolve_iterations min_num_lns_workers num_full_subsolvers num_violation_ls optimize_with_core
    optimize_with_lb_tree_search permute_variable_randomly presolve_probing_deterministic_time_limit randomize_search
    repair_hint subsolvers symmetry_level use_disjunctive_constraint_in_cumulative
    use_energetic_reasoning_in_no_overlap_2d use_feasibility_jump use_lns use_lns_only use_objective_lb_search
    use_optional_variables use_overload_checker_in_cumulative use_pairwise_reasoning_in_no_overlap_2d use_phase_saving
    use_timetable_edge_finding_in_cumulative use_timetabling_in_no_overlap_2d
    """.split()
)


def _check(name: str, value: object, kind: str) -> None:
    """Raise unless the value suits a parameter that is annotated with `kind`."""
    if value is None and kind.endswith("None"):
        return
    is_float = kind == "float" or name == "max_memory_in_mb"
    if not isinstance(value, (Real if is_float else Integral, np.bool_)):
        raise TypeError(f"{name} must be of the type {kind}, not {value!r}")
    if is_float and not float(value) >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value!r}")


class SatParameters(Partial):
    """The parameters of CpSolver. Setting one that brood does not know raises."""

    max_time_in_seconds: float = math.inf
    max_memory_in_mb: int | None = None
    num_workers: int = 0
    num_search_workers: int = 0
    random_seed: int = 1
    enumerate_all_solutions: bool = False
    stop_after_first_solution: bool = False
    search_branching: int = 0
    fix_variables_to_their_hinted_value: bool = False
    relative_gap_limit: float = 0.0
    absolute_gap_limit: float = 0.0
    log_search_progress: bool = False
    log_to_stdout: bool = True
    catch_sigint_signal: bool = True

    AUTOMATIC_SEARCH = _constants.AUTOMATIC_SEARCH
    FIXED_SEARCH = _constants.FIXED_SEARCH
    PORTFOLIO_SEARCH = _constants.PORTFOLIO_SEARCH
    LP_SEARCH = _constants.LP_SEARCH
    PSEUDO_COST_SEARCH = _constants.PSEUDO_COST_SEARCH
    PORTFOLIO_WITH_QUICK_RESTART_SEARCH = _constants.PORTFOLIO_WITH_QUICK_RESTART_SEARCH
    HINT_SEARCH = _constants.HINT_SEARCH
    PARTIAL_FIXED_SEARCH = _constants.PARTIAL_FIXED_SEARCH
    RANDOMIZED_SEARCH = _constants.RANDOMIZED_SEARCH

    def __init__(self, **parameters: Any) -> None:
        for name, value in parameters.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in SatParameters.__annotations__:
            _check(name, value, SatParameters.__annotations__[name])
        elif name not in IGNORED:
            refuse("SatParameters", name)
        super().__setattr__(name, value)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in ("subsolvers", "extra_subsolvers", "ignore_subsolvers"):
                return vars(self).setdefault(name, [])
            return 0 if name in IGNORED else super().__getattr__(name)

    def CopyFrom(self, other: SatParameters) -> None:
        """Take every parameter from the other."""
        settings = copy.deepcopy(vars(other))
        vars(self).clear()
        vars(self).update(settings)

    copy_from = CopyFrom

    def __str__(self) -> str:
        return "".join(f"{name}: {value}\n" for name, value in vars(self).items())

    def _options(self) -> _core.Options:
        return _core.Options(
            int(self.random_seed) % 2**64,
            self.enumerate_all_solutions,
            self.search_branching == self.FIXED_SEARCH,
            self.stop_after_first_solution,
            self.fix_variables_to_their_hinted_value,
            self.relative_gap_limit,
            self.absolute_gap_limit,
        )

    def _resources(self, threads: int | None) -> _core.Resources:
        memory = None if self.max_memory_in_mb is None else int(self.max_memory_in_mb * 2**20)
        return _core.Resources(threads, self.max_time_in_seconds, memory)

    def _threads(self) -> int | None:
        """Return the number asked for. By default, a search whose order matters gets one, and any other all."""
        in_order = self.enumerate_all_solutions or self.search_branching == self.FIXED_SEARCH
        return self.num_workers or self.num_search_workers or (1 if in_order else None)
