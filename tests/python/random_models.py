"""Small random models, each constraint beside a plain definition of it, for comparison with enumeration."""

import itertools
import math

from brood import cp_model


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def is_circuit(nodes, used, has_depot):
    for node in nodes - ({0} if has_depot else set()):
        if sum(a == node for a, _ in used) != 1 or sum(b == node for _, b in used) != 1:
            return False
    moves = [(a, b) for a, b in used if a != b]
    reached = {0} if has_depot else {a for a, _ in moves[:1]}
    for _ in nodes:
        reached |= {b for a, b in moves if a in reached}
    return all(a in reached for a, _ in moves)


class RandomModel:
    """Each part is made as a pair: what the model takes, and a function from an assignment to its value."""

    def __init__(self, rng):
        self.rng, self.model = rng, cp_model.CpModel()
        self.variables, self.domains, self.tests, self.constraints = [], [], [], []
        for _ in range(3):
            self.add_variable(sorted(rng.sample(range(-2, 4), rng.choice([1, 3, 4, 4]))))
        for _ in range(4):
            self.add_variable([0, 1])

    def add_variable(self, values):
        self.variables.append(self.model.new_int_var_from_domain(cp_model.Domain.from_values(values), ""))
        self.domains.append(values)

    def assignments(self, tests=None):
        tests = self.tests if tests is None else tests
        return [s for s in itertools.product(*self.domains) if all(test(s) for test in tests)]

    def literal(self):
        if self.rng.random() < 0.1:
            truth = self.rng.random() < 0.7
            return truth, lambda s: truth
        i = self.rng.choice([i for i, values in enumerate(self.domains) if values == [0, 1]])
        if self.rng.random() < 0.5:
            return self.variables[i], lambda s: s[i] == 1
        return ~self.variables[i], lambda s: s[i] == 0

    def expression(self, size=None):
        size = self.rng.choice([0, 1, 1, 1, 1, 2]) if size is None else size
        terms = [(self.rng.choice([1, 1, 1, -1, 2]), self.rng.randrange(len(self.variables))) for _ in range(size)]
        constant = self.rng.choice([0, 0, 1, -1, 2])
        return (
            sum(c * self.variables[i] for c, i in terms) + constant,
            lambda s: sum(c * s[i] for c, i in terms) + constant,
        )

    def many(self, make, count):
        made = [make() for _ in range(count)]
        return [part for part, _ in made], lambda s: [value(s) for _, value in made]

    def interval(self):
        (start, start_of), (size, size_of) = self.expression(), self.expression(self.rng.choice([0, 0, 1]))
        present, is_present = self.literal() if self.rng.random() < 0.6 else (True, lambda s: True)
        made = self.model.new_optional_interval_var(start, size, start + size, present, "")
        self.constraints.append(made.index)
        self.tests.append(lambda s: size_of(s) >= 0 or not is_present(s))
        return made, lambda s: (start_of(s), start_of(s) + size_of(s)) if is_present(s) else None

    def add(self, kind):
        constraint, holds = getattr(self, kind)()
        conditions, are_true = self.many(self.literal, 0 if kind in NOT_ENFORCED else self.rng.choice([0, 0, 1, 2]))
        if conditions:
            constraint.only_enforce_if(conditions)
        self.constraints.append(constraint.index)
        self.tests.append(lambda s: not all(are_true(s)) or holds(s))

    def comparison(self):
        (a, a_of), (b, b_of) = self.expression(self.rng.randint(1, 3)), self.expression()
        relation = self.rng.choice(["__le__", "__lt__", "__ge__", "__gt__", "__eq__", "__ne__"])
        return self.model.add(getattr(a, relation)(b)), lambda s: getattr(a_of(s), relation)(b_of(s))

    def in_domain(self):
        (a, a_of), values = self.expression(), self.rng.sample(range(-4, 6), self.rng.randint(0, 9))
        domain = cp_model.Domain.from_values(values)
        return self.model.add_linear_expression_in_domain(a, domain), lambda s: a_of(s) in values

    def boolean(self):
        literals, truths = self.many(self.literal, self.rng.randint(0, 3))
        add, holds = self.rng.choice(
            [
                (self.model.add_bool_or, any),
                (self.model.add_bool_and, all),
                (self.model.add_bool_xor, lambda t: sum(t) % 2 == 1),
                (self.model.add_at_most_one, lambda t: sum(t) <= 1),
                (self.model.add_exactly_one, lambda t: sum(t) == 1),
            ]
        )
        return add(literals), lambda s: holds(truths(s))

    def function(self):
        add, count, result = self.rng.choice(
            [
                (self.model.add_max_equality, 3, max),
                (self.model.add_min_equality, 2, min),
                (self.model.add_abs_equality, 1, lambda v: abs(v[0])),
                (self.model.add_multiplication_equality, self.rng.randint(1, 3), math.prod),
                (self.model.add_division_equality, 2, lambda v: truncated(*v) if v[1] else None),
                (self.model.add_modulo_equality, 2, lambda v: v[0] - truncated(*v) * v[1] if v[1] else None),
            ]
        )
        (target, target_of), (operands, values) = self.expression(), self.many(self.expression, count)
        return add(target, *operands), lambda s: result(values(s)) == target_of(s)

    def element(self):
        (index, index_of), (target, target_of) = self.expression(), self.expression()
        entries, values = self.many(self.expression, 3)
        return self.model.add_element(index, entries, target), lambda s: (index_of(s), target_of(s)) in enumerate(values(s))

    def all_different(self):
        expressions, values = self.many(self.expression, 3)
        return self.model.add_all_different(expressions), lambda s: len(set(values(s))) == 3

    def table(self):
        expressions, values = self.many(self.expression, 2)
        rows = [[self.rng.randint(-1, 3) for _ in range(2)] for _ in range(self.rng.randint(0, 9))]
        if self.rng.random() < 0.5:
            return self.model.add_allowed_assignments(expressions, rows), lambda s: values(s) in rows
        return self.model.add_forbidden_assignments(expressions, rows), lambda s: values(s) not in rows

    def automaton(self):
        word, letters = self.many(self.expression, self.rng.randint(0, 3))
        states, labels = [-3, 0, 7], self.rng.choice([[0, 1, 2], [-1, 0, 1, 3]])
        moves = {(q, a): self.rng.choice(states) for q in states for a in labels if self.rng.random() < 0.9}

        def accepts(s):
            state = 7
            for letter in letters(s):
                state = moves.get((state, letter))
            return state in (0, 7)

        return self.model.add_automaton(word, 7, [0, 7], [(*key, to) for key, to in moves.items()]), accepts

    def inverse(self):
        (forward, f), (backward, b) = self.many(self.expression, 2), self.many(self.expression, 2)
        return self.model.add_inverse(forward, backward), lambda s: f(s) == b(s) and sorted(f(s)) == [0, 1]

    def circuit(self, has_depot=False):
        nodes = [0, 1, 2] if has_depot else [2, 5, 9]
        arcs = [(a, b) for a in nodes for b in nodes if (a, b) != (0, 0) and self.rng.random() < (0.9 if a != b else 0.5)]
        arcs += [(nodes[0], nodes[1])]
        literals, truths = self.many(self.literal, len(arcs))
        add = self.model.add_multiple_circuit if has_depot else self.model.add_circuit
        return (
            add([(*arc, literal) for arc, literal in zip(arcs, literals)]),
            lambda s: is_circuit({*itertools.chain(*arcs)}, list(itertools.compress(arcs, truths(s))), has_depot),
        )

    def multiple_circuit(self):
        return self.circuit(has_depot=True)

    def no_overlap(self):
        intervals, spans = self.many(self.interval, 3)
        pairs = lambda s: itertools.combinations(filter(None, spans(s)), 2)
        return self.model.add_no_overlap(intervals), lambda s: all(a[1] <= b[0] or b[1] <= a[0] for a, b in pairs(s))

    def no_overlap_2d(self):
        (xs, x_of), (ys, y_of) = self.many(self.interval, 3), self.many(self.interval, 3)

        def holds(s):
            boxes = [box for box in zip(x_of(s), y_of(s)) if all(box)]
            pairs = itertools.combinations(boxes, 2)
            return all(any(a[1] <= b[0] or b[1] <= a[0] for a, b in zip(*pair)) for pair in pairs)

        return self.model.add_no_overlap_2d(xs, ys), holds

    def cumulative(self):
        intervals, spans = self.many(self.interval, 3)
        extra, extra_of = self.many(self.literal, 3)
        base, (capacity, capacity_of) = [self.rng.randint(0, 2) for _ in range(3)], self.expression()

        def holds(s):
            tasks = [(span, b + e) for span, b, e in zip(spans(s), base, extra_of(s)) if span]
            return all(sum(d for (a, b), d in tasks if a <= t < b) <= capacity_of(s) + 1 for t in range(-20, 20))

        return self.model.add_cumulative(intervals, [b + e for b, e in zip(base, extra)], capacity + 1), holds

    def reservoir(self):
        (times, when), (changes, by), (actives, happens) = (
            self.many(make, 3) for make in (self.expression, self.expression, self.literal)
        )

        def holds(s):
            events = list(itertools.compress(zip(when(s), by(s)), happens(s)))
            return all(-1 <= sum(c for t, c in events if t <= now) <= 2 for now, _ in events)

        return self.model.add_reservoir_constraint_with_active(times, changes, actives, -1, 2), holds


NOT_ENFORCED = ["automaton", "circuit", "multiple_circuit"]
KINDS = NOT_ENFORCED + """comparison in_domain boolean function element all_different table inverse no_overlap
    no_overlap_2d cumulative reservoir""".split()


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables, self.found = variables, []

    def on_solution_callback(self):
        self.found.append(tuple(map(self.value, self.variables)))


def solver_with(**parameters):
    solver = cp_model.CpSolver()
    solver.parameters = cp_model.SatParameters(**{"num_workers": 1, **parameters})
    return solver


def all_solutions(model, variables, **parameters):
    collector = Collector(variables)
    status = solver_with(enumerate_all_solutions=True, **parameters).solve(model, collector)
    assert status == (cp_model.OPTIMAL if collector.found else cp_model.INFEASIBLE)
    return collector.found


def golomb(marks):
    """Return a model whose first solution comes at once, and whose proof takes days."""
    model = cp_model.CpModel()
    at = [model.new_int_var(0, marks**3, "") for _ in range(marks)]
    for a, b in zip(at, at[1:]):
        model.add(a < b)
    model.add_all_different(b - a for a, b in itertools.combinations(at, 2))
    model.minimize(at[-1])
    return model, at
