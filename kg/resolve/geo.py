"""Points on the Earth and the distance between them."""

from math import asin, cos, radians, sin, sqrt
from typing import NamedTuple

_EARTH_RADIUS_METRES = 6_371_009


class Point(NamedTuple):
    """WGS 84 degrees."""

    latitude: float
    longitude: float


def point_at(latitude: float | None, longitude: float | None) -> Point | None:
    """None where a coordinate is missing or out of range, or both are the placeholder 0.

    >>> point_at(0, 0) is None
    True
    """
    if latitude is None or longitude is None or latitude == longitude == 0:
        return None
    return Point(latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


def metres_between(a: Point, b: Point) -> float:
    """The great-circle distance.

    >>> round(metres_between(Point(0, 10), Point(1, 10)))
    111195
    """
    north = sin(radians(b.latitude - a.latitude) / 2)
    east = sin(radians(b.longitude - a.longitude) / 2)
    haversine = north * north + cos(radians(a.latitude)) * cos(radians(b.latitude)) * east * east
    return 2 * _EARTH_RADIUS_METRES * asin(sqrt(min(haversine, 1.0)))
