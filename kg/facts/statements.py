"""What a stay's texts and fields state, each with its quote, before anything is weighed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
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
from kg.facts.stays import Stay
from kg.facts.terms import Minter, digits
from kg.resolve.places import Links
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


@dataclass(frozen=True, slots=True)
class StatementReader:
    minter: Minter
    vocabulary: Vocabulary
    mentions_of: Callable[[str], list[Mention]]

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

    def _quoted_mentions(self, stay: Stay) -> Iterator[tuple[Mention, Quote]]:
        record, node = stay.stored.record, self.minter.record(stay.stored.key)
        for index, (passage, key) in enumerate(zip(record.passages(), stay.stored.texts, strict=True)):
            owners = {start for at, start in stay.owners if at == index}
            if not owners:
                continue
            masked = mask_html(passage.text)
            starts = sentence_starts(masked)
            source = ("review", index - 1) if index else ("description", None)
            rank = fact.REVIEW if index or record.kind == records.REVIEW else fact.DESCRIPTION
            for mention in self.mentions_of(key):
                if (
                    mention.start in owners
                    if mention.label == m.HOTEL
                    else mention.relation and mention.of in owners
                ):
                    start, end = sentence_around(masked, starts, mention.start, mention.end)
                    start, end = (
                        max(start, mention.start - _QUOTE_REACH),
                        min(end, mention.end + _QUOTE_REACH),
                    )
                    words, sentence = (
                        plain(passage.text[mention.start : mention.end]),
                        passage.text[start:end],
                    )
                    confidence = mention.confidence or 0.0
                    yield (
                        mention,
                        Quote(node, source[0], sentence, start, end, rank, confidence, words, source[1]),
                    )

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
