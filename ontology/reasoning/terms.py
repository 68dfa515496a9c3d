"""RDF terms as N-Triples strings, and their short forms for people."""

import re
from typing import TypeAlias

from ontology.schema import PREFIXES

Triple: TypeAlias = tuple[str, str, str]

_NAMESPACES = PREFIXES | {"swrl": "http://www.w3.org/2003/11/swrl#"}
_BARE_LITERAL = r'"(-?[\d.]+|true|false)"'


def expand(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"<{_NAMESPACES[prefix]}{local}>"


def shorten(term: str) -> str:
    if is_literal(term):
        return _shorten_literal(term)
    for prefix, namespace in _NAMESPACES.items():
        if term.startswith(namespace, 1):
            return f"{prefix}:{term[len(namespace) + 1 : -1]}"
    return term


def _shorten_literal(term: str) -> str:
    if not term.endswith(">"):
        return term
    quoted, _, datatype = term.rpartition("^^")
    name = shorten(datatype)
    is_bare = name in ("xsd:integer", "xsd:decimal", "xsd:boolean") and re.fullmatch(_BARE_LITERAL, quoted)
    return quoted[1:-1] if is_bare else f"{quoted}^^{name}"


def is_literal(term: str) -> bool:
    return term.startswith('"')


def is_blank(term: str) -> bool:
    return term.startswith("_:")


TYPE = expand("rdf:type")
SUBCLASS = expand("rdfs:subClassOf")
SUBPROPERTY = expand("rdfs:subPropertyOf")
THING = expand("owl:Thing")
NOTHING = expand("owl:Nothing")
