"""A whereabouts as a list of mentions, and the state that resolution adds to it step by step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from kg.resolve.geo import Point, point_at
from kg.resolve.names import fold
from kg.resolve.places.address import AddressReader, Part
from kg.resolve.places.gazetteer import CITY, REGION, STREET, Site, compact
from kg.resolve.places.lexicon import Lexicon, Name
from kg.resolve.places.values import Whereabouts
from kg.resolve.places.words import REGION_WORDS

Role = Literal["address", "city", "country", "located", "near"]


@dataclass(slots=True, eq=False)
class Unlisted:
    """A place that the gazetteer lacks. `scope` is what tells it from its namesakes."""

    key: str
    scope: "Site | Unlisted | str | None"
    is_local: bool = False
    """Whether its name means nothing outside its scope, as with "Main Street"."""


Node = Site | Unlisted


@dataclass(slots=True, eq=False)
class Mention:
    name: Name
    role: Role
    source: str | tuple[int, int] | None
    """The name as given, or offsets into the field. None where it only qualifies another name."""
    kind: str | None
    place: Node | None = None


@dataclass(slots=True, eq=False)
class Reading:
    key: str
    mentions: list[Mention]
    point: Point | None
    country: Site | None
    """Where the record is sure to be."""
    title: str
    """The accommodation's own name."""
    vicinity: Site | None = None
    """A town or airport not far off. It tells namesakes apart, and nothing is put inside it."""
    home: Node | None = None
    """The town that the record itself says it is in."""
    is_placed_by_point: bool = False
    own: list[Mention] = field(init=False)
    """The mentions of places that the accommodation is in."""

    def __post_init__(self) -> None:
        self.keep(self.mentions)

    def keep(self, mentions: list[Mention]) -> None:
        self.mentions, self.own = mentions, [mention for mention in mentions if mention.role != "near"]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._addresses = AddressReader(lexicon)
        self._read_once = cache(self._read_value)

    def read(self, key: str, whereabouts: Whereabouts) -> Reading:
        values: tuple[tuple[Role, Iterable[str | None]], ...] = (
            ("address", [whereabouts.address]),
            ("city", [whereabouts.city]),
            ("country", [whereabouts.country]),
            ("located", dict.fromkeys(whereabouts.located)),
            ("near", dict.fromkeys(whereabouts.near)),
        )
        mentions = [
            Mention(m.name, role, m.source, m.kind, m.place)
            for role, texts in values
            for text in texts
            if text
            for m in self._read_once(role, text)
        ]
        country = next((m.place for m in mentions if isinstance(m.place, Site)), None)
        point = point_at(whereabouts.latitude, whereabouts.longitude)
        return Reading(key, mentions, point, country, whereabouts.name or "")

    def _read_value(self, role: Role, value: str) -> list[Mention]:
        if role == "country":
            return list(self._country(value))
        mentions = list(self._field(role, value) if role in ("address", "city") else self._name(role, value))
        for mention in mentions:
            # "Ogun State" is a region to be in, whereas "Penn State" is a university to be near.
            if role != "near" and mention.kind is None and mention.name.spelling.words[-1] in REGION_WORDS:
                mention.kind = REGION
        return mentions

    def _country(self, value: str) -> Iterator[Mention]:
        countries = self._lexicon.gazetteer.countries
        code = value.strip().replace(".", "").upper()
        country = countries.get(code) or countries.get(compact(fold(value).removeprefix("the ")))
        # A value that is no country may still be a region, such as "Scotland".
        name = self._lexicon[country.label if country else value]
        if name and (country or name.regions):
            yield Mention(name, "country", _trimmed(value), None, country)

    def _field(self, role: Role, value: str) -> Iterator[Mention]:
        parts = self._addresses.parts(value)
        if role == "city" and (whole := self._lexicon[value]):
            is_compound = "," in value or _all_listed(self._lexicon, value, parts)
            if whole.is_listed or not is_compound:
                parts = [Part(*_trimmed(value))]
        for at, (start, end, is_street) in enumerate(parts):
            if name := self._lexicon[value[start:end]]:
                is_city = role == "city" and at == 0 and name.kind != REGION and not name.is_part_of_town
                kind = STREET if is_street else CITY if is_city else name.kind
                yield Mention(name, role, (start, end), kind)

    def _name(self, role: Role, text: str) -> Iterator[Mention]:
        """In "Paris, Texas" the place meant is Paris, and Texas says which."""
        head, comma, tail = text.rpartition(",")
        area = self._lexicon[tail] if comma else None
        is_qualified = area is not None and area.is_listed
        if name := self._lexicon[head if is_qualified else text]:
            yield Mention(name, role, text, name.kind)
        if area and is_qualified:
            yield Mention(area, role, None, area.kind)


def _all_listed(lexicon: Lexicon, value: str, parts: list[Part]) -> bool:
    """True of "Paris Texas" and "Paris 75001", but not of "Little Compton"."""
    names = [lexicon[value[part.start : part.end]] for part in parts]
    return bool(names) and all(name is not None and name.is_listed for name in names)


def _trimmed(value: str) -> tuple[int, int]:
    return len(value) - len(value.lstrip()), len(value.rstrip())
