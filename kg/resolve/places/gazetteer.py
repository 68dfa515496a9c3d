"""Countries, regions and towns by name and by position."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import floor, sqrt

from kg.resolve.geo import Point, metres_between
from kg.resolve.names import fold, slug
from kg.resolve.places import sources
from kg.resolve.places import words as lists
from kg.resolve.places.sources import AirportRow, TownRow
from ontology.schema import SG

COUNTRY, REGION, CITY, DISTRICT = SG + "Country", SG + "Region", SG + "City", SG + "District"
STREET, AIRPORT, PLACE = SG + "Street", SG + "Airport", SG + "Place"

NAMESAKE_REGION = " (region)"
"""Ends the label of a region that is called after its largest town."""

_PUNCTUATION = b" -.'/,()`"
_HAS_OTHER_NAMES = 50_000
_HAS_INITIALS = 3_000_000
_CITY_REGION_KM = 42
_CITY_REGION_POPULATION = 1_000_000
_AIRPORT_TO_TOWN_KM = 25
_BORDER_MARGIN_KM = 20
# The cells cover half a degree in each direction, which is all that can be vouched for.
_SEARCHED_KM = 55
_TOO_REMOTE_KM = 80
_WIDEST_CITY_KM = 25


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A gazetteer entry. There is one object for each, so identity is equality."""

    id: str
    label: str
    kind: str
    country: str
    parent: "Site | None" = None
    point: Point | None = None
    geonames_id: int | None = None
    population: int = 0

    def lineage(self) -> Iterator["Site"]:
        """Itself, then what it lies in."""
        site: Site | None = self
        while site:
            yield site
            site = site.parent


def km(a: Site, b: Site) -> float:
    return metres_between(a.point, b.point) / 1000 if a.point and b.point else float("inf")


def radius_km(population: int) -> float:
    """How far a city of this size may reach from its centre: 11 km at 650,000 people."""
    return min(0.014 * sqrt(population), _WIDEST_CITY_KM)


def compact(name: str) -> str:
    """The form in which names are looked up."""
    return (name.lower() if name.isascii() else fold(name)).encode().translate(None, _PUNCTUATION).decode()


def _point(row: TownRow | AirportRow) -> Point:
    return Point(float(row.latitude), float(row.longitude))


@dataclass(slots=True)
class _Divisions:
    """One country's regions, by GeoNames code and by name."""

    by_code: dict[str, Site] = field(default_factory=dict)
    by_name: dict[str, Site] = field(default_factory=dict)


class Gazetteer:
    """Each table is read and indexed when first asked for."""

    def __init__(self) -> None:
        self._towns: dict[int, Site] = {}
        self._divisions: dict[str, _Divisions] = {}

    @cached_property
    def countries(self) -> dict[str, Site]:
        """By two- and three-letter code, in upper case, and by compact name."""
        countries: dict[str, Site] = {}
        for code, row in sources.read_countries().items():
            label = row.name.strip().removeprefix("The ")
            site = Site(f"{slug(label)}-{row.geonameid}", label, COUNTRY, code, geonames_id=row.geonameid)
            names = filter(None, (label, *lists.COUNTRY_NAMES.get(code, "").split(", ")))
            countries |= dict.fromkeys((code, row.iso3, *map(compact, names)), site)
        return countries

    @cached_property
    def airports(self) -> dict[str, list[AirportRow]]:
        return sources.read_airports()

    def has(self, name: str) -> bool:
        """Whether anything has this compact name."""
        return name in self._rows_by_name or name in self._countries_by_region or name in self.countries

    def towns_named(self, name: str) -> list[Site]:
        """Towns with this compact name, as their own or as another; the largest first."""
        return [self._town(row) for row in self._rows_by_name.get(name, ())]

    def regions_named(self, name: str) -> list[Site]:
        """Regions with this compact name, or this upper-case code of a US state."""
        countries = sorted(self._countries_by_region.get(name, ()))
        return [region for code in countries if (region := self._divisions_of(code).by_name.get(name))]

    def largest_town(self, region: Site) -> Site | None:
        codes = {code for code, site in self._divisions_of(region.country).by_code.items() if site is region}
        rows = self._rows_by_country[region.country] if codes else ()
        return next((self._town(row) for row in rows if row.admin1code in codes), None)

    def around(self, point: Point, country: str | None) -> tuple[Site | None, bool]:
        """The city whose area the point is in, or else the nearest town, and whether its country is sure."""
        rows = self._rows_around(point)
        nearest = min(
            (r for r in rows if country in (None, r[1].countrycode)), key=lambda r: r[0], default=None
        )
        if nearest is None or nearest[0] > _TOO_REMOTE_KM:
            return None, False
        clear = 2 * nearest[0] + _BORDER_MARGIN_KM
        sure = clear < _SEARCHED_KM and all(
            row.countrycode == nearest[1].countrycode for d, row in rows if d < clear
        )
        cities = (
            row
            for distance, row in rows
            if distance <= radius_km(row.population)
            and (row.countrycode, row.admin1code) == (nearest[1].countrycode, nearest[1].admin1code)
        )
        return self._town(max(cities, key=lambda row: row.population, default=nearest[1])), sure

    def heartland(self, site: Site) -> Site | None:
        """The site's country, if no town of another lies within about 50 km."""
        rows = self._rows_around(site.point) if site.point else []
        is_alone = all(row.countrycode == site.country for distance, row in rows if distance < _SEARCHED_KM)
        return self.countries.get(site.country) if is_alone else None

    def _rows_around(self, point: Point) -> list[tuple[float, TownRow]]:
        """With their distances in kilometres."""
        south, west = floor(point.latitude - 0.5), floor(point.longitude - 0.5)
        cells = [self._rows_by_cell.get((south + y, west + x), ()) for y in (0, 1) for x in (0, 1)]
        return [(metres_between(point, _point(row)) / 1000, row) for cell in cells for row in cell]

    @cached_property
    def _rows(self) -> list[TownRow]:
        return sources.read_towns()

    @cached_property
    def _rows_by_name(self) -> dict[str, tuple[TownRow, ...]]:
        index: dict[str, tuple[TownRow, ...]] = {}
        for row in self._rows:
            names = [compact(row.name)]
            if row.population >= _HAS_OTHER_NAMES:
                others = row.other_names()
                spelt = "\n".join([name for name in others if not name.isupper()])
                names += spelt.lower().encode().translate(None, _PUNCTUATION).decode().split()
                # Most are airport codes, but "NYC" and "LA" are what people call these cities.
                names += filter(str.isupper, others) if row.population >= _HAS_INITIALS else ()
            for name in set(names):
                index[name] = (*index[name], row) if name in index else (row,)
        return index

    @cached_property
    def _rows_by_country(self) -> defaultdict[str, list[TownRow]]:
        index = defaultdict(list)
        for row in self._rows:
            index[row.countrycode].append(row)
        return index

    @cached_property
    def _rows_by_cell(self) -> dict[tuple[int, int], list[TownRow]]:
        index = defaultdict(list)
        for row in self._rows:
            index[floor(row.latitude), floor(row.longitude)].append(row)
        return index

    @cached_property
    def _countries_by_region(self) -> dict[str, set[str]]:
        index = defaultdict(set)
        for country, airports in self.airports.items():
            areas = lists.WIDE_AREAS.get(country, "").replace("=", ", ").split(", ")
            for name in {airport.region for airport in airports}.union(areas):
                index[compact(name)].add(country)
        for code, state in sources.read_us_states().items():
            index[code].add("US")
            index[compact(state.name)].add("US")
        return index

    def _town(self, row: TownRow) -> Site:
        # Listing a country's divisions makes the towns that are regions too, so it comes first.
        region = self._divisions_of(row.countrycode).by_code.get(row.admin1code)
        return self._towns.get(row.geonameid) or self._new_town(row, region)

    def _new_town(self, row: TownRow, region: Site | None) -> Site:
        parent = region or self.countries[row.countrycode]
        site = self._towns[row.geonameid] = Site(
            id=f"{slug(row.name)}-{row.geonameid}",
            label=row.name,
            kind=DISTRICT if parent.kind == CITY else CITY,
            country=row.countrycode,
            parent=parent,
            point=_point(row),
            geonames_id=row.geonameid,
            population=row.population,
        )
        return site

    def _divisions_of(self, country: str) -> _Divisions:
        if country in self._divisions:
            return self._divisions[country]
        divisions = self._divisions[country] = _Divisions()
        for area in filter(None, lists.WIDE_AREAS.get(country, "").split(", ")):
            names = area.split("=")
            divisions.by_name |= dict.fromkeys(map(compact, names), self._region(names[0], country))
        if country == "US":
            for code, state in sources.read_us_states().items():
                region = self._region(state.name, country, state.geonameid)
                divisions.by_code[code] = divisions.by_name[code] = region
                divisions.by_name[compact(state.name)] = region
            return divisions
        for code, name in self._region_names(country).items():
            region = divisions.by_name.get(compact(name)) or self._division(name, code, country)
            divisions.by_code[code] = divisions.by_name[compact(name)] = region
        for name in filter(None, self._airport_regions(country)):
            divisions.by_name.setdefault(compact(name), self._region(name, country))
        return divisions

    def _airport_regions(self, country: str) -> list[str]:
        return sorted({airport.region for airport in self.airports.get(country, ())})

    def _region(self, label: str, country: str, geonames_id: int | None = None) -> Site:
        place_id = f"{slug(label)}-{geonames_id or country.lower()}"
        # airportsdata writes "Chiang-Mai" for most names of several words.
        label = label.replace("-", " ")
        return Site(place_id, label, REGION, country, self.countries[country], geonames_id=geonames_id)

    def _division(self, name: str, code: str, country: str) -> Site:
        """A region that is little more than the city of the same name, such as Bangkok, is that city."""
        city, *others = [row for row in self._rows_by_country[country] if row.admin1code == code]
        if not any(row is city for row in self._rows_by_name.get(compact(name), ())):
            return self._region(name, country)
        extent = max((metres_between(_point(city), _point(row)) for row in others), default=0) / 1000
        if others and city.population >= _CITY_REGION_POPULATION and extent <= _CITY_REGION_KM:
            return self._new_town(city, None)
        return self._region(name + NAMESAKE_REGION, country)

    def _region_names(self, country: str) -> dict[str, str]:
        """Towns come with a region's code only. Airports come with a town and a region's name.

        A code takes a name where each is what the other is most often seen with. One airport is not
        enough: Vienna's is in Lower Austria.
        """
        seen: Counter[tuple[str, str]] = Counter()
        names = {compact(name): name for name in self._airport_regions(country) if name}
        for airport in self.airports.get(country, ()):
            for row in self._rows_by_name.get(compact(airport.city.partition("/")[0]), ()):
                is_close = metres_between(_point(row), _point(airport)) < _AIRPORT_TO_TOWN_KM * 1000
                if is_close and row.countrycode == country and row.admin1code and airport.region:
                    seen[row.admin1code, compact(airport.region)] += 1
                    break
        # A region called after its largest town needs no airport's word for it.
        for code, row in {row.admin1code: row for row in reversed(self._rows_by_country[country])}.items():
            if code and compact(row.name) in names:
                seen[code, compact(row.name)] += 2
        return {
            code: names[name]
            for (code, name), count in sorted(seen.items())
            if count > 1
            and all(n < count for pair, n in seen.items() if (pair[0] == code) != (pair[1] == name))
        }


@cache
def load_gazetteer() -> Gazetteer:
    return Gazetteer()
