"""How far hotels and places are from some places: as stated, or else by coordinates."""

from dataclasses import dataclass
from math import isnan

import numpy as np
from scipy.spatial import KDTree

from queries.search.catalogue import Catalogue
from queries.search.tables import MODES, Mask, Numbers, Records, Rows

METRES_A_MINUTE = {"walking": 80, "driving": 500, "publicTransport": 330, "cycling": 250, "boat": 300}
_BY = {
    "walking": " on foot",
    "driving": " by car",
    "publicTransport": " by public transport",
    "cycling": " by bicycle",
    "boat": " by boat",
}
_EARTH_RADIUS_METRES = 6_371_009


@dataclass(frozen=True, slots=True)
class Limit:
    metres: float
    minutes: float | None = None
    mode: str | None = None
    strict: bool = True
    """The traveller named it, so a place that is merely called near will not do."""

    @classmethod
    def of_time(cls, minutes: float, mode: str | None) -> "Limit":
        return cls(minutes * METRES_A_MINUTE[mode or "walking"], minutes, mode)

    def __str__(self) -> str:
        return _figure(self.metres) if self.minutes is None else _time(self.minutes, self.mode)


@dataclass(frozen=True, slots=True)
class Reach:
    """The rows within a limit, and for each the nearest of the places."""

    mask: Mask
    closeness: Numbers
    """From 1, at the place, down to 0 where no distance is known."""
    place: Rows
    metres: Numbers
    statement: Rows
    """The row of `Tables.near` that gives the distance; -1 where coordinates do."""


class Nearness:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._near = near = catalogue.tables.near
        self._points = _points(catalogue.tables.values)
        self._has_point = ~np.isnan(self._points[:, 0])
        self._plotted = np.flatnonzero(self._has_point)
        self._tree = KDTree(self._points[self._plotted])
        # The last speed is that of an unknown mode: a drive, so as never to promise too much.
        speeds = np.array([METRES_A_MINUTE[mode] for mode in (*MODES, "driving")])
        stated = np.where(np.isnan(near["metres"]), near["minutes"] * speeds[near["mode"]], near["metres"])
        direct = np.linalg.norm(self._points[near["row"]] - self._points[near["place"]], axis=1)
        self._metres = np.where(np.isnan(stated), direct, stated)

    def reach(self, places: Mask, limit: Limit) -> Reach:
        size = self._catalogue.size
        statements = np.flatnonzero(places[self._near["place"]])
        near, metres = self._near[statements], self._metres[statements]
        within = metres <= limit.metres
        if limit.minutes is not None and limit.mode is None:
            within |= near["minutes"] <= limit.minutes
        if not limit.strict:
            within |= np.isnan(metres)
        targets = np.flatnonzero(places & self._has_point)
        pairs = KDTree(self._points[targets]).sparse_distance_matrix(
            self._tree, limit.metres, output_type="ndarray"
        )
        plotted, target = self._plotted[pairs["j"]], targets[pairs["i"]]
        unstated = ~np.isin(plotted * size + target, near["row"].astype(np.intp) * size + near["place"])
        unstated &= plotted != target

        rows = np.concatenate([near["row"][within], plotted[unstated]])
        distances = np.concatenate([metres[within], pairs["v"][unstated]])
        order = np.argsort(distances, kind="stable")
        found, first = np.unique(rows[order], return_index=True)
        best = order[first]
        reach = Reach(
            np.zeros(size, np.bool_), np.zeros(size), np.full(size, -1), np.zeros(size), np.full(size, -1)
        )
        reach.mask[found] = True
        reach.metres[found] = distances[best]
        reach.closeness[found] = np.nan_to_num(1 / (1 + 2 * distances[best] / max(limit.metres, 1)))
        reach.place[found] = np.concatenate([near["place"][within], target[unstated]])[best]
        reach.statement[found] = np.concatenate([statements[within], np.full(unstated.sum(), -1)])[best]
        return reach

    def describe(self, reach: Reach, row: int) -> str:
        place, metres = self._catalogue.labels[reach.place[row]], float(reach.metres[row])
        if isnan(metres):
            return f"near {place}, no distance stated"
        if reach.statement[row] >= 0:
            stated = self._near[reach.statement[row]]
            if not isnan(stated["metres"]):
                return f"{_figure(metres)} from {place}"
            if not isnan(stated["minutes"]):
                return f"{_time(stated['minutes'], (*MODES, None)[stated['mode']])} from {place}"
        return f"{_figure(round(metres, -1))} from {place} in a straight line"


def _points(values: Records) -> Numbers:
    """In metres from the Earth's centre. Up to 500 km a chord is within 0.03% of its arc."""
    north, east = np.radians(values["latitude"]), np.radians(values["longitude"])
    unit = np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
    return np.asarray(unit * _EARTH_RADIUS_METRES, np.float64)


def _figure(metres: float) -> str:
    return f"{metres:.0f} m" if metres < 1000 else f"{round(metres / 1000, 1):g} km"


def _time(minutes: float, mode: str | None) -> str:
    return f"{minutes:g} min{_BY.get(mode or '', '')}"
