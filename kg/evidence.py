"""Looks up the sentences behind a triple."""

from dataclasses import dataclass

from pyoxigraph import NamedNode, QuerySolutions

from kg.facts import terms
from kg.facts.fact import ASSERTED
from kg.naming import shorten
from kg.snapshot import Snapshot
from ontology.schema import SG

Triple = tuple[str, str, str]
"""In N-Triples terms."""

_QUERY = """SELECT DISTINCT ?quote ?field ?source ?id ?start ?end ?mention ?confidence ?status {{
    GRAPH sg:evidence {{
        {pattern} . ?e sg:quote ?quote ; sg:field ?field ; sg:start ?start ; sg:end ?end ;
            sg:confidence ?confidence ; sg:status ?status ; prov:wasDerivedFrom ?record .
        OPTIONAL {{ ?e sg:mention ?mention }}
    }}
    LATERAL {{ OPTIONAL {{ ?record sg:source ?source ; dcterms:identifier ?id }} }}
}} ORDER BY DESC(?confidence) ?source ?id ?field ?start"""


@dataclass(frozen=True, slots=True)
class Evidence:
    quote: str
    field: str
    source: str | None
    record: str | None
    """The record's id. It and `source` are None for the gazetteer."""
    start: int
    end: int
    mention: str | None
    confidence: float
    status: str

    def __str__(self) -> str:
        where = f"{self.source}, record {self.record}, {self.field}" if self.source else self.field
        doubt = f", confidence {self.confidence:.2f}" if self.confidence < 1 else ""
        return f'"{" ".join(self.quote.split())}" ({where}{doubt})'


def evidence_for(snapshot: Snapshot, triple: Triple) -> tuple[Evidence, ...]:
    """Of any status, the surest first."""
    subject, predicate, value = triple
    if subject.startswith("_:") or value.startswith("_:"):
        return ()
    return _select(snapshot, f"?e rdf:subject {subject} ; rdf:object {value} ; rdf:predicate {predicate}")


def support_for(snapshot: Snapshot, triple: Triple) -> tuple[Evidence, ...]:
    """What is said of a facility, a proximity or a place rests on the sentences that bring that node in."""
    node, predicate, _ = triple
    if predicate in (terms.term("sg:latitude"), terms.term("sg:longitude")):
        node = terms.below(node, "point")
    found = evidence_for(snapshot, triple)
    if not found and node.startswith(f"<{snapshot.settings.minter.base}"):
        found = _select(snapshot, f"?e rdf:object {node}") or _select(
            snapshot, f"?e rdf:subject {node} ; rdf:predicate rdfs:label"
        )
    return tuple(evidence for evidence in found if evidence.status == ASSERTED)


def label_of(snapshot: Snapshot, node: str) -> str | None:
    """Of one of the graph's own nodes."""
    if not node.startswith(f"<{snapshot.settings.minter.base}"):
        return None
    quads = snapshot.store.quads_for_pattern(NamedNode(node[1:-1]), NamedNode(terms.LABEL[1:-1]), None)
    return next((getattr(quad.object, "value", None) for quad in quads), None)


def statement(snapshot: Snapshot, triple: Triple) -> str:
    """The triple with prefixes and labels, for reading."""

    def named(term: str) -> str:
        short, label = shorten(term, snapshot.settings.prefixes), label_of(snapshot, term)
        return "a" if term == terms.TYPE else f"{short} ({label})" if label else short

    return " ".join(map(named, triple))


def _select(snapshot: Snapshot, pattern: str) -> tuple[Evidence, ...]:
    solutions = snapshot.store.query(_QUERY.format(pattern=pattern), prefixes=snapshot.settings.prefixes)
    assert isinstance(solutions, QuerySolutions)
    rows = ([term and term.value for term in solution] for solution in solutions)
    return tuple(
        Evidence(
            quote, field, source, record, int(start), int(end), mention, float(sure), status.removeprefix(SG)
        )
        for quote, field, source, record, start, end, mention, sure, status in rows
    )
