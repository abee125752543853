"""Exact solvers for batches of combinatorial problems, and for constraint models.

Each family has a call for one instance, such as `knapsack`, and one for a batch, such as `knapsacks`, which works on
every core. `brood.cp_model` builds and solves models with the calls of OR-Tools' CP-SAT.
"""

from . import _core
from ._calls import Interrupted
from ._optimisation import binpack, binpacks, blueprint, blueprints, knapsack, knapsacks, planet, planets
from ._puzzles import alphametic, alphametics, flow, flows, sudoku, sudokus
from ._results import (
    AlphameticSolution,
    AlphameticSolutions,
    BinPlan,
    BinPlans,
    Deployment,
    Deployments,
    FlowSolution,
    FlowSolutions,
    Harvest,
    Harvests,
    Packing,
    Packings,
    SudokuSolution,
    SudokuSolutions,
)
from ._tables import TablePacking, TablePlan, binpack_table, binpack_tables, knapsack_table, knapsack_tables

__version__ = _core.version
__all__ = [
    "AlphameticSolution",
    "AlphameticSolutions",
    "BinPlan",
    "BinPlans",
    "Deployment",
    "Deployments",
    "FlowSolution",
    "FlowSolutions",
    "Harvest",
    "Harvests",
    "Interrupted",
    "Packing",
    "Packings",
    "SudokuSolution",
    "SudokuSolutions",
    "TablePacking",
    "TablePlan",
    "alphametic",
    "alphametics",
    "binpack",
    "binpack_table",
    "binpack_tables",
    "binpacks",
    "blueprint",
    "blueprints",
    "flow",
    "flows",
    "knapsack",
    "knapsack_table",
    "knapsack_tables",
    "knapsacks",
    "planet",
    "planets",
    "sudoku",
    "sudokus",
]
