"""Every constraint, and solving again, against enumeration."""

import pickle
import random

import pytest
from brood import cp_model
from random_models import KINDS, RandomModel, all_solutions, solver_with


@pytest.mark.parametrize("kind", KINDS)
def test_a_constraint_has_the_solutions_of_its_definition(kind):
    outcomes = set()
    for seed in range(120):
        made = RandomModel(random.Random(seed))
        made.add(kind)
        expected = made.assignments()
        assert sorted(all_solutions(made.model, made.variables)) == expected, seed
        outcomes.add(len(expected))
    assert len(outcomes) > 5


def test_one_solver_follows_a_model_that_keeps_changing():
    statuses = []
    for seed in range(150):
        rng = random.Random(seed)
        made, solver = RandomModel(rng), solver_with(num_workers=1 + seed % 2)
        model, cost = made.model, None
        for step in range(7):
            if step == 3:
                made.add_variable([0, 1])
            if rng.random() < 0.35:
                made.add(rng.choice(KINDS))
            if rng.random() < 0.4:
                (objective, value), sign = made.expression(3), rng.choice([1, -1])
                (model.minimize if sign == 1 else model.maximize)(objective)
                cost = lambda s, value=value, sign=sign: sign * value(s)
            assumed = [made.literal() for _ in range(rng.randint(0, 3))]
            model.clear_assumptions()
            model.add_assumptions(literal for literal, _ in assumed)
            model.clear_hints()
            model.add_hint(rng.choice(made.variables), rng.randint(-3, 3))

            possible = made.assignments()
            expected = [s for s in possible if all(is_true(s) for _, is_true in assumed)]
            statuses.append(solver.solve(model))
            assert statuses[-1] == (cp_model.OPTIMAL if expected else cp_model.INFEASIBLE), (seed, step)
            if expected:
                found = tuple(map(solver.value, made.variables))
                assert found in expected
                assert not cost or cost(found) == min(map(cost, expected)) == sign * solver.objective_value
                continue
            index_of = lambda literal: model.new_constant(literal).index if isinstance(literal, bool) else literal.index
            tests = {index_of(literal): is_true for literal, is_true in assumed}
            conflicts = lambda indices: not any(all(tests[i](s) for i in indices) for s in possible)
            assert conflicts(solver.sufficient_assumptions_for_infeasibility())
            members, minimal = solver.minimal_assumptions()
            core = [literal.index for literal in members]
            assert minimal and conflicts(core)
            assert not any(conflicts(core[:i] + core[i + 1 :]) for i in range(len(core))), (seed, step)
    assert 200 < statuses.count(cp_model.OPTIMAL) < len(statuses) - 200


def test_a_minimal_set_of_constraints_needs_each_of_them():
    sizes = set()
    for seed in range(60):
        made, solver = RandomModel(random.Random(seed)), solver_with()
        while solver.solve(made.model) != cp_model.INFEASIBLE:
            made.add(made.rng.choice(["comparison", "boolean", "function", "table", "all_different"]))
        members, minimal = solver.minimal_constraints()
        tests = [made.tests[made.constraints.index(constraint.index)] for constraint in members]
        assert minimal and not made.assignments(tests)
        assert all(made.assignments(tests[:i] + tests[i + 1 :]) for i in range(len(tests)))
        sizes.add(len(tests))
    assert max(sizes) > 2


def test_a_pickled_or_cloned_model_is_the_same_and_apart():
    for seed in range(60):
        made = RandomModel(random.Random(seed))
        made.add(KINDS[seed % len(KINDS)])
        copies = [pickle.loads(pickle.dumps((made.model, made.variables))), (made.model.clone(), made.variables)]
        made.model.add(False)
        for model, variables in copies:
            assert sorted(all_solutions(model, variables)) == made.assignments()


def test_many_optional_intervals_are_kept_apart_without_pairs():
    model = cp_model.CpModel()
    present = [model.new_bool_var("") for _ in range(205)]
    tasks = [model.new_optional_fixed_size_interval_var(i, 3, literal, "") for i, literal in enumerate(present)]
    model.add_no_overlap([*tasks, model.new_fixed_size_interval_var(1, 0, "an instant inside the first")])
    for chosen, status in [([1, 4], cp_model.OPTIMAL), ([1, 3], cp_model.INFEASIBLE), ([0], cp_model.INFEASIBLE)]:
        model.clear_assumptions()
        model.add_assumptions(present[i] for i in chosen)
        assert solver_with().solve(model) == status
