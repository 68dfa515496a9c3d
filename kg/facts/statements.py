"""What a stay's texts and fields state, each with its quote, before anything is weighed."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from extraction import mentions as m
from extraction.classes import finest_class
from extraction.fields.facility_list import read_facility_entry
from extraction.fields.nearby_list import read_nearby_entry
from extraction.mentions import Mention
from extraction.text.html import mask_html, plain
from extraction.text.sentences import sentence_around, sentence_starts
from kg import records
from kg.facts import fact
from kg.facts.fact import Quote
from kg.facts.stays import Owner, Stay
from kg.facts.terms import Minter, digits
from kg.resolve.places import Links
from kg.storage.ledger import StoredRecord
from ontology.vocabulary import Vocabulary

_QUOTE_REACH = 300
"""Characters on each side of a mention; only a run-on sentence or a long list is cut by it."""
_NAMES_NOTHING = frozenset(("indoor", "outdoor", "private", "area", "service", "services", "facilities"))
"""Halves of a phrase such as "indoor and outdoor games", which are no facility by themselves."""


class FacilityStatement(NamedTuple):
    label: str
    facility_class: str | None
    present: bool
    fee: str | None
    quote: Quote


class PlaceStatement(NamedTuple):
    place: str
    is_inside: bool
    quote: Quote
    metres: int | None = None
    minutes: int | None = None
    mode: str | None = None


@dataclass(slots=True)
class Statements:
    facilities: list[FacilityStatement] = field(default_factory=list)
    places: list[PlaceStatement] = field(default_factory=list)
    naming: Quote | None = None
    """Where a text names the accommodation."""


class StatementReader:
    def __init__(
        self, minter: Minter, vocabulary: Vocabulary, mentions_of: Callable[[str], list[Mention]]
    ) -> None:
        self.minter, self.vocabulary, self._mentions_of = minter, vocabulary, mentions_of
        self._by_owner = lru_cache(256)(self._quote_record)  # a guide page is read once for all its hotels

    def read(self, stay: Stay, links: Links) -> Statements:
        statements = Statements()
        for mention, quote in self._quoted_mentions(stay):
            words = quote.mention or ""
            if mention.label == m.HOTEL:
                statements.naming = statements.naming or quote
            elif mention.label == m.FACILITY:
                cls = finest_class(words, mention, self.vocabulary)
                present = mention.relation == m.HAS_FACILITY
                if cls or words.lower() not in _NAMES_NOTHING:
                    statements.facilities.append(FacilityStatement(words, cls, present, mention.fee, quote))
            elif place := links.named.get(words):
                inside, amounts = (
                    mention.relation == m.IS_LOCATED,
                    (mention.metres, mention.minutes, mention.mode),
                )
                statements.places.append(PlaceStatement(place, inside, quote, *amounts))
        if stay.is_own:
            self._read_lists(stay, links, statements)
        if stay.shares_town:
            statements.places += self._places_by_field(stay, links)
        return statements

    def field_quote(self, stay: Stay, name: str, value: str | float) -> Quote:
        written = value if isinstance(value, str) else digits(value)
        return Quote(self.minter.record(stay.stored.key), name, written, 0, len(written))

    def point_quote(self, stay: Stay) -> Quote:
        record = stay.stored.record
        return self.field_quote(stay, "coordinates", f"{record.latitude}, {record.longitude}")

    def _quoted_mentions(self, stay: Stay) -> list[tuple[Mention, Quote]]:
        quoted = self._by_owner(stay.stored)
        found = [pair for owner in stay.owners for pair in quoted.get(owner, ())]
        return sorted(found, key=lambda pair: (pair[1].field, pair[1].item, pair[0].start))

    def _quote_record(self, stored: StoredRecord) -> dict[Owner, list[tuple[Mention, Quote]]]:
        record, node = stored.record, self.minter.record(stored.key)
        quoted = defaultdict(list)
        for index, (passage, key) in enumerate(zip(record.passages(), stored.texts, strict=True)):
            masked = mask_html(passage.text)
            starts = sentence_starts(masked)
            name, item = ("review", index - 1) if index else ("description", None)
            rank = fact.REVIEW if index or record.kind == records.REVIEW else fact.DESCRIPTION
            for mention in self._mentions_of(key):
                if mention.relation or mention.label == m.HOTEL:
                    start, end = sentence_around(masked, starts, mention.start, mention.end)
                    start, end = (
                        max(start, mention.start - _QUOTE_REACH),
                        min(end, mention.end + _QUOTE_REACH),
                    )
                    words, sentence = (
                        plain(passage.text[mention.start : mention.end]),
                        passage.text[start:end],
                    )
                    quote = Quote(
                        node, name, sentence, start, end, rank, mention.confidence or 0.0, words, item
                    )
                    quoted[index, mention.of if mention.relation else mention.start].append((mention, quote))
        return quoted

    def _read_lists(self, stay: Stay, links: Links, statements: Statements) -> None:
        record, node = stay.stored.record, self.minter.record(stay.stored.key)
        for entry in record.facility:
            quote = Quote(node, "facility", entry, 0, len(entry))
            for each in read_facility_entry(entry, self.vocabulary):
                statements.facilities.append(
                    FacilityStatement(each.label, each.facility_class, each.present, each.fee, quote)
                )
        for entry in record.nearby:
            if (listed := read_nearby_entry(entry)) and (place := links.named.get(listed.name)):
                quote = Quote(node, "nearby", entry, 0, len(entry))
                statements.places.append(
                    PlaceStatement(place, False, quote, listed.metres, listed.minutes, listed.mode)
                )

    def _places_by_field(self, stay: Stay, links: Links) -> Iterator[PlaceStatement]:
        for found in links.fields:
            if found.field == "coordinates":
                quote = self.point_quote(stay)
            else:
                value = getattr(stay.stored.record, found.field)
                words = value[found.start : found.end]
                quote = self.field_quote(stay, found.field, value)._replace(
                    mention=None if words == value else words
                )
            yield PlaceStatement(
                found.place, True, quote if stay.is_own else quote._replace(rank=fact.REVIEW)
            )
