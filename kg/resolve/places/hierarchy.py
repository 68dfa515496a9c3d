"""What lies in what, by the records' votes. Containment is transitive, so doubt means no answer."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from kg.resolve.names import fold
from kg.resolve.places import words as lists
from kg.resolve.places.gazetteer import (
    AIRPORT,
    CITY,
    COUNTRY,
    DISTRICT,
    NAMESAKE_REGION,
    REGION,
    Gazetteer,
    Site,
    km,
    radius_km,
)
from kg.resolve.places.identity import named_town
from kg.resolve.places.lexicon import large_towns_called
from kg.resolve.places.naming import Usage
from kg.resolve.places.reading import Mention, Node, Reading, Unlisted
from kg.resolve.places.vicinity import SAME_AREA_KM
from ontology.schema import SG

_NATURE = SG + "NaturalFeature"
_MAJORITY = 3
_STRAY = 25
_FEWEST_TITLES = 3
_ONE_TITLE_IN = 15
# A smaller town has few named districts, so an unknown name beside it is as likely the region around it.
_HAS_DISTRICTS = 200_000


# For each place, its parents with the key of a record that says so.
Parents = defaultdict[Node, dict[Node, str]]


@dataclass(slots=True)
class _Ballot:
    votes: Counter[Node] = field(default_factory=Counter)
    witnesses: dict[Node, str] = field(default_factory=dict)
    against: int = 0

    def cast(self, parent: Node, reading: Reading) -> None:
        self.votes[parent] += 1
        self.witnesses.setdefault(parent, reading.key)

    def winner(self) -> Node | None:
        for parent, count in self.votes.most_common(1):
            if count >= _MAJORITY * (self.votes.total() - count + self.against):
                return parent
        return None


def _is_town(place: Node | None) -> bool:
    return isinstance(place, Site) and place.kind in (CITY, DISTRICT)


def _towns(reading: Reading) -> list[tuple[Mention, Site]]:
    return [(m, m.place) for m in reading.own if isinstance(m.place, Site) and _is_town(m.place)]


def nest_towns(readings: list[Reading]) -> Parents:
    """GeoNames lists Back Bay as it lists Boston. Records that are in both tell a district from a town."""
    ballots: defaultdict[Site, _Ballot] = defaultdict(_Ballot)
    for reading in readings:
        mentions = _towns(reading)
        towns = dict.fromkeys(town for _, town in mentions)
        independent = {town for m, town in mentions if m.role == "city"}.union(_postal_towns(reading))
        for town in towns:
            cities = [city for city in towns if _could_hold(city, town)]
            if town in independent:
                ballots[town].against += 1
            elif cities:
                ballots[town].cast(max(cities, key=lambda city: city.population), reading)
    parents: Parents = defaultdict(dict)
    uses = Counter(place for reading in readings for place in {m.place for m in reading.mentions})
    for town, ballot in ballots.items():
        # A town that the city's records are mostly near, and seldom in, is its neighbour.
        city = ballot.winner() if ballot.votes.total() * _MAJORITY >= uses[town] else None
        # A town of some size beside a city is often loosely given the city's name.
        if isinstance(city, Site) and (ballot.votes[city] > 1 or town.population * 20 < city.population):
            parents[town][city] = ballot.witnesses[city]
    return parents


def _postal_towns(reading: Reading) -> list[Site]:
    """In "Tukwila, WA", Tukwila is a town of its own, whatever city the record is filed under."""
    sites = [m.place for m in reading.mentions if m.role == "address" and isinstance(m.place, Site)]
    return [town for town, after in pairwise(sites) if after.kind == REGION]


def _could_hold(city: Site, town: Site) -> bool:
    is_larger = city.population > max(town.population, _HAS_DISTRICTS)
    return is_larger and city.parent is town.parent and km(city, town) <= radius_km(city.population)


def _outermost(town: Site, parents: Parents) -> Node:
    for city in (*parents.get(town, ()), town.parent):
        if isinstance(city, Site) and _is_town(city):
            return _outermost(city, parents)
    return town


def find_homes(readings: list[Reading], parents: Parents) -> None:
    """Sets `home` from the address, or else the city field, or else a text that names just one town."""
    for reading in readings:
        by_role: defaultdict[str, list[Node]] = defaultdict(list)
        for mention in reading.own:
            town = mention.place if _is_town(mention.place) else named_town(mention, reading)
            if isinstance(town, Site):
                by_role[mention.role].append(_outermost(town, parents))
            elif mention.kind == CITY and isinstance(mention.place, Unlisted):
                by_role["unlisted"].append(mention.place)
        in_text = by_role["located"] if len(set(by_role["located"])) == 1 else []
        towns = by_role["address"][-1:] or by_role["city"] or by_role["unlisted"] or in_text
        reading.home = towns[0] if towns else None


def place_the_unlisted(
    readings: list[Reading], usage: dict[Node, Usage], parents: Parents, gazetteer: Gazetteer
) -> None:
    """Gives each unlisted place the town, or else the region or country, that its records agree on."""
    levels: tuple[defaultdict[Unlisted, _Ballot], ...] = tuple(defaultdict(_Ballot) for _ in range(5))
    in_town, in_titles, in_region, in_country, around = levels
    kinds = {place: uses.kind for place, uses in usage.items()}
    heartland = cache(gazetteer.heartland)
    plausible: set[Unlisted] = set()
    for reading in readings:
        own = reading.own
        region = _region_of(own)
        for place, mention in {m.place: m for m in reversed(own) if isinstance(m.place, Unlisted)}.items():
            if kinds[place] not in (CITY, REGION, AIRPORT):
                if town := named_town(mention, reading) or reading.home:
                    in_town[place].cast(town, reading)
                    if place.is_local or kinds[place] == DISTRICT or _reads_as_district(mention, town, own):
                        plausible.add(place)
                elif not _may_be_wide(mention) and (town := _town_in_title(reading, gazetteer)):
                    in_titles[place].cast(town, reading)
            if region and kinds[place] != REGION:
                in_region[place].cast(region, reading)
            if reading.country:
                in_country[place].cast(reading.country, reading)
            if reading.vicinity and (country := reading.country or heartland(reading.vicinity)):
                around[place].cast(country, reading)
    for ballots in levels:
        for place, ballot in ballots.items():
            parent = ballot.winner()
            if parent is None or place in parents:
                continue
            votes, uses = ballot.votes[parent], sum(usage[place].names.values())
            if ballots is in_town:
                # Of a hundred records near a university, one or two will be misread as inside it.
                is_enough = place in plausible and (place.is_local or votes * _STRAY > uses)
            elif ballots is in_titles:
                is_enough = votes >= _FEWEST_TITLES and votes * _ONE_TITLE_IN >= uses and place not in in_town
            else:
                is_enough = ballots is not around or votes > 1
            if is_enough:
                parents[place][parent] = ballot.witnesses[parent]


def _town_in_title(reading: Reading, gazetteer: Gazetteer) -> Site | None:
    """Bangkok for "Lotus Inn Bangkok", if it is close by. Airport hotels borrow a city's name from afar."""
    words = fold(reading.title).split()
    if reading.vicinity is None or "airport" in words:
        return None
    forms = (*words, *map("".join, pairwise(words)))
    towns = {
        town
        for form in forms
        for town in large_towns_called(form, gazetteer)
        if town.kind == CITY and km(town, reading.vicinity) <= SAME_AREA_KM
    }
    return towns.pop() if len(towns) == 1 else None


def place_towns_in_regions(readings: list[Reading], parents: Parents) -> None:
    """Where the gazetteer knows only a town's country, addresses such as "Ilorin, Kwara" add the region."""
    ballots: defaultdict[Site, _Ballot] = defaultdict(_Ballot)
    for reading in readings:
        town = reading.home
        if isinstance(town, Site) and town.parent and town.parent.kind == COUNTRY:
            region = _region_of(reading.own)
            if region and region.country == town.country:
                ballots[town].cast(region, reading)
    for town, ballot in ballots.items():
        # Every record of the town inherits the answer, so one record's word is not enough.
        if (winner := ballot.winner()) and ballot.votes[winner] > 1:
            parents[town][winner] = ballot.witnesses[winner]


def _region_of(own: list[Mention]) -> Site | None:
    regions = {m.place for m in own if isinstance(m.place, Site) and m.place.kind == REGION}
    regions = {region for region in regions if region.geonames_id} or regions
    return regions.pop() if len(regions) == 1 else None


def _reads_as_district(mention: Mention, town: Node, own: list[Mention]) -> bool:
    """Whether something says that the place is smaller than the town, not an island or region around it."""
    at = own.index(mention)
    # Addresses, and most texts, go from the small to the large.
    is_before = any(m.place is town for m in own[at + 1 :])
    is_after = any(m.place is town and m.role == mention.role for m in own[:at])
    if _may_be_wide(mention):
        return is_before and not is_after and _has_districts(town)
    if mention.role == "address":
        return is_before and not is_after
    return mention.name.kind is not None or _has_districts(town)


def _may_be_wide(mention: Mention) -> bool:
    return mention.name.kind == _NATURE or not lists.WIDE_WORDS.isdisjoint(mention.name.spelling.words)


def _has_districts(town: Node) -> bool:
    """A large town has, and so has one that shares its name with its island or region, as Phuket does."""
    if not isinstance(town, Site):
        return False
    names_its_region = town.parent is not None and town.parent.label == town.label + NAMESAKE_REGION
    return town.population >= _HAS_DISTRICTS or names_its_region or town.label.startswith("Ko ")
