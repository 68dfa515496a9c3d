"""All that a graph says of one hotel, with the evidence for each fact."""

from collections import defaultdict
from typing import Any

from pyoxigraph import NamedNode, QuerySolutions

from extraction.mentions import CONCEPTS, FREE, PAID
from kg.evidence import Evidence, evidence_for, label_of
from kg.facts import terms
from kg.facts.fact import ASSERTED
from kg.server.views.nodes import (
    Model,
    Node,
    find,
    finest_class,
    node,
    place_node,
    places_around,
    select,
    values,
)
from kg.server.views.sources import SourceRecord, records_of
from kg.snapshot import Snapshot
from ontology.schema import SG

_FIELDS: dict[str, type[str] | type[float]] = {
    "address": str, "stars": float, "guestRating": float, "price": float, "currency": str, "url": str,
    "latitude": float, "longitude": float,
}  # fmt: skip


class Fact(Model):
    inferred: bool
    """If so it has no evidence of its own, and /api/explain says what it follows from."""
    evidence: list[Evidence]
    """The surest first."""


class NodeFact(Fact, Node):
    pass


class FieldFact(Fact):
    name: str
    """The property, without `sg:`."""
    value: float | str


class FacilityFact(NodeFact):
    kind: Node
    """The finest class."""
    concept: Node | None
    group: Node | None
    fee: str | None
    """"free" or "paid", where a source says."""


class PlaceFact(NodeFact):
    kind: Node


class Distance(Fact):
    metres: int | None
    minutes: int | None
    mode: Node | None


class NearFact(PlaceFact):
    distances: list[Distance]


class SetAside(Model):
    """A statement that is not in the graph. The status of its evidence says why."""

    predicate: Node
    label: str
    evidence: list[Evidence]


class Hotel(Node):
    other_names: list[str]
    aliases: list[str]
    """The IRIs that its records would have had alone."""
    types: list[NodeFact]
    fields: list[FieldFact]
    facilities: list[FacilityFact]
    lacks: list[NodeFact]
    located_in: list[PlaceFact]
    """From the smallest place outwards."""
    near: list[NearFact]
    """The nearest first."""
    set_aside: list[SetAside]
    records: list[SourceRecord]


def describe_hotel(snapshot: Snapshot, name: str) -> Hotel:
    return _Reader(snapshot, find(snapshot, name, "Accommodation", "hotel")).hotel()


class _Reader:
    def __init__(self, snapshot: Snapshot, iri: str) -> None:
        self._snapshot, self._iri = snapshot, iri
        self._standing: dict[tuple[str, str], list[Evidence]] = defaultdict(list)
        self._set_aside: list[SetAside] = []
        stated = snapshot.store.query(
            f"""SELECT DISTINCT ?p ?o {{
                GRAPH sg:evidence {{ ?e rdf:subject <{iri}> ; rdf:predicate ?p ; rdf:object ?o }}
            }} ORDER BY ?p ?o""",
            prefixes=snapshot.settings.prefixes,
        )
        assert isinstance(stated, QuerySolutions)
        for predicate, value in list(stated):
            evidence = evidence_for(snapshot, (f"<{iri}>", str(predicate), str(value)))
            self._standing[str(predicate), value.value] += [e for e in evidence if e.status == ASSERTED]
            if others := [e for e in evidence if e.status != ASSERTED]:
                label = self._label(value, others[0])
                self._set_aside.append(
                    SetAside(predicate=node(snapshot, predicate.value), label=label, evidence=others)
                )

    def hotel(self) -> Hotel:
        snapshot, iri = self._snapshot, self._iri
        types = [self._node_fact("rdf:type", cls) for cls in self._values("a") if cls != SG + "Accommodation"]
        return Hotel(
            **dict(node(snapshot, iri)),
            other_names=self._values("skos:altLabel"),
            aliases=self._values("sg:alias"),
            types=sorted(types, key=lambda fact: fact.inferred),
            fields=[self._field(name, value) for name in _FIELDS for value in self._values(f"sg:{name}")],
            facilities=sorted(map(self._facility, self._values("sg:hasFacility")), key=lambda f: f.label),
            lacks=[self._node_fact("sg:lacksFacility", cls) for cls in self._values("sg:lacksFacility")],
            located_in=[
                PlaceFact(**dict(place), **self._fact("sg:isLocated", place.iri))
                for place in places_around(snapshot, iri)
            ],
            near=self._near(),
            set_aside=self._set_aside,
            records=records_of(snapshot, iri),
        )

    def _values(self, predicate: str) -> list[str]:
        return values(self._snapshot, self._iri, predicate)

    def _fact(self, predicate: str, value: str) -> dict[str, Any]:
        evidence = self._standing[terms.term(predicate), value]
        return {"inferred": not evidence, "evidence": evidence}

    def _node_fact(self, predicate: str, iri: str) -> NodeFact:
        return NodeFact(**dict(node(self._snapshot, iri)), **self._fact(predicate, iri))

    def _field(self, name: str, value: str) -> FieldFact:
        is_coordinate = name in ("latitude", "longitude")
        stated = ("geo:hasGeometry", f"{self._iri}-point") if is_coordinate else (f"sg:{name}", value)
        return FieldFact(name=name, value=_FIELDS[name](value), **self._fact(*stated))

    def _facility(self, iri: str) -> FacilityFact:
        snapshot, schema = self._snapshot, self._snapshot.schema
        kind = finest_class(snapshot, iri)
        above = schema.ancestors(kind) - schema.ancestors(SG + "Facility")
        concept = next((cls for cls in above if cls.removeprefix(SG) in CONCEPTS), None)
        group = min(above, key=lambda cls: (len(schema.ancestors(cls)), cls), default=None)
        fees = (FREE if is_free == "true" else PAID for is_free in values(snapshot, iri, "sg:isFree"))
        return FacilityFact(
            **dict(self._node_fact("sg:hasFacility", iri)),
            kind=node(snapshot, kind),
            concept=node(snapshot, concept) if concept else None,
            group=node(snapshot, group) if group else None,
            fee=next(fees, None),
        )

    def _near(self) -> list[NearFact]:
        snapshot = self._snapshot
        query = f"""SELECT ?proximity ?place ?metres ?minutes ?mode {{
            <{self._iri}> sg:hasProximity ?proximity . ?proximity sg:toPlace ?place .
            LATERAL {{
                OPTIONAL {{ ?proximity sg:metres ?metres }}
                OPTIONAL {{ ?proximity sg:minutes ?minutes }}
                OPTIONAL {{ ?proximity sg:travelMode ?mode }}
            }}
        }} ORDER BY (!BOUND(?metres)) ?metres ?minutes ?proximity"""
        distances: dict[str, list[Distance]] = defaultdict(list)
        for proximity, place, metres, minutes, mode in select(snapshot, query):
            stated = self._fact("sg:hasProximity", proximity)
            distances[place].append(
                Distance(metres=metres, minutes=minutes, mode=mode and node(snapshot, mode), **stated)
            )
        return [
            NearFact(
                **dict(place_node(snapshot, place)),
                **self._fact("sg:isNear", place),
                distances=distances[place],
            )
            for place in dict.fromkeys([*distances, *self._values("sg:isNear")])
        ]

    def _label(self, value: Any, evidence: Evidence) -> str:
        """A facility or a distance that lost is in no triple, so only its words are left to name it."""
        if not isinstance(value, NamedNode):
            return str(value.value)
        if value.value.startswith(self._snapshot.settings.minter.base):
            return label_of(self._snapshot, str(value)) or evidence.mention or evidence.quote
        return self._snapshot.schema.label(value.value)
