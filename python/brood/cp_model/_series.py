"""Variables and values as pandas Series. pandas is imported only when these are used."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

Series = Any


def make_series(name: str, index: Any, make: Callable[..., object], *columns: Any) -> Series:
    """Return make(*row, "name[label]") for each label. A column is a Series on the index, or one value for all."""
    import pandas

    if not isinstance(index, pandas.Index):
        raise TypeError(f"expected a pandas Index, not {type(index).__name__}")
    if any(isinstance(column, pandas.Series) and not column.index.equals(index) for column in columns):
        raise ValueError("a Series has another index than the one given")
    rows = zip(index, *(column if isinstance(column, pandas.Series) else [column] * len(index) for column in columns))
    made = np.empty(len(index), object)
    made[:] = [make(*row, f"{name}[{label}]") for label, *row in rows]
    return pandas.Series(made, index)


def map_series(value: Callable[[Any], object], variables: Any) -> Series:
    """Return the value of each entry of a Series or an Index."""
    import pandas

    index = variables.index if isinstance(variables, pandas.Series) else variables
    return pandas.Series([value(variable) for variable in variables], index)
