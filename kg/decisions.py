"""A user's decisions: which records are one hotel, and which facts are wrong."""

from pyoxigraph import NamedNode

from kg.evidence import Triple, evidence_for, label_of, statement
from kg.facts import terms
from kg.naming import UnknownNameError, candidates, find_triples
from kg.records import RecordKey
from kg.snapshot import Snapshot
from kg.storage.ledger import Ledger, Rejection
from ontology.schema import SG


def find_record(ledger: Ledger, name: str | int, source: str | None = None) -> RecordKey:
    """`name` is a record's id, or SOURCE:ID."""
    given = str(name)
    keys = [RecordKey(each, given) for each in ledger.sources_with(given) if source in (None, each)]
    splits = [RecordKey(given[:at], given[at + 1 :]) for at, char in enumerate(given) if char == ":"]
    keys = keys or [key for key in splits if key.source in ledger.sources_with(key.id)]
    if not keys:
        where = f" in the source {source!r}" if source else ""
        raise UnknownNameError(f"there is no record with the id {given!r}{where}; nothing was changed")
    if len(keys) > 1:
        sources = ", ".join(key.source for key in keys)
        raise UnknownNameError(
            f"the id {given!r} is in several sources ({sources}); write it as {keys[0].source}:{given}"
        )
    return keys[0]


def check_are_hotels(ledger: Ledger, keys: list[RecordKey]) -> None:
    """A page about several hotels, or about a place, has no hotel of its own to be pinned."""
    from kg.facts.stays import find_stays

    for stored in (stored for key in keys for stored in ledger.records(key.source) if stored.key == key):
        stays = find_stays(stored, [ledger.mentions(text) for text in stored.texts])
        if not any(stay.is_own and not stay.is_destination for stay in stays):
            raise UnknownNameError(
                f"the record {stored.key.id!r} is not about one hotel; give it a name to pin it"
            )


def rejections_for(snapshot: Snapshot, subject: str, predicate: str, value: str) -> list[Rejection]:
    """What to store so that the fact stays out, however its hotel is merged or split later."""
    triples = find_triples(snapshot, subject, predicate, value)
    if not triples:
        raise UnknownNameError(
            f"the graph does not say that {subject} {predicate} {value}; nothing was changed"
        )
    if len(subjects := sorted({triple[0] for triple in triples})) > 1:
        choices = ", ".join(f":{snapshot.settings.minter.name(node)}" for node in subjects[:5])
        raise UnknownNameError(
            f"{len(subjects)} nodes are called {subject!r}; give a record id or one of {choices}"
        )
    for triple in triples:
        # A hotel's location is rejected together with the places within it, so an inferred one can be.
        is_location = triple[1] == terms.IS_LOCATED and snapshot.settings.minter.name(triple[0]).startswith(
            "hotel"
        )
        if triple[1] == terms.LABEL or not (evidence_for(snapshot, triple) or is_location):
            raise UnknownNameError(
                f"{statement(snapshot, triple)} cannot be rejected by itself; "
                "`staygraph explain` shows the facts or fields that it rests on"
            )
    # The class that the user named covers finer ones that later records may bring.
    facilities = {f"<{cls}>" for cls in snapshot.schema.descendants(SG + "Facility")}
    classes = [term for term in candidates(value, snapshot) if term in facilities]
    return [
        (name, triple[1], stored)
        for name in _names(snapshot, subjects[0])
        for triple in triples
        for stored in classes or _lasting_forms(snapshot, triple)
    ]


def rejections_to_undo(
    snapshot: Snapshot, ledger: Ledger, subject: str, predicate: str, value: str
) -> list[Rejection]:
    names = {name for node in candidates(subject, snapshot) for name in _names(snapshot, node)}
    predicates = candidates(predicate, snapshot)
    values = {
        form
        for term in candidates(value, snapshot)
        for form in (
            *_place_forms(snapshot, term),
            *(term.removeprefix(snapshot.settings.minter.node(name)[:-1]) for name in names),
            *(f"<{cls}>" for cls in snapshot.schema.descendants(term[1:-1])),
        )
    }
    found = [
        row for row in ledger.rejections() if row[0] in names and row[1] in predicates and row[2] in values
    ]
    if not found:
        raise UnknownNameError(
            f"{subject} {predicate} {value} has not been rejected; `staygraph decisions` lists what has"
        )
    return found


def _names(snapshot: Snapshot, node: str) -> set[str]:
    """Local names, which outlast a change of base IRI."""
    if not node.startswith("<"):
        return set()
    aliases = snapshot.store.quads_for_pattern(NamedNode(node[1:-1]), NamedNode(terms.ALIAS[1:-1]), None)
    return {snapshot.settings.minter.name(each) for each in (node, *(str(quad.object) for quad in aliases))}


def _lasting_forms(snapshot: Snapshot, triple: Triple) -> list[str]:
    subject, predicate, value = triple
    if predicate in (terms.IS_LOCATED, terms.IS_NEAR):
        return _place_forms(snapshot, value)
    if predicate == terms.HAS_FACILITY:
        with snapshot.generation.tables() as db:
            query = "SELECT o FROM triples WHERE s = ? AND p = ? AND NOT inferred"
            [(cls,)] = db.execute(query, [value, terms.TYPE]).fetchall()
        return [terms.text(label_of(snapshot, value) or "") if cls == terms.term("sg:Facility") else cls]
    return [
        value.removeprefix(subject[:-1])
    ]  # a node of the subject's own keeps its ending when the hotel is merged


def _place_forms(snapshot: Snapshot, node: str) -> list[str]:
    label = label_of(snapshot, node)
    return [snapshot.settings.minter.name(node), *([terms.text(label)] if label else [])]
