"""Finds the nodes that contradict an axiom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ontology.checks.violation import Violation
from ontology.reasoning.engine import Closure
from ontology.reasoning.literals import value_of
from ontology.reasoning.rules import Ruleset, bind
from ontology.reasoning.terms import TYPE, is_literal, shorten

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


def inconsistencies(connection: DuckDBPyConnection, rules: Ruleset) -> list[Violation]:
    # The stored graph lacks the helper classes of nested expressions, so it is closed again.
    closure = Closure(connection, "checking", rules, rules.constraints)
    closure.compute("triples")
    found = set()
    for constraint, bindings in closure.matches():
        if constraint.needs_two_values and not _differ(bindings["?y"], bindings["?z"]):
            continue
        facts = (bind(atom, bindings) for atom in constraint.body)
        values = sorted({f"{shorten(p)} {shorten(o)}" for _, p, o in facts if p != TYPE})
        detail = f" ({', '.join(values)})" if values else ""
        found.add(Violation(bindings["?x"], f"contradicts {constraint.axiom}{detail}"))
    closure.drop()
    return sorted(found)


def _differ(one: str, other: str) -> bool:
    return is_literal(one) and is_literal(other) and value_of(one) != value_of(other)
