"""OWL class expressions and data ranges. `str` gives their Manchester syntax."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from ontology.reasoning.terms import Triple, shorten

FACET_SIGNS = {
    "xsd:minInclusive": ">=",
    "xsd:minExclusive": ">",
    "xsd:maxInclusive": "<=",
    "xsd:maxExclusive": "<",
}


class UnsupportedError(Exception):
    """Part of an axiom cannot be made into rules. The message says which."""


@dataclass(frozen=True)
class Property:
    term: str
    inverse: bool = False

    def between(self, subject: str, target: str) -> Triple:
        return (target, self.term, subject) if self.inverse else (subject, self.term, target)

    def __str__(self) -> str:
        return f"inverse({shorten(self.term)})" if self.inverse else shorten(self.term)


@dataclass(frozen=True)
class Named:
    term: str

    def __str__(self) -> str:
        return shorten(self.term)


@dataclass(frozen=True)
class Datatype:
    name: str
    facets: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        limits = ", ".join(
            f"{FACET_SIGNS.get(facet, facet)} {shorten(limit)}" for facet, limit in self.facets
        )
        return f"{self.name}[{limits}]" if limits else self.name


@dataclass(frozen=True)
class And:
    operands: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"({' and '.join(map(str, self.operands))})"


@dataclass(frozen=True)
class Or:
    operands: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"({' or '.join(map(str, self.operands))})"


@dataclass(frozen=True)
class Not:
    operand: Expression

    def __str__(self) -> str:
        return f"(not {self.operand})"


@dataclass(frozen=True)
class OneOf:
    members: tuple[str, ...]

    def __str__(self) -> str:
        return f"{{{', '.join(map(shorten, self.members))}}}"


@dataclass(frozen=True)
class Some:
    """An existential restriction. owl:hasValue is the case of a filler with one member."""

    link: Property
    filler: Expression

    def __str__(self) -> str:
        if isinstance(self.filler, OneOf) and len(self.filler.members) == 1:
            return f"({self.link} value {shorten(self.filler.members[0])})"
        return f"({self.link} some {self.filler})"


@dataclass(frozen=True)
class Only:
    link: Property
    filler: Expression

    def __str__(self) -> str:
        return f"({self.link} only {self.filler})"


@dataclass(frozen=True)
class AtMost:
    link: Property
    count: int
    filler: Expression

    def __str__(self) -> str:
        return f"({self.link} max {self.count} {self.filler})"


@dataclass(frozen=True)
class Opaque:
    """An expression that no rule can use, kept so that the rest of its axiom still applies."""

    text: str

    def __str__(self) -> str:
        return self.text


Expression: TypeAlias = Named | Datatype | And | Or | Not | OneOf | Some | Only | AtMost | Opaque
