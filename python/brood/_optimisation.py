"""Knapsacks, bin packing, swarm planets and robot blueprints.

The calls share these options. `threads` is the number to use, by default one for each CPU. `time_limit` is in seconds,
for each instance. `memory_limit` is in bytes, for the whole call. A batch's `progress` is True to show it on standard
error, or a function that takes the number of records done and their total.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._arrays import alone, check_shapes, integers, like, records, whole_within
from ._calls import Progress, only, resources, run_batch
from ._results import BinPlan, BinPlans, Deployment, Deployments, Harvest, Harvests, Packing, Packings

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._arrays import Records

_SENSES = ("<=", ">=", "==")


def _with_dimensions(batch: Records, axes: int) -> Records:
    """Give one dimension to records that lack that axis, and so have `axes` others."""
    if isinstance(batch, list):
        return [record[np.newaxis] if record.ndim == axes else record for record in batch]
    return batch[:, np.newaxis] if batch.ndim == axes + 1 else batch


def _each(name: str, given: Any, count: int) -> Records:
    """Return a number for each record, where one may serve for all."""
    array = integers(name, given)
    return np.broadcast_to(array, (count,)) if array.ndim == 0 else array


def _pairs(name: str, given: Any, count: int) -> Records | None:
    if given is None:
        return None
    batch = records(name, given)
    if len(batch) != count or any(np.size(each) and np.shape(each)[1:] != (2,) for each in batch):
        raise ValueError(f"{name} must have the shape (records={count}, pairs, 2)")
    return batch


def knapsacks(
    values: Any,
    weights: Any,
    capacities: Any,
    threads: int | None = None,
    *,
    counts: Any = None,
    groups: Any = None,
    requires: Any = None,
    excludes: Any = None,
    senses: Sequence[str] = (),
    minimize: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Packings:
    """Choose, in each record, the items of most value within every capacity.

    The shapes are (records, items), (records, dimensions, items) and (records, dimensions), and with one dimension that
    axis may be left out, and one capacity may serve for all. Records of different sizes come as lists. `counts` has the
    most copies of each item, or inf. Of the items that have the same number in `groups`, at most one is taken.

    `requires` and `excludes` have the shape (records, pairs, 2): the first item of a pair needs the second, or rules it
    out. `senses` has "<=", ">=" or "==" for each dimension, and `minimize` seeks the least value.
    """
    worth = records("values", values)
    if np.isscalar(capacities):
        capacities = _each("capacities", capacities, len(worth))
    batches: dict[str, Any] = {
        "values": worth,
        "weights": _with_dimensions(records("weights", weights), 1),
        "capacities": _with_dimensions(records("capacities", capacities), 0),
        "counts": None if counts is None else records("counts", counts, endless=True),
        "groups": None if groups is None else records("groups", groups),
    }
    layouts = dict.fromkeys(batches, "items") | {"weights": "dimensions items", "capacities": "dimensions"}
    check_shapes(layouts, **batches)
    pairs = _pairs("requires", requires, len(batches["values"])), _pairs("excludes", excludes, len(batches["values"]))
    rules = [senses] if isinstance(senses, str) else list(senses)
    if not set(rules) <= set(_SENSES):
        raise ValueError(f"each of senses must be one of {_SENSES}, not {rules}")
    limits = resources(threads, time_limit, memory_limit)
    return run_batch(
        _core.knapsacks,
        (*batches.values(), *pairs, [_SENSES.index(rule) for rule in rules], minimize, limits),
        len(batches["values"]),
        progress,
        lambda found: Packings(**found | {"taken": like(found["taken"], batches["values"])}),
    )


def knapsack(
    values: ArrayLike,
    weights: ArrayLike,
    capacities: ArrayLike,
    threads: int | None = None,
    *,
    counts: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    requires: ArrayLike | None = None,
    excludes: ArrayLike | None = None,
    senses: Sequence[str] = (),
    minimize: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Packing:
    """Solve one record of `knapsacks`, as in knapsack([60, 100, 120], [10, 20, 30], 50)."""
    return only(
        lambda: knapsacks(
            alone("values", values),
            alone("weights", weights),
            alone("capacities", capacities),
            threads,
            counts=alone("counts", counts, endless=True),
            groups=alone("groups", groups),
            requires=alone("requires", requires),
            excludes=alone("excludes", excludes),
            senses=senses,
            minimize=minimize,
            time_limit=time_limit,
            memory_limit=memory_limit,
        )
    )


def binpacks(
    weights: Any,
    capacities: ArrayLike,
    threads: int | None = None,
    *,
    counts: Any = None,
    kerf: int = 0,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> BinPlans:
    """Put each record's items into the fewest bins.

    `weights` has the shape (records, items), or is a list. `capacities` has a number for each record, or is one for all.
    `counts` has the copies of each item, and `kerf` is lost between each two items of a bin.
    """
    sizes = records("weights", weights)
    room = _each("capacities", capacities, len(sizes))
    copies = None if counts is None else records("counts", counts)
    check_shapes({"weights": "items", "capacities": "", "counts": "items"}, weights=sizes, capacities=room, counts=copies)

    def result(found: dict[str, Any]) -> BinPlans:
        bin_of = like(found["bin_of"], sizes) if copies is None else None
        return BinPlans(**found | {"bin_of": bin_of, "patterns": found.get("patterns")})

    arguments = sizes, room, copies, whole_within("kerf", kerf, 0), resources(threads, time_limit, memory_limit)
    return run_batch(_core.binpacks, arguments, len(sizes), progress, result)


def binpack(
    weights: ArrayLike,
    capacity: int,
    threads: int | None = None,
    *,
    counts: ArrayLike | None = None,
    kerf: int = 0,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> BinPlan:
    """Solve one record of `binpacks`, as in binpack([4, 8, 5, 1], 10)."""
    return only(
        lambda: binpacks(
            alone("weights", weights),
            capacity,
            threads,
            counts=alone("counts", counts),
            kerf=kerf,
            time_limit=time_limit,
            memory_limit=memory_limit,
        )
    )


def planets(
    strengths: Any,
    minerals: Any,
    zerg: ArrayLike,
    threads: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Deployments:
    """Find the attacks that win the most minerals on each swarm planet, with the fewest zerg.

    `strengths` and `minerals` have the shape (records, bases), or are lists. `zerg` has a number for each record, or is
    one for all.
    """
    bases, deposits = records("strengths", strengths), records("minerals", minerals)
    swarms = _each("zerg", zerg, len(bases))
    check_shapes({"strengths": "bases", "minerals": "bases", "zerg": ""}, strengths=bases, minerals=deposits, zerg=swarms)
    return run_batch(
        _core.planets,
        (bases, deposits, swarms, resources(threads, time_limit, memory_limit)),
        len(bases),
        progress,
        lambda found: Deployments(**found | {"sent": like(found["sent"], bases)}),
    )


def planet(
    strengths: ArrayLike,
    minerals: ArrayLike,
    zerg: int,
    threads: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Deployment:
    """Solve one record of `planets`, as in planet([40, 55], [900, 1200], 300)."""
    bases, deposits = alone("strengths", strengths), alone("minerals", minerals)
    return only(lambda: planets(bases, deposits, zerg, threads, time_limit=time_limit, memory_limit=memory_limit))


def blueprints(
    costs: ArrayLike,
    threads: int | None = None,
    *,
    minutes: int = 24,
    plan: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Harvests:
    """Find the most geodes that each blueprint of robots can open.

    `costs` has the shape (records, 6): the ore for an ore robot, the ore for a clay robot, the ore and the clay for an
    obsidian robot, and the ore and the obsidian for a geode robot.
    """
    table = integers("costs", costs)
    if table.shape != (0,) and (table.ndim != 2 or table.shape[1] != 6):
        raise ValueError(f"costs must have the shape (records, 6), not {table.shape}")
    minutes = whole_within("minutes", minutes, 0, 100)
    return run_batch(
        _core.blueprints,
        (table, minutes, plan, resources(threads, time_limit, memory_limit)),
        len(table),
        progress,
        lambda found: Harvests(**found | {"plan": found["plan"].reshape(len(table), minutes) if plan else None}),
    )


def blueprint(
    costs: ArrayLike,
    threads: int | None = None,
    *,
    minutes: int = 24,
    plan: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Harvest:
    """Solve one record of `blueprints`, as in blueprint([4, 2, 3, 14, 2, 7])."""
    table = integers("costs", costs)[np.newaxis]
    return only(
        lambda: blueprints(table, threads, minutes=minutes, plan=plan, time_limit=time_limit, memory_limit=memory_limit)
    )
