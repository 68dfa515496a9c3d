"""The compiled form of a schema, shared by materialising, proofs and consistency checks.

An atom is a triple whose terms may be variables (`?x`). Nested expressions are broken up with
helper classes (`#1`), which are never recursive and never leave the reasoner.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ontology.reasoning.expressions import Expression
from ontology.reasoning.terms import TYPE, Triple


@dataclass(frozen=True)
class Rule:
    head: Triple
    body: tuple[Triple, ...]
    axiom: str


@dataclass(frozen=True)
class Constraint:
    """A body that must never match. `?x` is the node to blame."""

    body: tuple[Triple, ...]
    axiom: str
    needs_two_values: bool = False  # matches only where ?y and ?z are literals of different value


@dataclass(frozen=True)
class ValueTest:
    """Puts the objects of `predicate` that lie in `data_range` into the helper class."""

    helper: str
    predicate: str
    data_range: Expression


@dataclass(frozen=True)
class Ruleset:
    rules: tuple[Rule, ...]
    constraints: tuple[Constraint, ...]
    value_tests: tuple[ValueTest, ...]
    unsupported: tuple[str, ...]


def is_variable(term: str) -> bool:
    return term.startswith("?")


def is_helper(term: str) -> bool:
    return term.startswith("#")


def variables(atoms: Iterable[Triple]) -> list[str]:
    """In order of first appearance."""
    return list(dict.fromkeys(term for atom in atoms for term in atom if is_variable(term)))


def bind(atom: Triple, bindings: Mapping[str, str]) -> Triple:
    subject, predicate, target = atom
    return bindings.get(subject, subject), predicate, bindings.get(target, target)


def relation(atom: Triple) -> str:
    """The class or the property that an atom speaks of."""
    return atom[2] if atom[1] == TYPE else atom[1]
