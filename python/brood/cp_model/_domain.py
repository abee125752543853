"""Sets of integers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .._core import whole_number
from ._constants import INT_MAX, INT_MIN
from ._unsupported import Partial


def bound_of(number: float) -> int:
    """Return the end of a range as a number of 64 bits, whose extremes stand for no bound."""
    return INT_MAX if number >= INT_MAX else INT_MIN if number <= INT_MIN else whole_number(number)


class Domain(Partial):
    """A set of integers. Domain(low, high) has those from low to high."""

    __slots__ = ("_ranges",)

    def __init__(self, low: int = 1, high: int = 0) -> None:
        self._ranges = [(bound_of(low), bound_of(high))] if low <= high else []

    @staticmethod
    def from_intervals(intervals: Iterable[Sequence[int]]) -> Domain:
        """Return the union of ranges [low, high] and single values [value], in any order."""
        given = []
        for interval in intervals:
            if len(interval) not in (1, 2):
                raise ValueError(f"a range has one or two numbers, not {interval}")
            given.append((bound_of(interval[0]), bound_of(interval[-1])))
        domain = Domain()
        ranges = domain._ranges
        for low, high in sorted(pair for pair in given if pair[0] <= pair[1]):
            if ranges and low <= ranges[-1][1] + 1:
                low, last = ranges.pop()
                high = max(high, last)
            ranges.append((low, high))
        return domain

    @staticmethod
    def from_flat_intervals(flat_intervals: Iterable[int]) -> Domain:
        """Return the union of ranges given as low, high, low, high and so on."""
        ends = list(flat_intervals)
        if len(ends) % 2:
            raise ValueError("each range needs two ends")
        return Domain.from_intervals(zip(ends[::2], ends[1::2]))

    @staticmethod
    def from_values(values: Iterable[int]) -> Domain:
        """Return the set of these values."""
        return Domain.from_intervals([value] for value in values)

    @staticmethod
    def all_values() -> Domain:
        """Return the set of every integer."""
        return Domain(INT_MIN, INT_MAX)

    @staticmethod
    def greater_or_equal(value: int) -> Domain:
        """Return the integers from `value` up."""
        return Domain(value, INT_MAX)

    @staticmethod
    def lower_or_equal(value: int) -> Domain:
        """Return the integers up to `value`."""
        return Domain(INT_MIN, value)

    def flattened_intervals(self) -> list[int]:
        """Return the two ends of each range, ascending."""
        return [end for pair in self._ranges for end in pair]

    def complement(self) -> Domain:
        """Return the integers that are not in this set."""
        lows = [INT_MIN] + [high + 1 for _, high in self._ranges]
        highs = [low - 1 for low, _ in self._ranges] + [INT_MAX]
        return Domain.from_intervals(pair for pair in zip(lows, highs) if pair[0] <= pair[1])

    def union_with(self, other: Domain) -> Domain:
        """Return the values of either set."""
        return Domain.from_intervals(self._ranges + other._ranges)

    def intersection_with(self, other: Domain) -> Domain:
        """Return the values of both sets."""
        return self.complement().union_with(other.complement()).complement()

    def addition_with(self, other: Domain) -> Domain:
        """Return the sums of a value from each set."""
        return Domain.from_intervals(
            (INT_MIN if INT_MIN in (a, c) else a + c, INT_MAX if INT_MAX in (b, d) else b + d)
            for a, b in self._ranges
            for c, d in other._ranges
        )

    def negation(self) -> Domain:
        """Return the negatives of the values."""
        return Domain.from_intervals((INT_MIN if high == INT_MAX else -high, -low) for low, high in self._ranges)

    def contains(self, value: int) -> bool:
        """Tell whether the set has the value."""
        return any(low <= value <= high for low, high in self._ranges)

    def is_empty(self) -> bool:
        """Tell whether the set has no value."""
        return not self._ranges

    def size(self) -> int:
        """Return the number of values, or INT_MAX if that is less."""
        return min(sum(high - low + 1 for low, high in self._ranges), INT_MAX)

    def min(self) -> int:
        """Return the least value."""
        return self._ranges[0][0]

    def max(self) -> int:
        """Return the greatest value."""
        return self._ranges[-1][1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Domain) and self._ranges == other._ranges

    def __hash__(self) -> int:
        return hash(tuple(self._ranges))

    def __str__(self) -> str:
        return "".join(f"[{low}]" if low == high else f"[{low},{high}]" for low, high in self._ranges) or "[]"

    def __repr__(self) -> str:
        return f"Domain({self})"

    __contains__ = Contains = contains
    FromIntervals = from_intervals
    FromFlatIntervals = from_flat_intervals
    FromValues = from_values
    AllValues = all_values
    FlattenedIntervals = flattened_intervals
    Complement = complement
    UnionWith = union_with
    IntersectionWith = intersection_with
    AdditionWith = addition_with
    Negation = negation
    IsEmpty = is_empty
    Size = size
    Min = min
    Max = max
