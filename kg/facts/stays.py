"""Splits a record into stays: what it says of each accommodation, or destination, that it speaks of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction import mentions as m
from extraction.fields.nearby_list import read_nearby_entry
from extraction.mentions import Mention
from extraction.names import is_short_form, name_words
from extraction.text.html import plain
from kg import records
from kg.facts.fact import MIN_CONFIDENCE
from kg.records import Record, digest
from kg.resolve.names import fold, tidy
from kg.resolve.places import Whereabouts
from kg.storage.ledger import StoredRecord

Owner = tuple[int, int | None]
"""A passage of the record, and a value of `Mention.of` in it."""


@dataclass(frozen=True, slots=True)
class Stay:
    key: str
    """The local name of the IRI that it has, unless it is merged."""
    stored: StoredRecord
    name: str | None
    is_own: bool
    """Whether the record's fields are about it. If not, only a text names it."""
    owners: tuple[Owner, ...]
    whereabouts: Whereabouts
    sure_places: tuple[str, ...]
    """The names in `whereabouts` that were read with enough confidence to make a fact."""

    @property
    def is_destination(self) -> bool:
        return self.is_own and self.stored.record.kind == records.PLACE

    @property
    def shares_town(self) -> bool:
        """A page about several hotels has them in its own city and country, unless it says otherwise."""
        record = self.stored.record
        return self.is_own or not record.name or record.kind == records.PLACE

    @property
    def is_listing(self) -> bool:
        return self.is_own and self.stored.record.kind == records.DESCRIPTION


def own_stay_key(key: records.RecordKey) -> str:
    return f"hotel-{digest(*key)}"


def find_stays(stored: StoredRecord, mentions: Sequence[list[Mention]]) -> Iterator[Stay]:
    """`mentions` has a list for each of the record's passages."""
    record = stored.record
    texts = [passage.text for passage in record.passages()]
    said: dict[Owner, list[tuple[Mention, str]]] = defaultdict(list)
    hotels: list[tuple[Owner, str, bool]] = []
    for index, found in enumerate(mentions):
        for mention in found:
            words = "" if mention.label == m.FACILITY else plain(texts[index][mention.start : mention.end])
            if mention.label == m.HOTEL:
                hotels.append(((index, mention.start), words, is_sure(mention)))
            elif mention.relation:
                said[index, mention.of].append((mention, words))

    def has_facts(owners: list[Owner]) -> bool:
        return any(is_sure(mention) for owner in owners for mention, _ in said.get(owner, ()))

    def stay(key: str, name: str | None, is_own: bool, owners: list[Owner]) -> Stay:
        places = [pair for owner in sorted(owners, key=str) for pair in said.get(owner, ()) if pair[1]]
        places.sort(key=lambda pair: pair[0].start)
        return Stay(key, stored, name, is_own, tuple(owners), *_whereabouts(record, is_own, places))

    others = _group_hotels([(owner, words) for owner, words, sure in hotels if sure])
    own: list[Owner] = [(index, None) for index in range(len(texts))]
    name = record.name and tidy(record.name)
    has_fields = bool(record.address or record.facility or record.nearby or record.latitude is not None)
    if not name and record.kind == records.DESCRIPTION:
        described = [other for other, owners in others.items() if has_facts(owners)] or list(others)
        if len(described) == 1 or (described and has_fields):
            name = described[0]
    if name and record.kind != records.PLACE:
        for other in [other for other in others if is_short_form(other, name)]:
            own += others.pop(other)
            # The text often has the capitals that the field lost.
            if name.islower() and not other.islower() and name_words(other) == name_words(name):
                name = other
    is_about_one = record.kind == records.REVIEW or (record.kind == records.DESCRIPTION and not others)
    if name or (is_about_one and (has_fields or has_facts(own))):
        yield stay(own_stay_key(stored.key), name, True, own)
    for other, owners in others.items():
        # A hotel that is only named in passing, as in "cheaper than the Ritz", is not worth a node.
        if has_facts(owners) or not (name or is_about_one):
            yield stay(f"hotel-{digest(*stored.key, fold(other) or other)}", other, False, owners)


def is_sure(mention: Mention) -> bool:
    return (mention.confidence or 0) >= MIN_CONFIDENCE


def _group_hotels(hotels: list[tuple[Owner, str]]) -> dict[str, list[Owner]]:
    """By fullest name. A short form means the last hotel before it that it fits."""
    groups: dict[str, list[Owner]] = {}
    for owner, name in hotels:
        fits = (full for full in reversed(groups) if is_short_form(name, full) or fold(name) == fold(full))
        groups.setdefault(name if name in groups else next(fits, name), []).append(owner)
    return groups


def _whereabouts(
    record: Record, is_own: bool, places: list[tuple[Mention, str]]
) -> tuple[Whereabouts, tuple[str, ...]]:
    located = [name for mention, name in places if mention.relation == m.IS_LOCATED and is_sure(mention)]
    near = [name for mention, name in places if mention.relation == m.IS_NEAR or not is_sure(mention)]
    sure = [name for mention, name in places if is_sure(mention)]
    if not is_own:  # the record's town still tells which "Old Town" is meant
        return Whereabouts(None, record.city, record.country, None, None, tuple(located), tuple(near)), tuple(
            sure
        )
    listed = [place.name for place in map(read_nearby_entry, record.nearby) if place]
    itself = [tidy(record.name)] if record.name and record.kind == records.PLACE else []
    fields = (record.address, record.city, record.country, record.latitude, record.longitude)
    title = None if itself else record.name
    return Whereabouts(*fields, (*itself, *located), (*near, *listed), title), (*itself, *sure, *listed)
