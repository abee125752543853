"""Integer and constraint models, with the calls of OR-Tools' `ortools.sat.python.cp_model`.

    model = CpModel()
    x, y = model.new_int_var(0, 10, "x"), model.new_int_var(0, 10, "y")
    model.add(2 * x + 3 * y <= 17)
    model.maximize(3 * x + 4 * y)
    solver = CpSolver()
    if solver.solve(model) == OPTIMAL:
        print(solver.value(x), solver.objective_value)

Calls have both of CP-SAT's spellings, as `new_int_var` and `NewIntVar`. One that brood lacks raises, by name.
"""

from .._core import BoundedLinearExpression, IntVar, LinearExpr, NotBooleanVariable
from ._constants import (
    AUTOMATIC_SEARCH,
    CHOOSE_FIRST,
    CHOOSE_HIGHEST_MAX,
    CHOOSE_LOWEST_MIN,
    CHOOSE_MAX_DOMAIN_SIZE,
    CHOOSE_MIN_DOMAIN_SIZE,
    FEASIBLE,
    FIXED_SEARCH,
    HINT_SEARCH,
    INFEASIBLE,
    INT32_MAX,
    INT32_MIN,
    INT_MAX,
    INT_MIN,
    LP_SEARCH,
    MODEL_INVALID,
    OPTIMAL,
    PARTIAL_FIXED_SEARCH,
    PORTFOLIO_SEARCH,
    PORTFOLIO_WITH_QUICK_RESTART_SEARCH,
    PSEUDO_COST_SEARCH,
    RANDOMIZED_SEARCH,
    SELECT_LOWER_HALF,
    SELECT_MAX_VALUE,
    SELECT_MEDIAN_VALUE,
    SELECT_MIN_VALUE,
    SELECT_RANDOM_HALF,
    SELECT_UPPER_HALF,
    UNKNOWN,
    CpSolverStatus,
)
from ._constraints import Constraint, IntervalVar
from ._domain import Domain
from ._expressions import (
    ArcT,
    BoolVarT,
    BoundedLinearExprT,
    IntegralT,
    LinearExprT,
    LiteralT,
    NumberT,
    ObjectIsAFalseLiteral,
    ObjectIsATrueLiteral,
    ObjLinearExprT,
    VariableT,
    object_is_a_false_literal,
    object_is_a_true_literal,
)
from ._model import CpModel
from ._parameters import SatParameters
from ._printers import ObjectiveSolutionPrinter, VarArrayAndObjectiveSolutionPrinter, VarArraySolutionPrinter
from ._response import CpSolverSolutionCallback
from ._solver import Conflict, CpSolver, solve_all
from ._unsupported import Unsupported

__all__ = [
    "AUTOMATIC_SEARCH",
    "ArcT",
    "BoolVarT",
    "BoundedLinearExprT",
    "BoundedLinearExpression",
    "CHOOSE_FIRST",
    "CHOOSE_HIGHEST_MAX",
    "CHOOSE_LOWEST_MIN",
    "CHOOSE_MAX_DOMAIN_SIZE",
    "CHOOSE_MIN_DOMAIN_SIZE",
    "Conflict",
    "Constraint",
    "CpModel",
    "CpSolver",
    "CpSolverSolutionCallback",
    "CpSolverStatus",
    "Domain",
    "FEASIBLE",
    "FIXED_SEARCH",
    "HINT_SEARCH",
    "INFEASIBLE",
    "INT32_MAX",
    "INT32_MIN",
    "INT_MAX",
    "INT_MIN",
    "IntVar",
    "IntegralT",
    "IntervalVar",
    "LP_SEARCH",
    "LinearExpr",
    "LinearExprT",
    "LiteralT",
    "MODEL_INVALID",
    "NotBooleanVariable",
    "NumberT",
    "OPTIMAL",
    "ObjLinearExprT",
    "ObjectIsAFalseLiteral",
    "ObjectIsATrueLiteral",
    "ObjectiveSolutionPrinter",
    "PARTIAL_FIXED_SEARCH",
    "PORTFOLIO_SEARCH",
    "PORTFOLIO_WITH_QUICK_RESTART_SEARCH",
    "PSEUDO_COST_SEARCH",
    "RANDOMIZED_SEARCH",
    "SELECT_LOWER_HALF",
    "SELECT_MAX_VALUE",
    "SELECT_MEDIAN_VALUE",
    "SELECT_MIN_VALUE",
    "SELECT_RANDOM_HALF",
    "SELECT_UPPER_HALF",
    "SatParameters",
    "UNKNOWN",
    "Unsupported",
    "VarArrayAndObjectiveSolutionPrinter",
    "VarArraySolutionPrinter",
    "VariableT",
    "object_is_a_false_literal",
    "object_is_a_true_literal",
    "solve_all",
]
