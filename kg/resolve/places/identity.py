"""Deciding which mentions of places outside the gazetteer are one place."""

from collections import Counter, defaultdict

from kg.resolve.geo import metres_between
from kg.resolve.places.gazetteer import AIRPORT, CITY, DISTRICT, REGION, STREET, Site, km, radius_km
from kg.resolve.places.linking import DAY_TRIP_KM
from kg.resolve.places.reading import Mention, Node, Reading, Unlisted
from kg.resolve.places.spelling import key_of, slips
from kg.resolve.places.vicinity import SAME_AREA_KM, is_contested, is_distinctive
from kg.resolve.places.words import REGION_WORDS

# Where a name was said: near a town or airport, somewhere in a country, or anywhere.
Context = Site | None

# Two records on opposite sides of a place both name it, and each is known only by a town near it.
_NAMESAKES_KM = 80


class Identities:
    """Distinctive names are settled first, since one of them may be the town that a street belongs to."""

    def __init__(self, readings: list[Reading]) -> None:
        self._readings = readings
        self._slips = slips(Counter(m.name.spelling for r in readings for m in r.mentions if m.place is None))
        self._local: dict[tuple[str, Node | str], Unlisted] = {}

    def settle_distinctive_names(self) -> None:
        listed: defaultdict[str, dict[Site, None]] = defaultdict(dict)
        pending = []
        for reading in self._readings:
            for mention in reading.mentions:
                if isinstance(mention.place, Site):
                    if mention.place.point:
                        listed[mention.name.spelling.key][mention.place] = None
                elif not _is_local(mention):
                    pending.append((reading, mention))
        self._settle_by_area(pending, listed)

    def settle_local_names(self) -> None:
        """Streets and names such as "Old Town" are one place in each town."""
        homeless = []
        in_towns: defaultdict[str, dict[Unlisted, Context]] = defaultdict(dict)
        for reading in self._readings:
            for mention in reading.mentions:
                if mention.place is not None:
                    continue
                key, town = self._key(mention), reading.home
                if mention.name.is_quarter:
                    town = named_town(mention, reading)
                    key = key_of(tuple(mention.name.qualifier.split())) if town else key
                if town:
                    mention.place = place = self._local_place(key, town)
                    in_towns[key].setdefault(place, town if isinstance(town, Site) else _context(reading))
                else:
                    homeless.append((reading, mention))
        pending = []
        for reading, mention in homeless:
            key, name = self._key(mention), mention.name
            if not (
                is_distinctive(mention) or (reading.point and name.spelling.proper and not name.namesakes)
            ):
                # Its own record is all that a common name is known to belong to.
                nearby = _city(reading.vicinity) if mention.role == "near" else None
                mention.place = self._local_place(key, nearby or reading.key)
                continue
            fitting = [place for place, town in in_towns[key].items() if _may_be_in(reading, town)]
            if len(fitting) == 1:
                mention.place = fitting[0]
            else:
                pending.append((reading, mention))
        self._settle_by_area(pending, {})

    def _key(self, mention: Mention) -> str:
        key, words = mention.name.spelling.key, mention.name.spelling.words
        if mention.kind == REGION and words[-1] in REGION_WORDS and mention.name.spelling.proper:
            key = key_of(words[:-1]) or key
        return self._slips.get(key, key)

    def _local_place(self, key: str, scope: Node | str) -> Unlisted:
        if (key, scope) not in self._local:
            self._local[key, scope] = Unlisted(key, scope, is_local=True)
        return self._local[key, scope]

    def _settle_by_area(
        self, pending: list[tuple[Reading, Mention]], listed: dict[str, dict[Site, None]]
    ) -> None:
        groups: defaultdict[str, defaultdict[Context, list[Mention]]] = defaultdict(lambda: defaultdict(list))
        for reading, mention in pending:
            groups[self._key(mention)][_context(reading)].append(mention)
        for key, by_context in groups.items():
            sample = next(iter(by_context.values()))[0]
            reach = DAY_TRIP_KM if sample.kind == AIRPORT else _NAMESAKES_KM
            sites = listed.get(key, {})
            if sites and any(m.kind == REGION for mentions in by_context.values() for m in mentions):
                sites = {}
            areas: list[tuple[Context, Node]] = [(site, site) for site in sites]
            for context in sorted(by_context, key=lambda c: _rank(c, len(by_context[c]))):
                is_pinned = context is not None and context.point is not None
                fitting = [place for where, place in areas if _fits(context, where, reach)]
                if not is_pinned and any(is_contested(m, context) for m in by_context[context]):
                    fitting = []
                if not fitting or (len(fitting) > 1 and not is_pinned):
                    fitting = [Unlisted(key, context)]
                    areas.append((context, fitting[0]))
                for mention in by_context[context]:
                    mention.place = fitting[0]


def _is_local(mention: Mention) -> bool:
    return mention.kind != CITY and (
        mention.kind == STREET or not mention.name.spelling.proper or mention.name.is_quarter
    )


def named_town(mention: Mention, reading: Reading) -> Site | None:
    """The town in a name such as "South Pattaya", if it is in the record's vicinity."""
    if not (mention.name.is_part_of_town and reading.vicinity):
        return None
    return next((town for town in mention.name.namesakes if km(town, reading.vicinity) <= SAME_AREA_KM), None)


def _may_be_in(reading: Reading, town: Context) -> bool:
    if reading.point and town and town.point:
        return metres_between(reading.point, town.point) <= 1000 * radius_km(town.population)
    return _fits(_context(reading), town, SAME_AREA_KM)


def _city(site: Site | None) -> Site | None:
    return site.parent if site and site.kind == DISTRICT else site


def _context(reading: Reading) -> Context:
    return reading.vicinity or reading.country


def _rank(context: Context, uses: int) -> tuple[int, int, int, str]:
    """Precise contexts found the areas that vaguer ones join. The most used is the centre of its area."""
    if context is None:
        return (2, 0, 0, "")
    return (context.point is None, -uses, -context.population, context.id)


def _fits(context: Context, area: Context, reach: float) -> bool:
    if context is None or area is None:
        return context is None
    if context.point and area.point:
        return km(context, area) <= (DAY_TRIP_KM if context.kind == AIRPORT else reach)
    return context.country == area.country
