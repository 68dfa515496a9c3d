"""Working out roughly where each record is, from the firmest evidence to the weakest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from kg.resolve.geo import Point
from kg.resolve.places.gazetteer import STREET, Gazetteer, Site, km
from kg.resolve.places.lexicon import LARGE_TOWN, METROPOLIS, WORLD_CITY, Name
from kg.resolve.places.reading import Mention, Reading, Role
from kg.resolve.places.words import STREET_ENDINGS

SAME_AREA_KM = 50
_DOMINANCE = 3
_MOST_NAMES = 40
_RECOGNISABLE = 0.54
_SHORTEST_LONE_NAME = 6
_WEIGHTS: dict[Role, int] = {"city": 3, "address": 2, "located": 1, "country": 0, "near": 0}


class _Candidate(NamedTuple):
    """The fields are in order of importance."""

    is_firm: bool
    support: int
    weight: int
    is_main_name: bool
    population: int
    site: Site


def find_vicinities(readings: list[Reading], gazetteer: Gazetteer) -> None:
    """Sets `vicinity` where there is evidence, and `country` where coordinates leave no doubt."""
    around, largest_town = cache(gazetteer.around), cache(gazetteer.largest_town)
    guesses: dict[Reading, Site | None] = {}
    on_one_word: list[Reading] = []
    for reading in readings:
        if reading.point:
            # Positions a few kilometres apart share one search.
            rounded = Point(*(round(degrees * 20) / 20 for degrees in reading.point))
            town, is_sure = around(rounded, reading.country.country if reading.country else None)
            reading.vicinity = town
            if town and is_sure and not reading.country:
                reading.country, reading.is_placed_by_point = gazetteer.countries[town.country], True
        if reading.vicinity is None:
            best = max(_candidates(reading), key=lambda candidate: candidate[:-1], default=None)
            if best and best.is_firm:
                reading.vicinity = best.site
                is_bare = best.weight == _WEIGHTS["located"] and not (best.support or reading.country)
                if is_bare and best.population < WORLD_CITY:
                    on_one_word.append(reading)
            else:
                guesses[reading] = best.site if best else None
    company = Counter(reading.vicinity for reading in readings)
    doubtful = {reading for reading in on_one_word if company[reading.vicinity] == 1}
    _learn_from_others(readings, doubtful)
    for reading, guess in guesses.items():
        stated = _stated_areas(reading) if reading.point is None else []
        regions = (largest_town(areas[0]) for areas in stated if len(areas) == 1)
        reading.vicinity = reading.vicinity or guess or next(filter(None, regions), None)
    _learn_from_others(readings, doubtful)


def _stated_areas(reading: Reading) -> list[tuple[Site, ...]]:
    """For each name of a country or region that the record is in, all that the name may mean."""
    names = [m.name for m in reading.own if m.place is None and (m.name.regions or m.name.country)]
    stated = (
        tuple(area for area in (*name.areas, *name.main_towns) if _is_in(area, reading.country))
        for name in names
        if name.is_mainly_an_area and name.spelling.proper
    )
    return [areas for areas in stated if areas]


def _is_in(site: Site, country: Site | None) -> bool:
    return country is None or site.country == country.country


def _agrees(site: Site, stated: list[tuple[Site, ...]]) -> bool:
    """Whether the site is in one of the stated areas. One suffices, since any name may be a mistake."""
    return not stated or any(_may_lie_in(site, area) for areas in stated for area in areas)


def _may_lie_in(site: Site, area: Site) -> bool:
    if area.point:
        return _are_neighbours(site, area)
    # Only US states have a GeoNames id, and only there is every town's region known for certain.
    is_state = area.parent is not None and area.geonames_id is not None
    return site.country == area.country and (not is_state or not site.population or area in site.lineage())


def _options(mention: Mention, country: Site | None) -> list[Site]:
    name = mention.name
    if mention.kind == STREET or mention.role == "country":
        return []
    sites = name.towns or name.airports or name.namesakes
    return [site for site in sites if _is_in(site, country)]


def _candidates(reading: Reading) -> Iterable[_Candidate]:
    stated = _stated_areas(reading)
    options = [(m, sites) for m in reading.mentions if (sites := _options(m, reading.country))][:_MOST_NAMES]
    areas = [m.name for m in reading.own if m.place is None and (m.name.regions or m.name.country)]
    for mention, sites in options:
        name = mention.name
        sites = [site for site in sites if _agrees(site, stated) and _fits_position(site, mention, reading)]
        others = [theirs for other, theirs in options if not _share_a_town(other.name, name)]
        for site in sites:
            lineage = set(site.lineage())
            support = 2 * any(a is not name and lineage.intersection((a.country, *a.regions)) for a in areas)
            support += sum(any(_are_neighbours(site, other) for other in theirs) for theirs in others)
            is_main_name = site in name.main_towns or not name.towns
            stands_out = (
                site is sites[0]
                and _stands_out(site, sites[1:], name)
                and not _is_outshone(site, mention, reading)
            )
            is_firm = _is_firm(mention, site, support, stands_out, reading.country)
            is_long = sum(map(len, name.spelling.proper)) >= _SHORTEST_LONE_NAME
            is_guess = stands_out and is_main_name and (is_long or reading.country or _is_large(site))
            if is_firm or (is_guess and (name.towns or name.airports or _is_large(site))) or support > 1:
                yield _Candidate(
                    is_firm,
                    support,
                    0 if name.regions else _WEIGHTS[mention.role],
                    is_main_name,
                    site.population,
                    site,
                )


def _fits_position(site: Site, mention: Mention, reading: Reading) -> bool:
    """Coordinates far from any town are remote or wrong; only a metropolis in the city field says wrong."""
    return reading.point is None or (mention.role == "city" and site.population >= METROPOLIS)


def _is_firm(mention: Mention, site: Site, support: int, stands_out: bool, country: Site | None) -> bool:
    name = mention.name
    if name.airports:
        return stands_out and (support > 0 or name.spelling.code is not None)
    if mention.role == "near" or not (name.towns or name.is_part_of_town):
        return False
    if support:
        return stands_out or support > 1 or _is_large(site) or site in name.main_towns
    if mention.role == "city":
        return stands_out
    return stands_out and _is_large(site) and bool(name.spelling.proper) and _is_known_as(site, name, country)


def _is_outshone(site: Site, mention: Mention, reading: Reading) -> bool:
    """Whether the name is better known as a region or country somewhere else: Bali, Jordan, Victoria."""
    countries = {area.country for area in mention.name.areas if _is_in(area, reading.country)}
    return bool(countries) and site.country not in countries and site.population < 2 * METROPOLIS


def _is_large(site: Site) -> bool:
    return site.population >= LARGE_TOWN


def _is_known_as(site: Site, name: Name, country: Site | None) -> bool:
    """Towns have other names that few would recognise: Kayseri was once Caesarea."""
    if site in name.main_towns or name.is_part_of_town or site.population >= WORLD_CITY:
        return True
    return site.population >= METROPOLIS and (country is not None or name.likeness(site) >= _RECOGNISABLE)


def _share_a_town(a: Name, b: Name) -> bool:
    """Such names ("Cambridge", "Cambridge Station") agree wherever they are, which proves nothing."""
    return (a.towns or a.namesakes or a.airports)[0] in (*b.towns, *b.namesakes, *b.airports)


@lru_cache(1 << 16)
def _are_neighbours(a: Site, b: Site) -> bool:
    return km(a, b) <= SAME_AREA_KM


def _stands_out(site: Site, rivals: list[Site], name: Name) -> bool:
    """Whether the name, on its own, would be taken to mean this site."""
    for rival in rivals:
        if not _are_neighbours(site, rival):
            is_lesser_name = site in name.main_towns and rival not in name.main_towns
            if site.population * (_DOMINANCE if is_lesser_name else 1 / _DOMINANCE) <= rival.population:
                return False
    return True


def is_contested(mention: Mention, country: Site | None) -> bool:
    """Whether towns of like size share the name, so that other records' use of it proves nothing."""
    towns = [town for town in mention.name.main_towns if _is_in(town, country)]
    means_a_town = bool(towns) and (mention.role == "city" or _is_large(towns[0]))
    return means_a_town and not _stands_out(towns[0], towns[1:], mention.name)


def _learn_from_others(readings: list[Reading], doubtful: set[Reading]) -> None:
    """A record that is nowhere yet is where other records with its distinctive names are.

    A doubtful record, alone in its town on the strength of one name, is no teacher by itself.
    """
    lost = [reading for reading in readings if reading.vicinity is None and reading.point is None]
    wanted = {m.name.spelling.key for reading in lost for m in reading.mentions if is_distinctive(m)}
    seen: defaultdict[str, Counter[Site]] = defaultdict(Counter)
    vouched: set[str] = set()
    for reading in readings:
        if wanted and reading.vicinity:
            for key in wanted.intersection([m.name.spelling.key for m in reading.mentions]):
                seen[key][reading.vicinity] += 1
                if reading not in doubtful:
                    vouched.add(key)
    known = {key: site for key in vouched if (site := _consensus(seen[key]))}
    for reading in lost:
        stated, votes = _stated_areas(reading), Counter[Site]()
        for mention in filter(is_distinctive, reading.mentions):
            site = None if is_contested(mention, reading.country) else known.get(mention.name.spelling.key)
            if site and _is_in(site, reading.country) and _agrees(site, stated):
                votes[site] += 1 + _WEIGHTS[mention.role]
        reading.vicinity = _consensus(votes)


def is_distinctive(mention: Mention) -> bool:
    """Whether the name would mean the same place in a record that says nothing else."""
    name = mention.name
    if mention.kind == STREET and (name.qualifier in STREET_ENDINGS or mention.role == "address"):
        # Every other town has a London Road, and nobody has vouched that an address's street is famous.
        return False
    return bool(name.spelling.proper) and not (name.country or name.regions)


def _consensus(votes: Counter[Site]) -> Site | None:
    if not votes:
        return None
    leader = min(votes, key=lambda site: (-votes[site], -site.population, site.id))
    agreeing = sum(count for site, count in votes.items() if _are_neighbours(leader, site))
    return leader if agreeing >= _DOMINANCE * (votes.total() - agreeing) else None
