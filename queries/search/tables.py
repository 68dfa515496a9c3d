"""The facts that search and recommending need, as plain columns.

Hotels, places and articles share one numbering, in that order; classes have another.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from numpy.typing import NDArray

Records = NDArray[Any]
"""A structured array."""
Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]
Rows = NDArray[np.intp]

MODES = ("walking", "driving", "publicTransport", "cycling", "boat")
_ARRAYS, _TEXTS = "arrays.npz", "texts.json"


@dataclass(frozen=True, slots=True)
class Tables:
    hotel_count: int
    place_count: int
    iris: list[str]
    labels: list[str]
    other_names: list[tuple[int, str]]
    record_ids: list[tuple[int, str, str]]
    """Row, source and id of each hotel's own records."""
    classes: list[str]
    values: Records
    """stars, latitude, longitude: one for each row, NaN where unknown."""
    types: Records
    """row, cls; inferred ones included."""
    facilities: Records
    """row, cls, free, paid, stated; inferred classes included."""
    lacks: Records
    """row, cls."""
    located: Records
    """row, place; transitive."""
    near: Records
    """row, place, metres, minutes (NaN where not stated), mode (in `MODES`, or -1)."""

    def save(self, folder: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays: dict[str, Any] = {name: each for name, each in values.items() if isinstance(each, np.ndarray)}
        np.savez(folder / _ARRAYS, **arrays)
        (folder / _TEXTS).write_bytes(orjson.dumps({k: v for k, v in values.items() if k not in arrays}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _ARRAYS) as arrays:
            return cls(**arrays, **orjson.loads((folder / _TEXTS).read_bytes()))
