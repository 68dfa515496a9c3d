"""Why a triple holds: the axioms, down to the quoted sentences and their records."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.evidence import Evidence, Triple, evidence_for, statement, support_for
from kg.naming import UnknownNameError, find_triples
from kg.snapshot import Snapshot
from ontology.reasoning import Proof, compile_rules, prove

_QUOTES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Explanation:
    triple: Triple
    statement: str
    """The triple with labels and prefixes, for reading."""
    axiom: str | None
    """What infers it from `premises`; None where it is asserted."""
    premises: tuple["Explanation", ...]
    evidence: tuple[Evidence, ...]

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield self.statement
        if self.axiom:
            yield f"  follows from {self.axiom}"
        yield from (f"  stated in {evidence}" for evidence in self.evidence[:_QUOTES_SHOWN])
        if len(self.evidence) > _QUOTES_SHOWN:
            yield f"  and in {len(self.evidence) - _QUOTES_SHOWN} more"
        yield from (f"    {line}" for premise in self.premises for line in premise._lines())


def explain(snapshot: Snapshot, subject: str, predicate: str, value: str) -> list[Explanation]:
    triples = find_triples(snapshot, subject, predicate, value)
    if not triples:
        stated = find_triples(snapshot, subject, predicate, value, table="evidence")
        reasons = (
            f"it is {e.status.lower()}: {e}" for triple in stated for e in evidence_for(snapshot, triple)
        )
        reason = next(reasons, "the hotel-profile query lists what it says of a hotel")
        raise UnknownNameError(f"the graph does not say that {subject} {predicate} {value}; {reason}")
    rules = compile_rules(snapshot.schema.triples)
    with snapshot.generation.tables() as db:
        return [_with_quotes(snapshot, proof) for triple in triples if (proof := prove(db, rules, triple))]


def _with_quotes(snapshot: Snapshot, proof: Proof) -> Explanation:
    premises = tuple(_with_quotes(snapshot, premise) for premise in proof.premises)
    evidence = () if proof.axiom else support_for(snapshot, proof.triple)
    return Explanation(proof.triple, statement(snapshot, proof.triple), proof.axiom, premises, evidence)
