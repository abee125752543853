"""CpModel: the calls that build a model."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import chain
from typing import Any

import numpy as np

from .. import _core
from .._core import BoundedLinearExpression, IntVar
from ._constraints import Constraint, IntervalVar
from ._domain import Domain, bound_of
from ._expressions import BoolVarT, IntegralT, LinearExprT, LiteralT, ObjLinearExprT, spread
from ._pickling import allow_pickling
from ._series import Series, make_series
from ._unsupported import Partial
from ._views import VariableView

allow_pickling()

# The solver's numbers for CP-SAT's strategies, as in engine/model/model.hpp.
_PICK_VARIABLE = {0: 0, 1: 3, 2: 4, 3: 1, 4: 2}
_PICK_VALUE = {0: 0, 1: 1, 2: 5, 3: 6, 4: 2, 5: 4}


def _cells(rows: Iterable[Iterable[Any]], width: int, what: str) -> Iterator[Any]:
    for row in rows:
        cells = tuple(row)
        if len(cells) != width:
            raise ValueError(f"{what} must have {width} entries, but {cells} has {len(cells)}")
        yield from cells


def _paired(what: str, *sequences: Iterable[Any]) -> list[list[Any]]:
    lists = [list(sequence) for sequence in sequences]
    if len({len(each) for each in lists}) > 1:
        raise ValueError(f"{what} must have the same length, not {' and '.join(str(len(each)) for each in lists)}")
    return lists


def _with_keywords(method: Callable[..., Constraint], **newer: str) -> Callable[..., Constraint]:
    """Return the method, made to take OR-Tools 9.6's names for its arguments as well."""

    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Constraint:
        return method(*arguments, **{newer.get(name, name): value for name, value in keywords.items()})

    return call


class ModelView(Partial):
    """A model's `variables` and `constraints`, in place of CP-SAT's protocol buffer."""

    __slots__ = ("_model",)

    def __init__(self, model: _core.Model) -> None:
        self._model = model

    @property
    def variables(self) -> tuple[VariableView, ...]:
        """Each variable's domain and name."""
        return tuple(VariableView(self._model, index) for index in range(self._model.variable_count))

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """The constraints and intervals."""
        return tuple(Constraint(self._model, index) for index in range(self._model.statement_count))


class CpModel(Partial):
    """Integer variables, constraints on them, and perhaps an objective."""

    def __init__(self) -> None:
        self._native = _core.Model(None)
        self.name = ""

    def _add(
        self, form: str, expressions: Iterable[Any] = (), numbers: Iterable[Any] = (), literals: Iterable[Any] = ()
    ) -> Constraint:
        return Constraint(self._native, self._native.add(form, expressions, numbers, literals))

    def _indices(self, intervals: Iterable[IntervalVar]) -> Iterator[int]:
        for interval in intervals:
            if not isinstance(interval, IntervalVar) or interval._model.lineage != self._native.lineage:
                raise TypeError(f"{interval!r} is not an interval of this model")
            yield interval._index

    # Variables

    def new_int_var(self, lb: IntegralT, ub: IntegralT, name: str = "") -> IntVar:
        """Return a variable from lb to ub."""
        return self._native.new_variable((lb, ub), name)

    def new_int_var_from_domain(self, domain: Domain, name: str = "") -> IntVar:
        """Return a variable that takes a value of the domain."""
        return self._native.new_variable(domain.flattened_intervals(), name)

    def new_bool_var(self, name: str = "") -> IntVar:
        """Return a variable that is 0 or 1."""
        return self._native.new_variable((0, 1), name)

    def new_constant(self, value: IntegralT) -> IntVar:
        """Return a variable that has one value."""
        return self._native.constant(value)

    def new_int_var_series(self, name: str, index: Any, lower_bounds: Any, upper_bounds: Any) -> Series:
        """Return a pandas Series of variables. Each bound is a number or a Series."""
        return make_series(name, index, self.new_int_var, lower_bounds, upper_bounds)

    def new_bool_var_series(self, name: str, index: Any) -> Series:
        """Return a pandas Series of Booleans."""
        return make_series(name, index, self.new_bool_var)

    # Linear and Boolean constraints

    def add(self, ct: BoundedLinearExpression | bool | np.bool_) -> Constraint:
        """Add a comparison, such as x + y <= 5."""
        index = self._native.add_comparison(ct)
        if index >= 0:
            return Constraint(self._native, index)
        if not isinstance(ct, (bool, np.bool_)):
            raise TypeError(f"expected a comparison, such as x == 1, not {ct!r}")
        return self._add("bool_and" if ct else "bool_or")

    def add_linear_constraint(self, linear_expr: LinearExprT, lb: float, ub: float) -> Constraint:
        """Add lb <= linear_expr <= ub."""
        return self._add("linear", [linear_expr], [bound_of(lb), bound_of(ub)])

    def add_linear_expression_in_domain(self, linear_expr: LinearExprT, domain: Domain) -> Constraint:
        """Require the expression to take a value of the domain."""
        return self._add("linear", [linear_expr], domain.flattened_intervals())

    def add_implication(self, a: LiteralT, b: LiteralT) -> Constraint:
        """Require b to be true if a is."""
        return self._add("bool_or", (), (), (b,)).only_enforce_if(a)

    def add_bool_or(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Require at least one literal to be true."""
        return self._add("bool_or", (), (), spread(literals))

    def add_bool_and(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Require every literal to be true."""
        return self._add("bool_and", (), (), spread(literals))

    def add_bool_xor(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Require an odd number of the literals to be true."""
        return self._add("bool_xor", (), (), spread(literals))

    def add_at_most_one(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Allow at most one literal to be true."""
        return self._add("at_most_one", (), (), spread(literals))

    def add_exactly_one(self, *literals: LiteralT | Iterable[LiteralT]) -> Constraint:
        """Require exactly one literal to be true."""
        return self._add("exactly_one", (), (), spread(literals))

    def add_map_domain(self, var: IntVar, bool_var_array: Iterable[BoolVarT], offset: int = 0) -> None:
        """Make the Boolean at each place i say whether var is offset + i."""
        for value, literal in enumerate(bool_var_array, offset):
            self.add(var == value).only_enforce_if(literal)
            self.add(var != value).only_enforce_if(~literal)

    # Arithmetic

    def add_min_equality(self, target: LinearExprT, *expressions: Any) -> Constraint:
        """Add target == min(expressions)."""
        return self._add("minimum", chain([target], spread(expressions)))

    def add_max_equality(self, target: LinearExprT, *expressions: Any) -> Constraint:
        """Add target == max(expressions)."""
        return self._add("maximum", chain([target], spread(expressions)))

    def AddMinEquality(self, target: LinearExprT, *expressions: Any, exprs: Iterable[LinearExprT] = ()) -> Constraint:
        """As add_min_equality. `exprs` is OR-Tools 9.6's name for the expressions."""
        return self.add_min_equality(target, chain(spread(expressions), exprs))

    def AddMaxEquality(self, target: LinearExprT, *expressions: Any, exprs: Iterable[LinearExprT] = ()) -> Constraint:
        """As add_max_equality. `exprs` is OR-Tools 9.6's name for the expressions."""
        return self.add_max_equality(target, chain(spread(expressions), exprs))

    def add_abs_equality(self, target: LinearExprT, expr: LinearExprT) -> Constraint:
        """Add target == abs(expr)."""
        return self._add("absolute", [target, expr])

    def add_multiplication_equality(self, target: LinearExprT, *expressions: Any) -> Constraint:
        """Require the target to be the product of the expressions."""
        return self._add("product", chain([target], spread(expressions)))

    def add_division_equality(self, target: LinearExprT, num: LinearExprT, denom: LinearExprT) -> Constraint:
        """Add target == num / denom, rounded towards zero."""
        return self._add("division", [target, num, denom])

    def add_modulo_equality(self, target: LinearExprT, expr: LinearExprT, mod: LinearExprT) -> Constraint:
        """Require the target to be the remainder of expr / mod, which has the sign of expr."""
        return self._add("modulo", [target, expr, mod])

    def add_element(self, index: LinearExprT, expressions: Iterable[LinearExprT], target: LinearExprT) -> Constraint:
        """Add expressions[index] == target."""
        return self._add("element", chain([target, index], expressions))

    # Combinatorial constraints

    def add_all_different(self, *expressions: LinearExprT | Iterable[LinearExprT]) -> Constraint:
        """Require the expressions to take different values."""
        return self._add("all_different", spread(expressions))

    def add_allowed_assignments(self, expressions: Iterable[LinearExprT], tuples_list: Iterable[Any]) -> Constraint:
        """Require the expressions to take the values of one of the tuples."""
        columns = list(expressions)
        return self._add("allowed", columns, _cells(tuples_list, len(columns), "a tuple"))

    def add_forbidden_assignments(self, expressions: Iterable[LinearExprT], tuples_list: Iterable[Any]) -> Constraint:
        """Forbid the expressions to take the values of any of the tuples."""
        columns = list(expressions)
        return self._add("forbidden", columns, _cells(tuples_list, len(columns), "a tuple"))

    def add_automaton(
        self,
        transition_expressions: Iterable[LinearExprT],
        starting_state: IntegralT,
        final_states: Iterable[IntegralT],
        transition_triples: Iterable[Sequence[IntegralT]],
    ) -> Constraint:
        """Require the expressions to spell a word that leads to a final state, by (state, label, next) triples."""
        finals = list(final_states)
        numbers = [starting_state, len(finals), *finals, *_cells(transition_triples, 3, "a transition")]
        return self._add("automaton", transition_expressions, numbers)

    def add_inverse(self, variables: Iterable[LinearExprT], inverse_variables: Iterable[LinearExprT]) -> Constraint:
        """Require variables[i] == j exactly when inverse_variables[j] == i."""
        return self._add("inverse", chain(*_paired("the two arrays", variables, inverse_variables)))

    def _add_arcs(self, form: str, arcs: Iterable[Sequence[Any]]) -> Constraint:
        cells = list(_cells(arcs, 3, "an arc"))
        return self._add(form, (), chain.from_iterable(zip(cells[::3], cells[1::3])), cells[2::3])

    def add_circuit(self, arcs: Iterable[Sequence[Any]]) -> Constraint:
        """Require the (tail, head, literal) arcs that are true to form one cycle. A true loop leaves its node out."""
        return self._add_arcs("circuit", arcs)

    def add_multiple_circuit(self, arcs: Iterable[Sequence[Any]]) -> Constraint:
        """As add_circuit, but with any number of cycles, even none, which all pass through node 0 and share no other."""
        return self._add_arcs("multiple_circuit", arcs)

    # Scheduling

    def new_interval_var(self, start: LinearExprT, size: LinearExprT, end: LinearExprT, name: str = "") -> IntervalVar:
        """Return an interval, and add start + size == end."""
        interval = IntervalVar(self._native, self._native.add("interval", (start, size, end), (), ()))
        interval.name = name
        return interval

    def new_fixed_size_interval_var(self, start: LinearExprT, size: IntegralT, name: str = "") -> IntervalVar:
        """Return an interval that ends at start + size."""
        return self.new_interval_var(start, size, start + size, name)

    def new_optional_interval_var(
        self, start: LinearExprT, size: LinearExprT, end: LinearExprT, is_present: LiteralT, name: str = ""
    ) -> IntervalVar:
        """Return an interval that constrains nothing unless is_present is true."""
        interval = self.new_interval_var(start, size, end, name)
        self._native.enforce(interval._index, (is_present,))
        return interval

    def new_optional_fixed_size_interval_var(
        self, start: LinearExprT, size: IntegralT, is_present: LiteralT, name: str = ""
    ) -> IntervalVar:
        """Return an optional interval that ends at start + size."""
        return self.new_optional_interval_var(start, size, start + size, is_present, name)

    def new_interval_var_series(self, name: str, index: Any, starts: Any, sizes: Any, ends: Any) -> Series:
        """Return a pandas Series of intervals."""
        return make_series(name, index, self.new_interval_var, starts, sizes, ends)

    def new_fixed_size_interval_var_series(self, name: str, index: Any, starts: Any, sizes: Any) -> Series:
        """Return a pandas Series of intervals of fixed sizes."""
        return make_series(name, index, self.new_fixed_size_interval_var, starts, sizes)

    def new_optional_interval_var_series(
        self, name: str, index: Any, starts: Any, sizes: Any, ends: Any, are_present: Any
    ) -> Series:
        """Return a pandas Series of optional intervals."""
        return make_series(name, index, self.new_optional_interval_var, starts, sizes, ends, are_present)

    def new_optional_fixed_size_interval_var_series(
        self, name: str, index: Any, starts: Any, sizes: Any, are_present: Any
    ) -> Series:
        """Return a pandas Series of optional intervals of fixed sizes."""
        return make_series(name, index, self.new_optional_fixed_size_interval_var, starts, sizes, are_present)

    def add_no_overlap(self, intervals: Iterable[IntervalVar]) -> Constraint:
        """Keep the intervals that are present apart."""
        return self._add("no_overlap", (), self._indices(intervals))

    def add_no_overlap_2d(self, x_intervals: Iterable[IntervalVar], y_intervals: Iterable[IntervalVar]) -> Constraint:
        """Keep apart the boxes that these pairs of intervals span."""
        return self._add("no_overlap_2d", (), self._indices(chain(*_paired("the two sides", x_intervals, y_intervals))))

    def add_cumulative(
        self, intervals: Iterable[IntervalVar], demands: Iterable[LinearExprT], capacity: LinearExprT
    ) -> Constraint:
        """Keep the demands of the intervals that run at any one time within the capacity."""
        return self._add("cumulative", [*demands, capacity], self._indices(intervals))

    def add_reservoir_constraint(
        self, times: Iterable[LinearExprT], level_changes: Iterable[LinearExprT], min_level: int, max_level: int
    ) -> Constraint:
        """Keep a level, which starts at 0 and changes at these times, from min_level to max_level."""
        events = list(times)
        return self.add_reservoir_constraint_with_active(events, level_changes, [1] * len(events), min_level, max_level)

    def add_reservoir_constraint_with_active(
        self,
        times: Iterable[LinearExprT],
        level_changes: Iterable[LinearExprT],
        actives: Iterable[LiteralT],
        min_level: int,
        max_level: int,
    ) -> Constraint:
        """As add_reservoir_constraint, but a change happens only if its literal is true."""
        when, changes, literals = _paired("the times, changes and literals", times, level_changes, actives)
        return self._add("reservoir", when + changes, [bound_of(min_level), bound_of(max_level)], literals)

    # The objective, and advice for the search

    def minimize(self, obj: ObjLinearExprT) -> None:
        """Seek the least value of the expression, whose coefficients may be floats."""
        self._native.set_objective(+obj, False)

    def maximize(self, obj: ObjLinearExprT) -> None:
        """Seek the greatest value of the expression, whose coefficients may be floats."""
        self._native.set_objective(+obj, True)

    def has_objective(self) -> bool:
        """Tell whether the model has an objective."""
        return self._native.has_objective

    def clear_objective(self) -> None:
        """Remove the objective."""
        self._native.set_objective(None, False)

    def add_decision_strategy(self, variables: Iterable[LinearExprT], var_strategy: int, domain_strategy: int) -> None:
        """Suggest an order of search, by a CHOOSE_ and a SELECT_ constant. FIXED_SEARCH makes it the only one."""
        if var_strategy not in _PICK_VARIABLE or domain_strategy not in _PICK_VALUE:
            raise ValueError("a strategy is one of the CHOOSE_ constants, and one of the SELECT_ constants")
        self._native.add_strategy(variables, _PICK_VARIABLE[var_strategy], _PICK_VALUE[domain_strategy])

    def add_hint(self, var: BoolVarT, value: IntegralT) -> None:
        """Suggest a value to try first."""
        self._native.add_hint(var, value)

    def clear_hints(self) -> None:
        """Remove every hint."""
        self._native.clear_hints()

    def add_assumption(self, lit: LiteralT) -> None:
        """Require the literal to be true, until the assumptions are cleared."""
        self._native.add_assumptions((lit,))

    def add_assumptions(self, literals: Iterable[LiteralT]) -> None:
        """Require the literals to be true, until the assumptions are cleared."""
        self._native.add_assumptions(literals)

    def clear_assumptions(self) -> None:
        """Remove every assumption."""
        self._native.clear_assumptions()

    # The model as a whole

    def clone(self) -> CpModel:
        """Return a copy, which accepts the variables that the model has now."""
        twin = copy.copy(self)
        twin._native = self._native.copy()
        return twin

    def CopyFrom(self, other_model: CpModel) -> None:
        """Become a copy of the other model."""
        self._native, self.name = other_model._native.copy(), other_model.name

    def get_int_var_from_proto_index(self, index: int) -> IntVar:
        """Return the variable that has this index."""
        variable: IntVar = self._native.literal(index)
        return variable

    def get_bool_var_from_proto_index(self, index: int) -> IntVar:
        """Return the Boolean that has this index, or for a negative index, its negation."""
        if not self.get_int_var_from_proto_index(max(index, ~index)).is_boolean:
            raise ValueError(f"variable {index} is not a Boolean")
        return self.get_int_var_from_proto_index(index)

    def get_interval_var_from_proto_index(self, index: int) -> IntervalVar:
        """Return the interval that has this index."""
        if not 0 <= index < self._native.statement_count or self._native.statement(index)[0] != "interval":
            raise ValueError(f"the model has no interval of index {index}")
        return IntervalVar(self._native, index)

    def validate(self) -> str:
        """Return what makes the model invalid, or ""."""
        return self._native.validate()

    def model_stats(self) -> str:
        """Return the numbers of variables, and of the constraints of each kind."""
        forms = Counter(self._native.statement(index)[0] for index in range(self._native.statement_count))
        return "\n".join([f"variables: {self._native.variable_count}", *(f"{form}: {n}" for form, n in forms.items())])

    @property
    def proto(self) -> ModelView:
        """The variables and the constraints."""
        return ModelView(self._native)

    def Proto(self) -> ModelView:
        """Return `proto`."""
        return self.proto

    def Name(self) -> str:
        """Return `name`."""
        return self.name

    def SetName(self, name: str) -> None:
        """Set `name`."""
        self.name = name

    def __str__(self) -> str:
        return self.model_stats()

    add_at_least_one = AddAtLeastOne = add_bool_or
    NewIntVar = new_int_var
    NewIntVarFromDomain = new_int_var_from_domain
    NewBoolVar = new_bool_var
    NewConstant = new_constant
    NewIntVarSeries = new_int_var_series
    NewBoolVarSeries = new_bool_var_series
    Add = add
    AddLinearConstraint = add_linear_constraint
    AddLinearExpressionInDomain = add_linear_expression_in_domain
    AddImplication = add_implication
    AddBoolOr = add_bool_or
    AddBoolAnd = add_bool_and
    AddBoolXOr = add_bool_xor
    AddAtMostOne = add_at_most_one
    AddExactlyOne = add_exactly_one
    AddMapDomain = add_map_domain
    AddAbsEquality = add_abs_equality
    AddMultiplicationEquality = add_multiplication_equality
    AddDivisionEquality = add_division_equality
    AddModuloEquality = _with_keywords(add_modulo_equality, var="expr")
    AddElement = _with_keywords(add_element, variables="expressions")
    AddAllDifferent = add_all_different
    AddAllowedAssignments = _with_keywords(add_allowed_assignments, variables="expressions")
    AddForbiddenAssignments = _with_keywords(add_forbidden_assignments, variables="expressions")
    AddAutomaton = _with_keywords(add_automaton, transition_variables="transition_expressions")
    AddInverse = add_inverse
    AddCircuit = add_circuit
    AddMultipleCircuit = add_multiple_circuit
    NewIntervalVar = new_interval_var
    NewFixedSizeIntervalVar = new_fixed_size_interval_var
    NewOptionalIntervalVar = new_optional_interval_var
    NewOptionalFixedSizeIntervalVar = new_optional_fixed_size_interval_var
    NewIntervalVarSeries = new_interval_var_series
    NewFixedSizeIntervalVarSeries = new_fixed_size_interval_var_series
    NewOptionalIntervalVarSeries = new_optional_interval_var_series
    NewOptionalFixedSizeIntervalVarSeries = new_optional_fixed_size_interval_var_series
    AddNoOverlap = _with_keywords(add_no_overlap, interval_vars="intervals")
    AddNoOverlap2D = add_no_overlap_2d
    AddCumulative = add_cumulative
    AddReservoirConstraint = add_reservoir_constraint
    AddReservoirConstraintWithActive = add_reservoir_constraint_with_active
    Minimize = minimize
    Maximize = maximize
    HasObjective = has_objective
    ClearObjective = clear_objective
    AddDecisionStrategy = add_decision_strategy
    AddHint = add_hint
    ClearHints = clear_hints
    AddAssumption = add_assumption
    AddAssumptions = add_assumptions
    ClearAssumptions = clear_assumptions
    Clone = clone
    GetIntVarFromProtoIndex = get_int_var_from_proto_index
    GetBoolVarFromProtoIndex = get_bool_var_from_proto_index
    GetIntervalVarFromProtoIndex = get_interval_var_from_proto_index
    Validate = validate
    ModelStats = model_stats
