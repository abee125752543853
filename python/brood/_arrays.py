"""Checks what callers give as numbers, and brings it into the forms that the native code reads."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, Union

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array = NDArray[Any]
    # One array whose first axis is the records, or an array for each record.
    Records = Union[Array, list[Array]]

LARGEST = 2**63 - 1


def _refuse(name: str, array: Array, wrong: Array, why: str) -> None:
    if wrong.any():
        place = tuple(np.argwhere(wrong)[0]) if wrong.ndim else ()
        index = f"[{', '.join(map(str, place))}]" if place else ""
        raise ValueError(f"{name}{index} is {array[place]}, {why}")


def _from_floats(name: str, array: Array, endless: bool) -> Array:
    infinite = np.isposinf(array) & endless
    finite = np.where(infinite, 0, array).astype(array.dtype)
    _refuse(name, array, ~np.isfinite(finite), "which is not a finite number")
    _refuse(name, array, finite != np.rint(finite), "which is not whole: scale it, as from euros to cents")
    digits = min(int(np.finfo(array.dtype).nmant) + 1, 63)
    _refuse(name, array, np.abs(finite) >= 2.0**digits, f"at which a {array.dtype} may have lost digits: give integers")
    return np.where(infinite, LARGEST, finite.astype(np.int64))


def _from_objects(name: str, array: Array, endless: bool) -> Array:
    whole = np.empty(array.shape, np.int64)
    for place, item in np.ndenumerate(array):
        where = f"{name}{list(place) if place else ''}"
        if isinstance(item, (float, np.floating)):
            whole[place] = _from_floats(where, np.asarray(item), endless)
            continue
        try:
            whole[place] = operator.index(item)
        except (TypeError, OverflowError):
            raise ValueError(f"{where} is {item!r}, which is not an integer of 64 bits") from None
    return whole


def _is_ragged(given: Any) -> bool:
    """Tell whether the rows of a list, or the rows of those, differ in length."""

    def outline(item: Any) -> tuple[int, ...]:
        if isinstance(item, (list, tuple, range)):
            return (len(item), *outline(item[0])) if item else (0,)
        return tuple(getattr(item, "shape", ()))

    if not isinstance(given, (list, tuple)) or set(map(type, given)) <= {int, float}:
        return False
    return len(set(map(outline, given))) > 1


def integers(name: str, given: Any, endless: bool = False) -> Array:
    """Return an array of integers, which is `given` itself if it is one. With `endless`, inf is allowed."""
    if isinstance(given, np.ndarray) and np.any(getattr(given, "mask", False)):
        raise ValueError(f"{name} has masked entries")
    try:
        array = np.asarray(given)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length") from None
    kind = array.dtype.kind
    if kind == "f" and isinstance(given, (list, tuple)) and array.size and not np.abs(array).max() < 2**53:
        # NumPy may have rounded large integers that stand beside floats.
        array, kind = np.asarray(given, object), "O"
    if kind == "f":
        return _from_floats(name, array, endless)
    if kind == "O":
        return _from_objects(name, array, endless)
    if kind not in "iub":
        raise ValueError(f"{name} must hold numbers, not {array.dtype}")
    if kind == "u" and array.itemsize == 8 and array.size and int(array.max()) > LARGEST:
        _refuse(name, array, array > np.uint64(LARGEST), "which is past 2^63")
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def records(name: str, given: Any, endless: bool = False) -> Records:
    """Return a batch as one array if its records have one shape, and otherwise as a list of arrays."""
    if getattr(given, "ndim", 0) == 1 and getattr(given, "dtype", None) == object:
        given = list(given)  # Such as a column of lists.
    if _is_ragged(given):
        return [integers(f"{name}[{index}]", record, endless) for index, record in enumerate(given)]
    array = integers(name, given, endless)
    if array.ndim == 0:
        raise ValueError(f"{name} must have an entry for each record")
    return array


def check_shapes(layouts: dict[str, str], **batches: Records | None) -> None:
    """Raise ValueError unless each batch has its layout, such as "dimensions items", with sizes that agree."""
    given = {name: batch for name, batch in batches.items() if batch is not None}
    if len({len(batch) for batch in given.values()}) > 1:
        sizes = ", ".join(f"{name} has {len(batch)}" for name, batch in given.items())
        raise ValueError(f"the numbers of records differ: {sizes}")
    count = len(next(iter(given.values())))
    ragged = any(isinstance(batch, list) for batch in given.values())
    for record in range(count if ragged else min(count, 1)):
        known: dict[str, int] = {}
        for name, batch in given.items():
            axes = layouts[name].split()
            shape = np.shape(batch[record])
            if len(shape) == len(axes) and all(known.get(axis, size) == size for axis, size in zip(axes, shape)):
                known.update(zip(axes, shape))
                continue
            wanted = [f"{axis}={known[axis]}" if axis in known else axis for axis in axes]
            if ragged:
                name = f"{name}[{record}]"
            elif count > 1:
                wanted, shape = [f"records={count}", *wanted], (count, *shape)
            raise ValueError(f"{name} must have the shape ({', '.join(wanted)}), not {shape}")


def like(cells: Array, batch: Records) -> Any:
    """Give the cells of all records, which lie end to end, the shapes that they have in the batch."""
    if not isinstance(batch, list):
        return cells.reshape(batch.shape)
    ends = np.cumsum([record.size for record in batch])
    return [cells[end - record.size : end].reshape(record.shape) for record, end in zip(batch, ends)]


def alone(name: str, given: Any, endless: bool = False) -> Array | None:
    """Return one instance's numbers as a batch of one."""
    return None if given is None else integers(name, given, endless)[np.newaxis]


def whole_within(name: str, number: int, least: int, most: int = LARGEST) -> int:
    """Return an option that is a whole number, or raise ValueError."""
    if not hasattr(number, "__index__") or not least <= number <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {number!r}")
    return operator.index(number)
