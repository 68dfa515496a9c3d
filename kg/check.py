"""Whether a graph is sound, and where its sources disagree."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from kg.evidence import Evidence, Triple, evidence_for, statement
from kg.facts.fact import OVERRULED
from kg.naming import shorten
from kg.snapshot import Snapshot
from ontology.checks import Violation, inconsistencies, shape_violations
from ontology.reasoning import compile_rules


@dataclass(frozen=True, slots=True)
class Side:
    statement: str
    evidence: tuple[Evidence, ...]

    def __str__(self) -> str:
        verdict = "kept" if self.evidence[0].status != OVERRULED else "overruled"
        return f"{verdict}: {self.statement}\n    {self.evidence[0]}"


@dataclass(frozen=True, slots=True)
class Contradiction:
    overruled: Side
    rival: Side
    """In a tie it is overruled too."""

    def __str__(self) -> str:
        return f"contradiction\n  {self.rival}\n  {self.overruled}"


@dataclass(frozen=True, slots=True)
class Report:
    violations: list[Violation]
    contradictions: list[Contradiction]
    """These are settled in the graph, so they are no violations."""
    unsupported_axioms: tuple[str, ...]

    @property
    def conforms(self) -> bool:
        return not self.violations


def check(snapshot: Snapshot, hermit: bool) -> Report:
    rules, prefixes = compile_rules(snapshot.schema.triples), snapshot.settings.prefixes
    with snapshot.generation.tables() as db:
        violations = [*inconsistencies(db, rules), *shape_violations(db), *(_hermit(db) if hermit else ())]
        readable = [Violation(shorten(v.focus, prefixes), shorten(v.message, prefixes)) for v in violations]
        return Report(readable, _contradictions(db, snapshot), rules.unsupported)


def _hermit(db: DuckDBPyConnection) -> list[Violation]:
    from ontology.checks.hermit import run_hermit

    verdict = run_hermit(db.execute("SELECT s, p, o FROM triples WHERE NOT inferred").fetchall())
    if not verdict.consistent:
        return [Violation("the graph", "HermiT finds it inconsistent")]
    return [
        Violation(cls, "HermiT finds that this class can have no member")
        for cls in sorted(verdict.unsatisfiable)
    ]


def _contradictions(db: DuckDBPyConnection, snapshot: Snapshot) -> list[Contradiction]:
    pairs = db.execute(
        f"SELECT DISTINCT s, p, o, rival_p, rival_o FROM evidence WHERE status = '{OVERRULED}' ORDER BY ALL"
    ).fetchall()
    found: dict[frozenset[Triple], Contradiction] = {}
    for s, p, o, rival_p, rival_o in pairs:
        both = (s, p, o), (s, rival_p, rival_o)
        sides = (Side(statement(snapshot, triple), evidence_for(snapshot, triple)) for triple in both)
        found.setdefault(frozenset(both), Contradiction(*sides))
    return list(found.values())
