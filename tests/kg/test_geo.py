import math

import pytest

from kg.resolve.geo import Point, metres_between, point_at


@pytest.mark.parametrize(
    ("a", "b", "kilometres"),
    [
        (Point(48.8534, 2.3488), Point(51.5085, -0.1257), 344),
        (Point(0, 179.5), Point(0, -179.5), 111),
        (Point(10, 20), Point(-10, -160), 20015),
        (Point(5, 5), Point(5, 5), 0),
    ],
)
def test_distance(a, b, kilometres):
    assert round(metres_between(a, b) / 1000) == round(metres_between(b, a) / 1000) == kilometres


@pytest.mark.parametrize("degrees", [(None, 2), (48, None), (0, 0), (91, 0), (0, 181), (math.nan, 2)])
def test_unusable_coordinates_are_no_point(degrees):
    assert point_at(*degrees) is None


def test_the_equator_is_a_place():
    assert point_at(0, 32.5) == Point(0, 32.5)
