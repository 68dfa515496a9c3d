"""Compiles the axioms of a schema to rules, and lists those that cannot be compiled."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pyoxigraph

from ontology.reasoning.builder import RuleBuilder, X, Y, Z
from ontology.reasoning.expressions import Expression, Named, Not, OneOf, Or, Property, UnsupportedError
from ontology.reasoning.reader import SchemaReader
from ontology.reasoning.rules import Ruleset
from ontology.reasoning.terms import NOTHING, SUBCLASS, SUBPROPERTY, TYPE, Triple, is_blank, shorten

_DECLARATIONS = {
    *("owl:Class", "owl:Restriction", "owl:DataRange", "owl:Ontology", "owl:NamedIndividual", "owl:Thing"),
    *("owl:ObjectProperty", "owl:DatatypeProperty", "owl:AnnotationProperty", "owl:OntologyProperty"),
    *("owl:Axiom", "owl:Annotation", "owl:DeprecatedClass", "owl:DeprecatedProperty", "owl:Nothing"),
}
_DEFINING = {"owl:intersectionOf", "owl:unionOf", "owl:complementOf", "owl:oneOf", "owl:onProperty"}
_ANNOTATIONS = {
    *("rdfs:label", "rdfs:comment", "rdfs:seeAlso", "rdfs:isDefinedBy", "owl:deprecated", "owl:versionInfo"),
    *("owl:versionIRI", "owl:priorVersion", "owl:backwardCompatibleWith", "owl:incompatibleWith"),
    *("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget"),
}
# Read as part of the expression or axiom that they belong to.
_PARTS = {
    *_DEFINING,
    *("owl:someValuesFrom", "owl:allValuesFrom", "owl:hasValue", "owl:hasSelf", "owl:onClass"),
    *("owl:cardinality", "owl:minCardinality", "owl:maxCardinality", "owl:onDataRange"),
    *("owl:qualifiedCardinality", "owl:minQualifiedCardinality", "owl:maxQualifiedCardinality"),
    *("owl:onDatatype", "owl:withRestrictions", "owl:datatypeComplementOf", "owl:inverseOf"),
    *("owl:members", "owl:distinctMembers", "owl:sourceIndividual", "owl:assertionProperty"),
    *("owl:targetIndividual", "owl:targetValue"),
}


def compile_rules(triples: Iterable[pyoxigraph.Triple]) -> Ruleset:
    statements = sorted({(str(t.subject), str(t.predicate), str(t.object)) for t in triples})
    compiler = _Compiler(SchemaReader(statements))
    compiler.add_built_ins()
    for statement in statements:
        try:
            compiler.add(statement)
        except UnsupportedError as error:
            compiler.axiom = " ".join(map(compiler.schema.describe, statement))
            compiler.report(error)
    return Ruleset(
        tuple(dict.fromkeys(compiler.rules)),
        tuple(dict.fromkeys(compiler.constraints)),
        tuple(compiler.value_tests),
        tuple(sorted(set(compiler.unsupported))),
    )


class _Compiler(RuleBuilder):
    def add_built_ins(self) -> None:
        for hierarchy in (SUBCLASS, SUBPROPERTY):
            self.axiom = f"{shorten(hierarchy)} is transitive"
            self.derive((X, hierarchy, Z), (X, hierarchy, Y), (Y, hierarchy, Z))
        self.axiom = "owl:Nothing has no members"
        self.forbid((X, TYPE, NOTHING))

    def add(self, statement: Triple) -> None:
        subject, verb, target = statement[0], shorten(statement[1]), statement[2]
        match verb:
            case "rdf:type":
                self._typed(subject, target)
            case "rdfs:subClassOf" | "owl:equivalentClass" | "owl:disjointWith":
                # A datatype's definition is read where the datatype is used.
                if not self.schema.has_type(subject, "rdfs:Datatype"):
                    self._classes(self.schema.expression(subject), verb, self.schema.expression(target))
            case "owl:disjointUnionOf":
                parts = self.schema.expressions(target)
                self._classes(self.schema.expression(subject), "owl:equivalentClass", Or(parts))
                self._disjoint_classes(parts)
            case "rdfs:domain" | "rdfs:range":
                self._domain_or_range(self.schema.link(subject), verb, target)
            case "rdfs:subPropertyOf" | "owl:equivalentProperty" | "owl:propertyDisjointWith":
                self._properties(self.schema.link(subject), verb, self.schema.link(target))
            case "owl:inverseOf" if not is_blank(subject):
                self._properties(self.schema.link(subject), verb, self.schema.link(target))
            case "owl:propertyChainAxiom":
                self._chain(self.schema.link(subject), list(map(self.schema.link, self.schema.items(target))))
            case _ if verb in _DEFINING and not is_blank(subject):
                self._classes(Named(subject), "owl:equivalentClass", self.schema.definition(subject))
            case _ if verb.startswith(("owl:", "rdfs:")) and verb not in _PARTS and verb not in _ANNOTATIONS:
                raise UnsupportedError(f"{verb} is not supported")

    def _classes(self, left: Expression, verb: str, right: Expression) -> None:
        self.axiom = f"{left} {verb} {right}"
        self.subclass(left, Not(right) if verb == "owl:disjointWith" else right)
        if verb == "owl:equivalentClass":
            self.subclass(right, left)

    def _disjoint_classes(self, classes: Sequence[Expression]) -> None:
        for left, right in combinations(classes, 2):
            self._classes(left, "owl:disjointWith", right)

    def _domain_or_range(self, link: Property, verb: str, node: str) -> None:
        if verb == "rdfs:domain":
            domain = self.schema.expression(node)
            self.axiom = f"{link} {verb} {domain}"
            self.conclude((link.between(X, Y),), domain)
        else:
            filler = self.schema.filler(link, node)
            self.axiom = f"{link} {verb} {filler}"
            self.all_values((), link, filler)

    def _properties(self, left: Property, verb: str, right: Property) -> None:
        self.axiom = f"{left} {verb} {right}"
        if verb == "owl:propertyDisjointWith":
            self.forbid(left.between(X, Y), right.between(X, Y))
            return
        if verb == "owl:inverseOf":
            right = Property(right.term, not right.inverse)
        for narrow, broad in (
            [(left, right)] if verb == "rdfs:subPropertyOf" else [(left, right), (right, left)]
        ):
            self.derive(broad.between(X, Y), narrow.between(X, Y))
            if narrow.inverse == broad.inverse:
                self.derive((narrow.term, SUBPROPERTY, broad.term))

    def _chain(self, result: Property, links: Sequence[Property]) -> None:
        if not links:
            raise UnsupportedError("an empty chain")
        self.axiom = f"{result} owl:propertyChainAxiom ({' '.join(map(str, links))})"
        nodes = [f"?n{position}" for position in range(len(links) + 1)]
        steps = map(Property.between, links, nodes, nodes[1:])
        self.derive(result.between(nodes[0], nodes[-1]), *steps)

    def _typed(self, subject: str, kind: str) -> None:
        name = shorten(kind)
        if is_blank(kind):
            expression = self.schema.expression(kind)
            self.axiom = f"{shorten(subject)} a {expression}"
            self.subclass(OneOf((subject,)), expression)
        elif name == "owl:AllDisjointClasses":
            self._disjoint_classes(self.schema.expressions(self.schema.only(subject, "owl:members")))
        elif name == "owl:AllDisjointProperties":
            members = self.schema.items(self.schema.only(subject, "owl:members"))
            for left, right in combinations(map(self.schema.link, members), 2):
                self._properties(left, "owl:propertyDisjointWith", right)
        elif name.startswith("owl:") and name.endswith("Property") and name not in _DECLARATIONS:
            self._characteristic(self.schema.link(subject), name)
        elif name == "swrl:Imp" or (name.startswith("owl:") and name not in _DECLARATIONS):
            raise UnsupportedError(f"{name} is not supported")

    def _characteristic(self, link: Property, name: str) -> None:
        self.axiom = f"{link} a {name}"
        match name:
            case "owl:TransitiveProperty":
                self.derive((X, link.term, Z), (X, link.term, Y), (Y, link.term, Z))
            case "owl:SymmetricProperty":
                self.derive((Y, link.term, X), (X, link.term, Y))
            case "owl:AsymmetricProperty":
                self.forbid((X, link.term, Y), (Y, link.term, X))
            case "owl:IrreflexiveProperty":
                self.forbid((X, link.term, X))
            case "owl:FunctionalProperty":
                self.one_value((), link)
            case _:
                raise UnsupportedError(f"{name} is not supported")
