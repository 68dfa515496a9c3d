"""Look-ups in the resolved hierarchy of places."""

from dataclasses import dataclass
from functools import cache

from kg.resolve.geo import Point, metres_between, point_at
from kg.resolve.places import Geography
from ontology.schema import SG

_WIDEST_CITY_METRES = 75_000


@dataclass(frozen=True, slots=True)
class Anchor:
    """The country and the city that a place is, or is in."""

    country: str | None = None
    city: str | None = None
    city_point: Point | None = None

    def excludes(self, other: "Anchor") -> bool:
        """Whether no hotel can be in both. Neighbouring towns pass: listings often name the larger one."""
        if self.country and other.country and self.country != other.country:
            return True
        if self.city_point and other.city_point and self.city != other.city:
            return metres_between(self.city_point, other.city_point) > _WIDEST_CITY_METRES
        return False


class Atlas:
    def __init__(self, geography: Geography) -> None:
        self.places = geography.places
        self.links = geography.links
        self.lineage = cache(self._lineage)
        self.anchor = cache(self._anchor)

    def _lineage(self, place: str) -> tuple[str, ...]:
        """The place, then all that it lies in."""
        above = (
            each for containment in self.places[place].parents for each in self.lineage(containment.parent)
        )
        return tuple(dict.fromkeys((place, *above)))

    def _anchor(self, place: str) -> Anchor:
        by_kind = {self.places[each].kind: self.places[each] for each in self.lineage(place)}
        country, city = by_kind.get(SG + "Country"), by_kind.get(SG + "City")
        point = point_at(city.latitude, city.longitude) if city else None
        return Anchor(country.id if country else None, city.id if city else None, point)
