"""Airports by code, or by enough words of their name."""

from collections import defaultdict
from functools import cache

from kg.resolve.geo import Point
from kg.resolve.names import fold
from kg.resolve.places.gazetteer import AIRPORT, Site, load_gazetteer
from kg.resolve.places.sources import AirportRow
from kg.resolve.places.spelling import Spelling, is_common, key_of, outline, sound, standard_words


def airports_named(name: Spelling) -> list[Site]:
    """The airports whose name, town and code together have every word of the name."""
    words = [word for word in name.words if word != "airport"]
    if all(map(is_common, words)) and not name.code:
        return []
    by_code = _by_code().get(name.code or "")
    if by_code and (not name.proper or any(_has_word(by_code, word) for word in name.proper)):
        return [_site(by_code)]
    rows = [row for row in sorted(_shortlist(name)) if all(_has_word(row, word) for word in words)]
    exact = [row for row in rows if key_of(standard_words(row.name)) == name.key]
    return [_site(row) for row in exact or rows]


def _shortlist(name: Spelling) -> set[AirportRow]:
    return {row for word in name.proper for row in _by_opening().get(word[:4], ())}


def _has_word(row: AirportRow, word: str) -> bool:
    return not _forms(row).isdisjoint((sound(word), outline(word)))


@cache
def _forms(row: AirportRow) -> frozenset[str]:
    words = standard_words(f"{row.iata} {row.city} {row.name}")
    return frozenset((*map(sound, words), *map(outline, words)))


@cache
def _by_code() -> dict[str, AirportRow]:
    return {row.iata: row for rows in load_gazetteer().airports.values() for row in rows}


@cache
def _by_opening() -> dict[str, list[AirportRow]]:
    index = defaultdict(list)
    for row in _by_code().values():
        for word in fold(f"{row.iata} {row.city} {row.name}").split():
            index[word[:4]].append(row)
    return index


@cache
def _site(row: AirportRow) -> Site:
    place_id = "-".join((*standard_words(row.name), row.iata.lower()))
    point = Point(float(row.latitude), float(row.longitude))
    return Site(place_id, row.name, AIRPORT, row.country, load_gazetteer().countries.get(row.country), point)
