"""The ontology as triples, with the user's extensions, and its hierarchy of named classes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from ontology.errors import StaygraphError

SG = "https://w3id.org/staygraph/ontology#"
PREFIXES = {
    "sg": SG,
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "prov": "http://www.w3.org/ns/prov#",
    "geo": "http://www.opengis.net/ont/geosparql#",
    "geof": "http://www.opengis.net/def/function/geosparql/",
    "uom": "http://www.opengis.net/def/uom/OGC/1.0/",
    "schema": "https://schema.org/",
    "acco": "http://purl.org/acco/ns#",
    "hont": "http://ontolp.inf.pucrs.br/Recursos/downloads-Hontology.php#",
}
LABEL = PREFIXES["rdfs"] + "label"
_SUBCLASS_OF = PREFIXES["rdfs"] + "subClassOf"
_EQUIVALENT_CLASS = PREFIXES["owl"] + "equivalentClass"


class ExtensionError(StaygraphError):
    """A user's addition to the ontology is not valid Turtle."""


class Schema:
    """Terms are full IRI strings.

    >>> schema = Schema.load()
    >>> SG + "Sight" in schema.ancestors(SG + "Museum")
    True
    >>> schema.label(SG + "GuestHouse")
    'Guest house'
    """

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.triples = tuple(sorted(set(triples), key=str))
        self._parents: dict[str, set[str]] = defaultdict(set)
        self._children: dict[str, set[str]] = defaultdict(set)
        self._texts: dict[tuple[str, str], list[Literal]] = defaultdict(list)
        defined = set()
        for triple in self.triples:
            subject, predicate, value = triple.subject, triple.predicate.value, triple.object
            if isinstance(subject, NamedNode) and isinstance(value, Literal):
                self._texts[subject.value, predicate].append(value)
            elif predicate in (_SUBCLASS_OF, _EQUIVALENT_CLASS):
                both_ways = predicate == _EQUIVALENT_CLASS
                for child, parent in [(subject, value), (value, subject)][: 1 + both_ways]:
                    if isinstance(child, NamedNode) and isinstance(parent, NamedNode):
                        self._parents[child.value].add(parent.value)
                        self._children[parent.value].add(child.value)
                    elif isinstance(parent, NamedNode):
                        defined.add(parent.value)
        self.defined_classes = frozenset(defined)
        """The classes whose members follow from a class expression."""
        self._ancestors = {cls: _reachable(cls, self._parents) for cls in self._parents}

    @classmethod
    def load(cls, extensions: Sequence[str] = ()) -> Self:
        """The shipped ontology plus `extensions`: Turtle texts, in which `PREFIXES` are predeclared."""
        triples: list[Triple] = []
        for path in sorted((Path(__file__).parent / "turtle").glob("*.ttl")):
            triples += _read(path.read_text(encoding="utf-8"), path.stem)
        # On the text's first line, so that an error's line number is the user's own.
        prologue = "".join(f"@prefix {prefix}: <{iri}> . " for prefix, iri in PREFIXES.items())
        for number, text in enumerate(extensions, 1):
            try:
                triples += _read(prologue + text.removeprefix("\ufeff"), f"extension{number}")
            except SyntaxError as error:
                cause = " ".join(error.msg.split(": ", 1)[-1].split())
                raise ExtensionError(
                    f"ontology extension {number}, line {error.lineno}: {cause}; correct the Turtle there"
                ) from error
        return cls(triples)

    def ancestors(self, cls: str) -> frozenset[str]:
        """The class and its named superclasses."""
        return self._ancestors.get(cls) or frozenset([cls])

    def descendants(self, cls: str) -> frozenset[str]:
        """The class and its named subclasses."""
        return _reachable(cls, self._children)

    def texts(self, term: str, predicate: str) -> Sequence[Literal]:
        """The term's literal values for a property, such as its synonyms."""
        return self._texts.get((term, predicate), ())

    def label(self, term: str) -> str:
        """The English label, or else the last part of the IRI."""
        labels = (text.value for text in self.texts(term, LABEL) if is_english(text))
        return next(labels, term.rpartition("#")[2].rpartition("/")[2])


def is_english(text: Literal) -> bool:
    """Text without a language tag counts as English."""
    return (text.language or "en").partition("-")[0] == "en"


def _read(turtle: str, name: str) -> Iterator[Triple]:
    """Blank nodes are numbered in order of appearance: the parser's own labels are random."""
    blanks: dict[BlankNode, BlankNode] = {}

    def numbered(node: BlankNode) -> BlankNode:
        return blanks.setdefault(node, BlankNode(f"{name}-{len(blanks)}"))

    for quad in parse(turtle, RdfFormat.TURTLE):
        subject, value = quad.subject, quad.object
        if isinstance(subject, BlankNode) or isinstance(value, BlankNode):
            yield Triple(
                numbered(subject) if isinstance(subject, BlankNode) else subject,
                quad.predicate,
                numbered(value) if isinstance(value, BlankNode) else value,
            )
        else:
            yield quad.triple


def _reachable(start: str, edges: Mapping[str, set[str]]) -> frozenset[str]:
    found, pending = {start}, [start]
    while pending:
        new = edges.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return frozenset(found)
