"""The graph as parts: each record, hotel and place, with a fingerprint of all that its triples depend on.

A build makes again only the parts whose fingerprint is new.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from kg.facts import terms
from kg.facts.attributes import add_fields, add_names
from kg.facts.facilities import add_facilities
from kg.facts.fact import Facts, Quote
from kg.facts.identity import Resolved
from kg.facts.statements import StatementReader
from kg.facts.stays import Stay
from kg.facts.surroundings import add_locations, add_neighbours, add_point
from kg.facts.terms import FROM_RECORD, IS_LOCATED, LABEL, TYPE, term
from kg.resolve.places import Place
from kg.storage.ledger import Rejection, StoredRecord

_GAZETTEER = "<https://www.geonames.org/>"


@dataclass(frozen=True, slots=True)
class Rows:
    stated: list[tuple[str, str, str]]
    evidence: list[tuple[str, ...]] = field(default_factory=list)
    records: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Part:
    fingerprint: str
    make: Callable[[], Rows]


class Parts:
    def __init__(self, resolved: Resolved, reader: StatementReader, rejections: Sequence[Rejection]) -> None:
        self._resolved, self._reader, self._minter, self._atlas = (
            resolved,
            reader,
            reader.minter,
            resolved.atlas,
        )
        self._rejections: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for subject, predicate, value in rejections:
            self._rejections[subject].append((predicate, value))
        self._records = {stored.key: _fingerprint(stored) for stored in resolved.records}
        self._stays = {key: self._stay_fingerprint(stay) for key, stay in resolved.stays.items()}

    def __iter__(self) -> Iterator[Part]:
        resolved = self._resolved
        for stored in resolved.records:
            yield Part(self._records[stored.key], partial(self._record, stored))
        for stays in resolved.hotels:
            rejected = self._rejected(
                [stay.key for stay in stays], [p for s in stays for p in self._places_of(s)]
            )
            fingerprint = _fingerprint([self._stays[stay.key] for stay in stays], sorted(rejected))
            yield Part(fingerprint, partial(self._hotel, stays, rejected))
        for place in resolved.places:
            about = resolved.destinations.get(place.id, [])
            witnesses = [parent.witness for parent in place.parents if parent.witness] + [
                stay.key for stay in about
            ]
            parents = [parent.parent for parent in place.parents]
            rejected = self._rejected(
                [f"place-{place.id}"], parents + [p for s in about for p in self._places_of(s)]
            )
            labels = [self._atlas.places[parent].label for parent in parents]
            fingerprint = _fingerprint(
                place, labels, [self._stays[key] for key in witnesses], len(about), sorted(rejected)
            )
            yield Part(fingerprint, partial(self._place, place, about, rejected))

    def _places_of(self, stay: Stay) -> list[str]:
        links = self._atlas.links[stay.key]
        return [*links.named.values(), *(found.place for found in links.fields)]

    def _stay_fingerprint(self, stay: Stay) -> str:
        links = self._atlas.links[stay.key]
        lineages = [(self._atlas.lineage(p), self._atlas.anchor(p).city_point) for p in self._places_of(stay)]
        return _fingerprint(self._records[stay.stored.key], stay.key, links.named, links.fields, lineages)

    def _rejected(self, subjects: list[str], places: list[str]) -> frozenset[tuple[str, str]]:
        """A place is rejected by name too, since its IRI can change when other records tell more about it."""
        rejected = {pair for subject in subjects for pair in self._rejections.get(subject, ())}
        if not rejected:
            return frozenset()
        nodes = [
            (name, self._minter.place(each))
            for place in places
            for each in self._atlas.lineage(place)
            for name in (f"place-{each}", terms.text(self._atlas.places[each].label))
        ]
        return frozenset(
            rejected | {(p, node) for p, value in rejected for name, node in nodes if name == value}
        )

    def _record(self, stored: StoredRecord) -> Rows:
        node, record = self._minter.record(stored.key), stored.record
        values = {
            "dcterms:identifier": stored.key.id,
            "sg:source": stored.key.source,
            "sg:kind": record.kind,
            "dcterms:title": record.title,
            "dcterms:date": record.date,
            "sg:url": record.url,
        }
        described = [(node, term(name), terms.text(value)) for name, value in values.items() if value]
        return Rows([(node, TYPE, term("sg:Record")), *described], [], [(node, json.dumps(record.to_json()))])

    def _hotel(self, stays: Sequence[Stay], rejected: frozenset[tuple[str, str]]) -> Rows:
        reader, minter = self._reader, self._minter
        node = minter.node(stays[0].key)
        facts = Facts(node, rejected)
        said = [reader.read(stay, self._atlas.links[stay.key]) for stay in stays]
        places = [statement for each in said for statement in each.places]
        add_facilities(
            facts, [statement for each in said for statement in each.facilities], reader.vocabulary.schema
        )
        add_locations(facts, places, self._atlas, minter)
        add_neighbours(facts, places, minter)
        triples = [
            (node, TYPE, term("sg:Accommodation")),
            (node, LABEL, terms.text(add_names(facts, stays, said, reader))),
            *add_fields(facts, stays, reader),
            *((node, FROM_RECORD, minter.record(stay.stored.key)) for stay in stays),
            *((node, terms.ALIAS, minter.node(stay.key)) for stay in stays if len(stays) > 1),
        ]
        return Rows(triples + facts.triples(), facts.evidence())

    def _place(self, place: Place, about: Sequence[Stay], rejected: frozenset[tuple[str, str]]) -> Rows:
        node = self._minter.place(place.id)
        facts = Facts(node, rejected)
        triples = [(node, TYPE, f"<{place.kind}>"), (node, LABEL, terms.text(place.label))]
        triples += [(node, terms.OTHER_NAME, terms.text(name)) for name in place.other_names]
        if place.geonames_id:
            triples.append((node, term("sg:geonames"), f"<https://sws.geonames.org/{place.geonames_id}/>"))
        for containment in place.parents:
            quote = self._containment_quote(place, containment.parent, containment.witness)
            facts.add(IS_LOCATED, self._minter.place(containment.parent), quote)
        points = [(place.latitude, place.longitude, _gazetteer_quote(place.label))]
        for stay in about:
            triples.append((node, FROM_RECORD, self._minter.record(stay.stored.key)))
            points.append(
                (stay.stored.record.latitude, stay.stored.record.longitude, self._reader.point_quote(stay))
            )
        said = [
            each for stay in about for each in self._reader.read(stay, self._atlas.links[stay.key]).places
        ]
        add_neighbours(facts, said, self._minter)
        for latitude, longitude, quote in points:
            if latitude is not None and longitude is not None:
                triples += add_point(facts, latitude, longitude, quote)
                break
        return Rows(triples + facts.triples(), facts.evidence())

    def _containment_quote(self, place: Place, parent: str, witness: str | None) -> Quote:
        """Where the witness names the place or, failing that, what it lies in."""
        if witness is None:
            return _gazetteer_quote(f"{place.label}, {self._atlas.places[parent].label}")
        stay = self._resolved.stays[witness]
        said = self._reader.read(stay, self._atlas.links[witness]).places
        best = max(
            said,
            key=lambda each: (each.place == place.id, each.place == parent, each.quote.confidence),
            default=None,
        )
        return best.quote if best else self._reader.field_quote(stay, "name", stay.name or "")


def _gazetteer_quote(words: str) -> Quote:
    return Quote(_GAZETTEER, "gazetteer", words, 0, len(words))


def _fingerprint(*values: object) -> str:
    return hashlib.blake2b(repr(values).encode(errors="replace"), digest_size=10).hexdigest()
