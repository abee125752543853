"""The families' calls: their answers, the forms that they take, and what they refuse."""

import itertools
import pickle
import tracemalloc

import brood
import numpy as np
import pandas as pd
import pytest

SUDOKU = "..8.....7.......6.61...738.16...4.3.7..6....52....1.....94.2......76.9...5....8.."
SOLVED = "938146527547823169612957384165294738794638215283571496379482651821765943456319872"


def best_value(values, weights, capacities):
    choices = np.array(list(itertools.product([0, 1], repeat=len(values))))
    return (choices @ values)[(choices @ np.transpose(weights) <= capacities).all(axis=1)].max()


@pytest.fixture
def batch():
    rng = np.random.default_rng(1)
    return rng.integers(0, 99, (60, 8)), rng.integers(0, 30, (60, 2, 8)), rng.integers(0, 99, (60, 2))


def test_knapsacks_are_optimal_and_feasible(batch):
    values, weights, capacities = batch
    found = brood.knapsacks(*batch, threads=3)
    assert list(found.value) == list(found.bound) == [best_value(*record) for record in zip(*batch)]
    assert (found.status == "optimal").all() and ((found.taken * values).sum(axis=1) == found.value).all()
    assert ((found.taken[:, None] * weights).sum(axis=2) <= capacities).all()
    assert pickle.loads(pickle.dumps(found))[-1].value == brood.knapsack(values[-1], weights[-1], capacities[-1]).value


@pytest.mark.parametrize(
    "form",
    [
        *(lambda a, t=t: a.astype(t) for t in ["i1", "u1", "i2", "u2", "i4", "u4", "u8", ">i4", "f4", "f8", object]),
        np.asfortranarray,
        lambda a: a[..., ::-1].copy()[..., ::-1],
        lambda a: a.tolist(),
        list,
        lambda a: pd.DataFrame(a) if a.ndim == 2 else a,
    ],
)
def test_every_form_of_an_array_gives_the_same(batch, form):
    assert (brood.knapsacks(*map(form, batch)).value == brood.knapsacks(*batch).value).all()


def test_arrays_are_not_copied():
    values = np.broadcast_to(np.arange(1, 201, dtype=np.int32), (5000, 200))
    tracemalloc.start()
    found = brood.knapsacks(values, values, np.full(5000, 3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.value == 3).all() and peak < 2 * found.taken.nbytes < values.nbytes


def test_ragged_batches_counts_and_groups():
    found = brood.knapsacks([[6, 5], [], [1, 2, 3]], [[3, 2], [], [[1, 1, 1], [0, 0, 9]]], [7, 1, [2, 5]])
    assert list(found.value) == [11, 0, 3] and [t.tolist() for t in found.taken] == [[1, 1], [], [1, 1, 0]]
    assert brood.knapsack([6, 5], [3, 2], 7, counts=[1, np.inf]).taken.tolist() == [1, 2]
    assert brood.knapsack([6, 5, 1], [3, 2, 1], 7, groups=[4, 4, 0]).value == 7
    assert brood.knapsack([2**60 + 1, 2.0], [1, 1], 2).value == 2**60 + 3
    assert len(brood.knapsacks([], [], [])) == len(brood.sudokus([])) == len(brood.blueprints([])) == 0


def test_side_rules():
    values, weights = [6, 5, 1], [3, 2, 1]
    assert brood.knapsack(values, weights, 3, senses=">=", minimize=True).value == 6
    found = brood.knapsacks([values] * 3, [weights] * 3, [5] * 3, requires=[[], [[1, 2]], [[0, 9]]])
    assert list(found.value) == [11, 7, 0] and found.status[2] == "error"
    none = brood.knapsack(values, weights, 5, senses=["=="], excludes=[[0, 1]])
    assert none.status == "infeasible" and none.message
    frame = pd.DataFrame({"value": values, "weight": weights})
    assert brood.knapsack_table(frame, at_least={"weight": 4}, minimize=True).value == 7
    assert [each["value"] for each in brood.knapsack_table(frame, 5, best=2, minimize=False).details["best"]] == [11, 7]


def test_a_bad_record_costs_no_other(batch):
    right = brood.knapsacks(*batch).value
    counts = np.ones_like(batch[0])
    counts[7, 3] = -4
    found = brood.knapsacks(*batch, counts=counts)
    assert np.flatnonzero(found.value != right).tolist() == np.flatnonzero(found.status == "error").tolist() == [7]
    assert "".join(found.message) == found[7].message and "not -4" in found[7].message


@pytest.mark.parametrize(
    "words, values, weights, capacities",
    [
        (r"weights must have the shape \(records=2, dimensions, items=3\)", np.ones((2, 3)), np.ones((2, 3, 1)), [1, 1]),
        (r"capacities must have the shape \(records=2, dimensions=1\)", [[1], [1]], [[1], [1]], [[1, 1], [1, 1]]),
        (r"weights\[1\] must have the shape \(dimensions, items=2\)", [[1], [1, 1]], [[1], [1]], [1, 1]),
        ("numbers of records differ", [[1]], [[1]], [1, 1]),
        (r"values\[0, 1\] is nan", [[1, np.nan]], [[1, 1]], [1]),
        (r"capacities\[0\] is inf", [[1]], [[1]], np.array([np.inf])),
        (r"weights\[0, 0\] is 0.5, which is not whole", [[1]], [[0.5]], [1]),
        ("lost digits", np.array([[2.0**53]]), [[1]], [1]),
        ("lost digits", np.array([[2.0**24]], np.float32), [[1]], [1]),
        (r"past 2\^63", np.array([[2**63]], np.uint64), [[1]], [1]),
        ("not an integer of 64 bits", [[2**70]], [[1]], [1]),
        ("None", [[None]], [[1]], [1]),
        ("must hold numbers", [["1"]], [[1]], [1]),
        ("masked", np.ma.array([[1]], mask=True), [[1]], [1]),
    ],
)
def test_wrong_numbers_raise(words, values, weights, capacities):
    with pytest.raises(ValueError, match=words):
        brood.knapsacks(values, weights, capacities)


def test_bins_hold_every_item():
    weights = np.random.default_rng(2).integers(1, 11, (40, 5))
    found = brood.binpacks(weights, 10)
    for sizes, plan in zip(weights, found):
        ways = (way for way in itertools.product(range(5), repeat=5) if np.bincount(way, sizes).max() <= 10)
        assert plan.bins == min(map(max, ways)) + 1 == plan.bin_of.max() + 1
        assert np.bincount(plan.bin_of, sizes).max() <= 10
    assert brood.binpack([5, 4], 10, counts=[3, 3], kerf=1).patterns == [(3, {0: 1, 1: 1})]
    assert brood.binpack([11], 10).status == "infeasible"


def test_planets_and_blueprints():
    found = brood.planets([[40, 55, 20, 70], [-1]], [[900, 1200, 500, 1300], [1]], 300)
    assert (found[0].minerals, found[0].zerg, found[0].sent.tolist()) == (2100, 285, [120, 165, 0, 0])
    assert "strength" in found[1].message and brood.planet([5], [100], 30).minerals == 100
    harvests = brood.blueprints([[4, 2, 3, 14, 2, 7], [2**32 + 4, 2, 3, 14, 2, 7], [2, 3, 3, 8, 3, 12]] * 99)
    assert harvests.geodes.tolist() == [9, 0, 12] * 99 and "4294967300" in harvests.message[-2]
    plan = brood.blueprint([4, 2, 3, 14, 2, 7], minutes=32, plan=True).plan
    assert (31 - np.flatnonzero(plan == 3)).sum() == 56


def test_a_time_limit_leaves_a_bound():
    harvest = brood.blueprint([5, 7, 9, 38, 8, 39], minutes=100, time_limit=0)
    assert harvest.status == "limit" and harvest.geodes < 696 < harvest.bound


def test_sudokus_answer_in_the_form_given():
    grid = np.array([int(cell) for cell in SUDOKU.replace(".", "0")])
    found = brood.sudokus(np.array([grid, grid + 1, grid, grid * 0]).reshape(4, 9, 9), count=2)
    assert list(found.status) == ["solved", "error", "solved", "solved"] and list(found.count) == [1, 0, 1, 2]
    assert "".join(map(str, found.solution[2].ravel())) == SOLVED == brood.sudoku(SUDOKU).solution
    assert list(brood.sudokus(pd.Series([SUDOKU, "11" + "." * 79, "?"])).status) == ["solved", "infeasible", "error"]
    assert brood.sudoku(np.zeros((4, 4), int), count=None).count == 288
    large = brood.sudoku(np.zeros((16, 16), int)).solution
    assert (np.sort(large) == np.arange(1, 17)).all() and (np.sort(large.T) == np.arange(1, 17)).all()
    with pytest.raises(ValueError, match="shape"):
        brood.sudokus(grid.reshape(9, 9))


def test_flows_and_alphametics():
    assert brood.flow("R.R\nG.G").paths == {"R": [(0, 0), (0, 1), (0, 2)], "G": [(1, 0), (1, 1), (1, 2)]}
    found = brood.flows([[[1, 0, 1], [20, 0, 20]], [[1, 1], [0, 0]], [[7, 7]], [[1, 2]]])
    assert list(found.status) == ["solved", "infeasible", "solved", "error"]
    assert found.solution[0].tolist() == [[1, 1, 1], [20, 20, 20]]
    assert brood.flow([[1, 1], [0, 0]], rule="touch").solution.all()
    sums = brood.alphametics(["TWO + TWO = FOUR", "A +"], count=None)
    assert list(sums.count) == [7, 0] and sums.status[1] == "error"
    assert brood.alphametic("SEND + MORE = MONEY").digits["Y"] == 2


def test_a_data_frame_is_read_as_a_spreadsheet_is():
    frame = pd.DataFrame(
        {"Name": ["# a", None, "b,\nc", "d"], "NPV": [0.1, None, 0.2, 0.25], "Cost": [1.5, None, 1.5, 3], "Group": ["x", None, "x", None]},
        index=[10, 20, 30, 40],
    )
    grouped = brood.knapsack_table(frame, {"Cost": 3}, value="NPV")
    assert (grouped.value, list(grouped.chosen.index)) == (0.25, [40]) and "group=none" in grouped.remarks[0]
    free = brood.knapsack_table(frame, {"Cost": 3}, value="NPV", group="none")
    assert (free.value, free.taken.to_dict()) == (0.3, {10: 1, 20: 0, 30: 1, 40: 0})
    broken = frame.assign(Cost=[1, None, 1, np.nan])
    with pytest.raises(ValueError, match="row 40: the column 'Cost' is empty"):
        brood.knapsack_table(broken, {"Cost": 3}, value="NPV")
    assert [found.status for found in brood.knapsack_tables([broken, frame], {"Cost": 3}, value="NPV")] == ["error", "optimal"]
    with pytest.raises(TypeError, match="colour"):
        brood.knapsack_table(frame, 3, colour="red")
    boards = pd.DataFrame({"Length": [1.2, 0.5], "Qty": [2, 4]}, index=["door", "shelf"])
    assert brood.binpack_table(boards, {"Length": 2.4}, kerf=0.1).patterns == [(2, ["door", "shelf", "shelf"])]


@pytest.mark.parametrize("dtype", ["float16", "float32", "Float32", "float64"])
def test_a_narrow_float_stands_for_its_shortest_decimal(dtype):
    frame = pd.DataFrame({"value": [0.3, None, 0.4, 0.5], "weight": [0.1, None, 0.2, 0.3]}).astype(dtype)
    before = frame.copy()
    best = brood.knapsack_table(frame, 0.3)
    assert (best.value, list(best.chosen.index)) == (0.7, [0, 2])
    assert frame.equals(before)


def test_a_batch_takes_ranges_and_one_capacity_and_can_be_sliced():
    rows = [range(1, 2), range(1, 3), range(1, 5)]
    found = brood.knapsacks(rows, rows, 6)
    assert type(found[1:]) is type(found)
    assert [each.value for each in found[1:]] == [3, 6]
    assert list(found.value) == [1, 3, 6]


def test_options_of_the_wrong_kind_are_named():
    with pytest.raises(ValueError, match="None to count them all"):
        brood.alphametic("A + A = B", count=True)
    with pytest.raises(ValueError, match="time_limit"):
        brood.knapsack([1], [1], 1, time_limit="1")
