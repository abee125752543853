"""The interface of cp_model: expressions, objectives, parameters and refusals."""

import itertools
import random

import numpy as np
import pandas as pd
import pytest
from brood import cp_model
from random_models import Collector, all_solutions, golomb, solver_with


@pytest.fixture
def model():
    return cp_model.CpModel()


def test_numpy_numbers_and_arrays_mix_with_variables(model):
    x = np.array([model.NewIntVar(np.int32(0), np.uint8(9), f"x{i}") for i in range(3)])
    model.Add(np.int64(4) <= x[0])
    model.Add(np.array([1, 2, 3]) @ x == 11.0)
    model.Add((x[1] * np.array([2, 1])).sum() - np.True_ >= np.float32(5))
    model.Add((5 - np.array([1]) * x[2])[0] < 5)
    assert all_solutions(model, x) == [(4, 2, 1)]


def test_a_deep_sum_is_built_read_and_freed_without_recursion(model):
    x = model.new_bool_var("x")
    left = right = x
    for _ in range(300_000):
        left, right = left + x, x + right
    model.add(left + right == 600_002)
    del left, right
    assert all_solutions(model, [x]) == [(1,)]


def test_variables_work_in_lists_and_dictionaries_but_constraints_have_no_truth(model):
    x, y, b = model.new_int_var(0, 5, "x"), model.new_int_var(0, 5, "y"), model.new_bool_var("b")
    assert {x: 1, y: 2, ~b: 3, 0: 4}[b.Not()] == 3 and [x, y].index(y) == 1 and ~~b == b and x != None
    assert (str(x), repr(x), str(2 * x - y + 3 >= 4), str(~b)) == ("x", "x(0..5)", "(2 * x - y + 3) >= 4", "not(b)")
    for mistake in [lambda: 0 <= x <= 3, lambda: max(x, y), lambda: x and y, lambda: abs(x), lambda: x / 2]:
        with pytest.raises(NotImplementedError):
            mistake()


def test_wrong_arguments_are_refused_and_change_nothing(model):
    x, stranger = model.new_int_var(0, 1 + 1, "x"), cp_model.CpModel().new_bool_var("s")
    for error, words, mistake in [
        (TypeError, "not linear", lambda: x * x),
        (TypeError, "not whole", lambda: model.add(0.5 * x <= 1)),
        (TypeError, "not whole", lambda: model.add(x <= 0.5)),
        (TypeError, "not a variable of this model", lambda: model.add(x + stranger == 1)),
        (TypeError, "Boolean", lambda: model.add_bool_or([x])),
        (TypeError, "Boolean", lambda: ~x),
        (TypeError, "comparison", lambda: model.add(x)),
        (TypeError, "compared", lambda: x == "1"),
        (TypeError, "interval", lambda: model.add_no_overlap([x])),
        (TypeError, "NoneType", lambda: model.minimize(None)),
        (OverflowError, "64 bits", lambda: model.add(x * 2**62 * 4 == 0)),
        (ValueError, "2 entries", lambda: model.add_allowed_assignments([x, x], [(1, 1), (1,)])),
        (ValueError, "same length", lambda: model.add_inverse([x], [x, x, x])),
    ]:
        with pytest.raises(error, match=words):
            mistake()
    assert len(all_solutions(model, [x])) == 3


def test_what_is_not_supported_is_named(model):
    solver, b = cp_model.CpSolver(), model.new_bool_var("b")
    for name, call in {
        "ExportToFile": lambda: model.ExportToFile("model.txt"),
        "objective": lambda: model.Proto().objective,
        "max_deterministic_time": lambda: setattr(solver.parameters, "max_deterministic_time", 1),
        "only_enforce_if": lambda: model.AddCircuit([(0, 0, b)]).OnlyEnforceIf(b),
    }.items():
        with pytest.raises(NotImplementedError, match=name):
            call()
    solver.parameters.linearization_level = 2


@pytest.mark.parametrize(
    "words, spoil",
    [
        ("bad: its domain is empty", lambda m, x: m.new_int_var(3, 2, "bad")),
        ("2^62", lambda m, x: m.new_int_var(0, cp_model.INT_MAX, "")),
        ("constraint 0 (huge, linear): integer overflow", lambda m, x: m.add(2**61 * x >= 1).with_name("huge")),
        ("two transitions", lambda m, x: m.add_automaton([x], 0, [1], [(0, 1, 1), (0, 1, 0)])),
        ("could pass", lambda m, x: m.minimize(2**61 * x)),
    ],
)
def test_an_invalid_model_says_why(model, words, spoil):
    spoil(model, model.new_int_var(0, 9, "x"))
    solver = solver_with()
    assert solver.solve(model) == cp_model.MODEL_INVALID
    assert words in solver.solution_info() == model.validate()
    with pytest.raises(RuntimeError, match="no solution"):
        solver.value(1)


@pytest.mark.parametrize("draw", [lambda r: r.randint(-999, 999) * 0.01, lambda r: r.gauss(0, 1e-7), lambda r: r.gauss(0, 1e9)])
def test_a_float_objective_has_the_optimum_of_enumeration(draw):
    for seed in range(30):
        rng, model, solver = random.Random(seed), cp_model.CpModel(), solver_with()
        xs, gains = [model.new_int_var(-1, 2, "") for _ in range(4)], [draw(rng) for _ in range(4)]
        model.add(sum(xs) == 3)
        model.maximize(cp_model.LinearExpr.weighted_sum(xs, gains) + gains[0])
        best = max(np.dot(s, gains) for s in itertools.product(range(-1, 3), repeat=4) if sum(s) == 3) + gains[0]
        assert solver.solve(model) == cp_model.OPTIMAL
        assert solver.objective_value == solver.best_objective_bound == pytest.approx(best, rel=1e-12, abs=0)


def test_strategies_fix_the_order_of_solutions(model):
    x, y = model.new_int_var(0, 2, "x"), model.new_int_var(0, 1, "y")
    model.add_decision_strategy([x, y], cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MAX_VALUE)
    found = all_solutions(model, [y, x], search_branching=cp_model.FIXED_SEARCH)
    assert found == [(1, 2), (1, 1), (1, 0), (0, 2), (0, 1), (0, 0)]


def test_hints_are_tried_first_or_fixed(model):
    x, b = model.new_int_var(0, 99, "x"), model.new_bool_var("b")
    model.add(x >= 5).only_enforce_if(b)
    model.add_hint(x, 42)
    model.add_hint(~b, False)
    solver = solver_with()
    for _ in range(2):
        assert solver.solve(model) == cp_model.OPTIMAL and (solver.value(x), solver.boolean_value(b)) == (42, True)
    model.minimize(x)
    solver.parameters.fix_variables_to_their_hinted_value = True
    assert solver.solve(model) == cp_model.OPTIMAL and solver.objective_value == 42


def test_a_search_that_is_stopped_claims_nothing():
    model, at = golomb(16)
    for parameters in [{"stop_after_first_solution": True}, {"relative_gap_limit": 1}, {"absolute_gap_limit": 5000}]:
        solver = solver_with(**parameters)
        assert solver.solve(model) == cp_model.FEASIBLE
        assert solver.best_objective_bound <= 177 <= solver.objective_value == solver.value(at[-1])
    assert solver_with(max_time_in_seconds=0).solve(model) == cp_model.UNKNOWN


def test_changing_an_old_constraint_or_a_domain_takes_effect(model):
    x, b, solver = model.new_int_var(0, 9, "x"), model.new_bool_var("b"), solver_with()
    limit = model.add(x <= 3)
    model.maximize(x)
    optima = []
    for change in [lambda: None, lambda: None, lambda: limit.only_enforce_if(b), lambda: x.proto.domain.__setitem__(1, 20)]:
        change()
        solver.solve(model)
        optima.append(solver.objective_value)
    assert optima == [3, 3, 9, 20]


def test_solving_again_keeps_what_was_learnt():
    # Seven pigeons need not sit in six holes unless both of these are true.
    model, sits, solver = cp_model.CpModel(), [], solver_with()
    must, other = model.new_bool_var("must"), model.new_bool_var("other")
    for _ in range(7):
        sits.append([model.new_bool_var("") for _ in range(6)])
        model.add_bool_or(sits[-1]).only_enforce_if(must, other)
    for hole in zip(*sits):
        model.add_at_most_one(hole)
    model.add_assumptions([must, other])
    assert solver.solve(model) == cp_model.INFEASIBLE
    first = solver.num_conflicts
    model.add_bool_or(sits[0][0], sits[1][1], model.new_bool_var("new"))
    assert solver.solve(model) == cp_model.INFEASIBLE
    assert solver.num_conflicts < 5 < 100 < first


def test_series_make_variables_and_read_values(model):
    index = pd.Index(["a", "b", "c"])
    x = model.new_int_var_series("x", index, 0, pd.Series([1, 2, 3], index))
    tasks = model.new_fixed_size_interval_var_series("t", index, x, 2)
    model.add_no_overlap(tasks[["a", "c"]])
    model.maximize(x.dot(pd.Series([5, -1, 1], index)))
    solver = solver_with()
    assert solver.solve(model) == cp_model.OPTIMAL
    assert solver.values(x).to_dict() == {"a": 1, "b": 0, "c": 3} and x["b"].name == "x[b]"
    assert solver.value(tasks["c"].end_expr()) == 5


def test_domains_are_sets():
    rng, domain = random.Random(1), cp_model.Domain
    for _ in range(200):
        a, b = ({rng.randint(-6, 6) for _ in range(rng.randint(0, 8))} for _ in range(2))
        x, y = domain.from_values(a), domain.FromValues(b)
        for made, values in [
            (x.union_with(y), a | b),
            (x.intersection_with(y.complement()), a - b),
            (x.addition_with(y.negation()), {i - j for i in a for j in b}),
        ]:
            assert made == domain.from_values(values) and made.size() == len(values)


def test_solve_all_keeps_the_order_around_an_invalid_model():
    models, variables = [], []
    for size in range(-1, 40):
        models.append(cp_model.CpModel())
        variables.append(models[-1].new_int_var(0, size, "x"))
        models[-1].maximize(variables[-1])
    reports = []
    solvers = cp_model.solve_all(models, threads=3, progress=lambda *report: reports.append(report))
    assert [solver.status for solver in solvers] == [cp_model.MODEL_INVALID] + [cp_model.OPTIMAL] * 40
    assert [solver.value(x) for solver, x in zip(solvers[1:], variables[1:])] == list(range(40))
    assert reports[-1] == (41, 41)


def test_the_log_and_the_printers_show_each_solution(model, capsys):
    x = model.new_int_var(1, 3, "x")
    model.maximize(2 * x + 1)
    solver, lines, printer = solver_with(log_search_progress=True, log_to_stdout=False), [], Collector([x])
    solver.log_callback = lines.append
    solver.solve(model, printer)
    assert sum("solution" in line for line in lines) == len(printer.found) and "status: OPTIMAL" in lines[-1]
    solver_with().solve(model, cp_model.VarArrayAndObjectiveSolutionPrinter([x]))
    assert "objective = 7\n  x = 3" in capsys.readouterr().out


def test_fixed_literals_are_recognised(model):
    one, zero, free = model.new_constant(1), model.new_constant(0), model.new_bool_var()
    true, false = [True, np.True_, 1, ~0, one, ~zero], [False, np.False_, 0, ~1, zero, ~one]
    every = true + false + [free, ~free, 2, model.new_constant(2)]
    assert [cp_model.object_is_a_true_literal(x) for x in every] == [True] * 6 + [False] * 10
    assert [cp_model.ObjectIsAFalseLiteral(x) for x in every] == [False] * 6 + [True] * 6 + [False] * 4
    solver = cp_model.CpSolver()
    solver.solve(model)
    assert [solver.boolean_value(x) for x in true + false] == [True] * 6 + [False] * 6
    with pytest.raises(TypeError, match="expected a literal"):
        solver.boolean_value(free + 5)


def test_capitalised_calls_take_the_older_keywords(model):
    x, y, low, high = (model.NewIntVar(0, 9) for _ in range(4))
    model.AddElement(index=x, variables=[5, 1, 7, 3, 8, 9, 9], target=y)
    model.AddMinEquality(target=low, exprs=[x, y])
    model.AddMaxEquality(high, exprs=[x, y])
    model.AddModuloEquality(target=1, var=y, mod=2)
    model.AddAllowedAssignments(variables=[x], tuples_list=[[n] for n in range(6)])
    model.AddForbiddenAssignments(variables=[x], tuples_list=[[0]])
    model.AddAutomaton(
        transition_variables=[x], starting_state=0, final_states=[1], transition_triples=[(0, n, 1) for n in (0, 1, 2, 4, 5, 6)]
    )
    model.AddNoOverlap(interval_vars=[model.NewFixedSizeIntervalVar(start, 1) for start in (x, y)])
    assert sorted(all_solutions(model, [low, high])) == [(2, 7), (5, 9)]


def test_a_multiple_circuit_may_have_no_route(model):
    visit = model.new_bool_var()
    model.add_multiple_circuit([(0, 1, visit), (1, 0, visit), (1, 1, ~visit)])
    model.add(visit == 0)
    assert all_solutions(model, [visit]) == [(0,)]


@pytest.mark.parametrize(
    "name, value, error",
    [
        ("max_time_in_seconds", "3", TypeError),
        ("max_time_in_seconds", -1, ValueError),
        ("relative_gap_limit", float("nan"), ValueError),
        ("num_workers", 2.5, TypeError),
        ("enumerate_all_solutions", "no", TypeError),
    ],
)
def test_a_wrong_parameter_is_named_when_it_is_set(name, value, error):
    with pytest.raises(error, match=name):
        setattr(cp_model.SatParameters(), name, value)


def test_parameters_are_copied_whole():
    first, second = cp_model.SatParameters(num_workers=np.int32(3)), cp_model.SatParameters(random_seed=5)
    first.subsolvers.append("core")
    first.search_branching = first.HINT_SEARCH
    second.CopyFrom(first)
    first.subsolvers.clear()
    assert (second.num_workers, second.random_seed, second.subsolvers) == (3, 1, ["core"])
    assert second.search_branching == cp_model.HINT_SEARCH


@pytest.mark.parametrize("callback", [print, Collector])
def test_a_callback_must_be_an_instance(model, callback):
    with pytest.raises(TypeError, match="instance of CpSolverSolutionCallback"):
        cp_model.CpSolver().solve(model, callback)
