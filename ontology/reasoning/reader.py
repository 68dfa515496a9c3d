"""Reads lists, properties and class expressions out of a schema's triples."""

from collections.abc import Iterable

from ontology.reasoning.expressions import (
    And,
    AtMost,
    Datatype,
    Expression,
    Named,
    Not,
    OneOf,
    Only,
    Opaque,
    Or,
    Property,
    Some,
    UnsupportedError,
)
from ontology.reasoning.literals import value_of
from ontology.reasoning.terms import SUBCLASS, SUBPROPERTY, THING, TYPE, Triple, is_blank, is_literal, shorten

_BUILT_IN_DATATYPES = (
    "xsd:",
    "rdfs:Literal",
    "rdf:langString",
    "rdf:PlainLiteral",
    "owl:real",
    "owl:rational",
)
_DEEPEST_NESTING = 50


class SchemaReader:
    def __init__(self, triples: Iterable[Triple]) -> None:
        self._objects: dict[str, dict[str, list[str]]] = {}
        for subject, predicate, target in triples:
            self._objects.setdefault(subject, {}).setdefault(shorten(predicate), []).append(target)
        self._open: list[str] = []

    def objects(self, node: str, predicate: str) -> list[str]:
        return self._objects.get(node, {}).get(predicate, [])

    def has_type(self, node: str, name: str) -> bool:
        return name in map(shorten, self.objects(node, "rdf:type"))

    def only(self, node: str, predicate: str) -> str:
        found = self.objects(node, predicate)
        if len(found) != 1:
            raise UnsupportedError(f"expected one {predicate}, found {len(found)}")
        return found[0]

    def items(self, node: str) -> tuple[str, ...]:
        cells: dict[str, str] = {}
        while shorten(node) != "rdf:nil":
            if node in cells:
                raise UnsupportedError("a list that never ends")
            cells[node] = self.only(node, "rdf:first")
            node = self.only(node, "rdf:rest")
        return tuple(cells.values())

    def link(self, node: str) -> Property:
        term = self.only(node, "owl:inverseOf") if is_blank(node) else node
        if not term.startswith("<") or term in (TYPE, SUBCLASS, SUBPROPERTY) or shorten(term)[:4] == "owl:":
            raise UnsupportedError(f"{shorten(term)} used as an ordinary property")
        return Property(term, inverse=is_blank(node))

    def filler(self, link: Property, node: str) -> Expression:
        """What `node` means as the range of `link`: datatypes need not be declared."""
        found = self.expression(node)
        if isinstance(found, Named) and self.has_type(link.term, "owl:DatatypeProperty"):
            return Datatype(shorten(node))
        return found

    def expression(self, node: str) -> Expression:
        if node in self._open or len(self._open) > _DEEPEST_NESTING:
            raise UnsupportedError("an expression that contains itself or is nested too deeply")
        self._open.append(node)
        try:
            return self.definition(node) if is_blank(node) else self._named(node)
        finally:
            self._open.pop()

    def expressions(self, list_node: str) -> tuple[Expression, ...]:
        return tuple(map(self.expression, self.items(list_node)))

    def _named(self, node: str) -> Expression:
        if is_literal(node):
            raise UnsupportedError("a literal used as a class")
        if shorten(node).startswith(_BUILT_IN_DATATYPES):
            return Datatype(shorten(node))
        if not self.has_type(node, "rdfs:Datatype"):
            return Named(node)
        definitions = self.objects(node, "owl:equivalentClass")
        return self.expression(definitions[0]) if definitions else Datatype(shorten(node))

    def definition(self, node: str) -> Expression:
        """The expression that the node's own triples spell out."""
        for predicate, (target, *_) in self._objects.get(node, {}).items():
            match predicate:
                case "owl:intersectionOf":
                    return And(self.expressions(target))
                case "owl:unionOf":
                    return Or(self.expressions(target))
                case "owl:complementOf" | "owl:datatypeComplementOf":
                    return Not(self.expression(target))
                case "owl:oneOf":
                    return OneOf(self.items(target))
                case "owl:onDatatype":
                    return Datatype(shorten(target), self._facets(self.only(node, "owl:withRestrictions")))
                case "owl:onProperty":
                    return self._restriction(node, self.link(target))
        return Opaque(self.describe(node))

    def _facets(self, list_node: str) -> tuple[tuple[str, str], ...]:
        return tuple(
            (facet, limit)
            for item in self.items(list_node)
            for facet, limits in self._objects.get(item, {}).items()
            for limit in limits
        )

    def _restriction(self, node: str, link: Property) -> Expression:
        qualifiers = self.objects(node, "owl:onClass") + self.objects(node, "owl:onDataRange")
        counted = self.filler(link, qualifiers[0]) if qualifiers else Named(THING)
        parts: list[Expression] = []
        for predicate, targets in self._objects[node].items():
            for target in targets:
                if predicate == "owl:someValuesFrom":
                    parts.append(Some(link, self.filler(link, target)))
                elif predicate == "owl:allValuesFrom":
                    parts.append(Only(link, self.filler(link, target)))
                elif predicate == "owl:hasValue":
                    parts.append(Some(link, OneOf((target,))))
                elif predicate.startswith("owl:") and predicate.lower().endswith("cardinality"):
                    parts += _cardinality(predicate, target, link, counted)
        if not parts:
            return Opaque(self.describe(node))
        return parts[0] if len(parts) == 1 else And(tuple(parts))

    def describe(self, node: str, depth: int = 4) -> str:
        """The node in Turtle-like text, for axioms that cannot be read as anything better."""
        if not is_blank(node):
            return shorten(node)
        if depth == 0:
            return "[...]"
        try:
            return f"({' '.join(self.describe(item, depth - 1) for item in self.items(node))})"
        except UnsupportedError:
            pairs = [
                f"{predicate} {self.describe(target, depth - 1)}"
                for predicate, targets in self._objects.get(node, {}).items()
                for target in targets
            ]
            return f"[{'; '.join(pairs)}]"


def _cardinality(predicate: str, literal: str, link: Property, filler: Expression) -> list[Expression]:
    digits = str(value_of(literal)[1])
    if not digits.isdecimal():
        raise UnsupportedError(f"{predicate} is not a whole number")
    count = int(digits)
    parts: list[Expression] = []
    if not predicate.startswith("owl:max"):
        known: dict[int, Expression] = {0: Named(THING), 1: Some(link, filler)}
        parts.append(known.get(count, Opaque(f"({link} min {count} {filler})")))
    if not predicate.startswith("owl:min"):
        parts.append(AtMost(link, count, filler))
    return parts
