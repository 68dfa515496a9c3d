"""A whereabouts as a list of mentions, and the state that resolution adds to it step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kg.resolve.geo import Point, point_at
from kg.resolve.names import fold
from kg.resolve.places.address import AddressReader, Part
from kg.resolve.places.gazetteer import CITY, REGION, STREET, Site, compact
from kg.resolve.places.lexicon import Lexicon, Name
from kg.resolve.places.values import Whereabouts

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
    vicinity: Site | None = None
    """A town or airport not far off. It tells namesakes apart, and nothing is put inside it."""
    home: Node | None = None
    """The town that the record itself says it is in."""
    is_placed_by_point: bool = False

    @property
    def own(self) -> list[Mention]:
        """The places that the accommodation is in."""
        return [mention for mention in self.mentions if mention.role != "near"]


class Reader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._addresses = AddressReader(lexicon)

    def read(self, key: str, whereabouts: Whereabouts) -> Reading:
        mentions = [
            *self._field("address", whereabouts.address or ""),
            *self._field("city", whereabouts.city or ""),
            *self._country(whereabouts.country or ""),
            *self._names("located", whereabouts.located),
            *self._names("near", whereabouts.near),
        ]
        stated = [m.place for m in mentions if isinstance(m.place, Site)]
        point = point_at(whereabouts.latitude, whereabouts.longitude)
        return Reading(key, mentions, point, stated[0] if stated else None)

    def _country(self, value: str) -> Iterator[Mention]:
        if not value:
            return
        countries, written = self._lexicon.gazetteer.countries, compact(fold(value))
        code = value.strip().replace(".", "").upper()
        country = countries.get(code) or countries.get(written.removeprefix("the"))
        # A value that is no country may still be a region, such as "Scotland".
        name = self._lexicon[country.label if country else value]
        if name and (country or name.regions):
            yield Mention(name, "country", _trimmed(value), None, country)

    def _field(self, role: Literal["address", "city"], value: str) -> Iterator[Mention]:
        if not value:
            return
        parts = self._addresses.parts(value)
        if role == "city" and (whole := self._lexicon[value]):
            is_compound = "," in value or _all_listed(self._lexicon, value, parts)
            if whole.is_listed or not is_compound:
                parts = [Part(*_trimmed(value))]
        for at, (start, end, is_street) in enumerate(parts):
            if name := self._lexicon[value[start:end]]:
                is_city = role == "city" and at == 0 and name.kind != REGION and not name.is_part_of_town
                yield Mention(
                    name, role, (start, end), STREET if is_street else CITY if is_city else name.kind
                )

    def _names(self, role: Role, texts: tuple[str, ...]) -> Iterator[Mention]:
        for text in dict.fromkeys(texts):
            name = self._lexicon[text]
            if "," in text:
                head, _, tail = text.rpartition(",")
                area = self._lexicon[tail]
                if area and area.is_listed:
                    name = self._lexicon[head]
                    yield Mention(area, role, None, area.kind)
            if name:
                yield Mention(name, role, text, name.kind)


def _all_listed(lexicon: Lexicon, value: str, parts: list[Part]) -> bool:
    """True of "Paris Texas" and "Paris 75001", but not of "Little Compton"."""
    names = [lexicon[value[part.start : part.end]] for part in parts]
    return bool(names) and all(name is not None and name.is_listed for name in names)


def _trimmed(value: str) -> tuple[int, int]:
    return len(value) - len(value.lstrip()), len(value.rstrip())
