"""Which field of a record a column fills."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache

from kg.reading.notes import InputError
from kg.records import Record

FIELDS = tuple(field.name for field in fields(Record))
LIST_FIELDS = ("facility", "nearby", "review")
ESSENTIAL_FIELDS = ("name", "description", "review")
POINT = "point"
"""Not a field: a column with both coordinates in it."""

# In lower case and the singular, without spaces or accents; the most trusted spelling comes first.
SPELLINGS = {
    "id": "id idoid identifier uid uuid",
    "name": "hotelname propertyname name hotel property accommodation nameen nametext displayname "
    "nom nombre nome",
    "description": "description text desc descriptiontext descriptionen fulldescription longdescription "
    "descripcion descricao about overview detail info content body summary shortdescription",
    "address": "address fulladdress formattedaddress addressfull streetaddress address1 addressline1 "
    "addressline line1 street addr adresse direccion endereco",
    "city": "city cityname town locality ville ciudad cidade",
    "country": "country countryname countrycode pays pais",
    "latitude": "latitude lat latitud",
    "longitude": "longitude lon lng long longitud",
    POINT: "coordinate coord latlon latlng latlong latitudelongitude geolocation geo gps location",
    "type": "type",
    "stars": "star starrating starratingratingvalue class starclass etoile estrella estrela",
    "rating": "rating guestrating userrating reviewscore reviewscorerating averagerating avgrating "
    "overallrating ratingvalue ratingscore aggregateratingratingvalue score",
    "price": "price pricepernight nightlyprice priceamount pricevalue prix precio preco",
    "currency": "currency currencycode pricecurrency",
    "facility": "facility amenity amenityfeature facilitylist amenitylist roomfacility roomamenity "
    "popularfacility mostpopularfacility feature equipement",
    "nearby": "nearby nearbyplace nearbyattraction nearbylandmark placenearby attraction landmark "
    "pointofinterest poi",
    "review": "review reviewtext reviewbody reviewcontent reviewcomment guestreview userreview "
    "customerreview positivereview negativereview comment",
    "title": "title headline",
    "date": "date",
    "url": "url link website",
    "kind": "kind",
}
SUBJECT_WORDS = {"hotel", "property", "accommodation", "listing", "data", "detail", "info", "attribute"}
PLACE_WORDS = {
    "location",
    "address",
    "geo",
    "geometry",
    "geolocation",
    "coordinate",
    "coord",
    "position",
    "gps",
}
PLACE_FIELDS = ("address", "city", "country", "latitude", "longitude")
PATH_SEPARATOR = re.compile(r"[./]")
WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Target:
    field: str
    rank: int = 0
    """Where several columns fill one field, the lowest wins."""
    member: str | None = None
    """The last part of a column inside a list field: `pool` for `amenities.pool`."""


class Columns:
    """The user's choice of columns, and the usual spellings for the rest."""

    def __init__(self, chosen: Mapping[str, str], source: str) -> None:
        for field in chosen:
            if field not in FIELDS:
                raise InputError(source, f"--column names no field {field!r}; use one of {', '.join(FIELDS)}")
        self._chosen, self._source = chosen, source

    def targets(self, column: str) -> tuple[Target, ...]:
        chosen = tuple(Target(field) for field, name in self._chosen.items() if _same(name, column))
        if Target("latitude") in chosen and Target("longitude") in chosen:
            return (Target(POINT),)
        if chosen:
            return chosen
        usual = usual_target(column)
        return (usual,) if usual and usual.field not in self._chosen else ()

    def reaches_into(self, column: str) -> bool:
        return any(name.casefold().startswith(f"{column.casefold()}.") for name in self._chosen.values())

    def fields(self, columns: Iterable[str]) -> set[str]:
        return {target.field for column in columns for target in self.targets(column)}

    def check(self, columns: list[str]) -> None:
        listed = ", ".join(repr(column[:40]) for column in columns[:40])
        for field, name in self._chosen.items():
            if not any(_same(name, column) for column in columns):
                raise InputError(
                    self._source, f"--column {field}={name} names no column; use one of {listed}"
                )
        if self.fields(columns).isdisjoint(ESSENTIAL_FIELDS):
            raise InputError(
                self._source,
                f"no column gives a name or a text; the columns are {listed}; "
                "choose with --column name=COLUMN or --column description=COLUMN",
            )


@lru_cache(maxsize=4096)
def usual_target(column: str) -> Target | None:
    if target := _spelled(words(column)):
        return target
    # A list spread over columns: `review 2`, `reviews/0/text`, `amenities.general`.
    target = _spelled([word for word in words(column) if not word.isdigit()])
    if target and target.field in LIST_FIELDS:
        return target
    first, *path = (part for part in PATH_SEPARATOR.split(f" {column}") if not part.isdigit())
    target = _spelled(words(first))
    if not target or target.field not in ("facility", "nearby") or len(path) != 1:
        return None
    numbered = PATH_SEPARATOR.split(column)[1].isdigit()
    return None if numbered and words(path[0]) != ["name"] else Target(target.field, member=path[0])


def words(column: str) -> list[str]:
    """The words of a column's name in the singular, without a remark in brackets."""
    letters = unicodedata.normalize("NFKD", column[:200].partition("(")[0])
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [_singular(word.lower()) for word in WORD.findall(plain)]


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if word.endswith("ss") or word in ("gps", "pais", "pays") else word.removesuffix("s")


def _spelled(parts: list[str], among: Iterable[str] = SPELLINGS) -> Target | None:
    joined = "".join(parts)
    for field in among:
        if joined in (spellings := SPELLINGS[field].split()):
            return Target(field, 10 * spellings.index(joined))
    if len(parts) > 1 and parts[0] in SUBJECT_WORDS | PLACE_WORDS:
        # `location.city` is the hotel's city, but `location.name` is not its name.
        inner = _spelled(parts[1:], among if parts[0] in SUBJECT_WORDS else PLACE_FIELDS)
        return inner and Target(inner.field, inner.rank + 1)
    return None


def _same(name: str, column: str) -> bool:
    return name.strip().casefold() == column.strip().casefold()
