"""RDF terms in N-Triples syntax, which is how triples travel from here to the store and the dumps."""

import re
from dataclasses import dataclass
from functools import cache

from pyoxigraph import Literal, NamedNode

from kg.records import RecordKey, digest
from ontology.errors import StaygraphError
from ontology.schema import PREFIXES

DEFAULT_BASE = "https://w3id.org/staygraph/id/"
# XML can hold none of these, and every dump must hold the same triples. One for one, so offsets still fit.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def term(prefixed: str) -> str:
    prefix, _, name = prefixed.partition(":")
    return f"<{PREFIXES[prefix]}{name}>"


TYPE, LABEL, OTHER_NAME = term("rdf:type"), term("rdfs:label"), term("skos:altLabel")
IS_LOCATED, IS_NEAR, HAS_PROXIMITY = term("sg:isLocated"), term("sg:isNear"), term("sg:hasProximity")
HAS_FACILITY, LACKS_FACILITY = term("sg:hasFacility"), term("sg:lacksFacility")
FROM_RECORD, ALIAS, EVIDENCE_GRAPH = term("sg:fromRecord"), term("sg:alias"), term("sg:evidence")


def text(value: str) -> str:
    return str(Literal(value if value.isprintable() else _UNWRITABLE.sub(" ", value)))


def integer(value: int) -> str:
    return f'"{value}"^^{term("xsd:integer")}'


def decimal(value: float) -> str:
    return f'"{digits(value)}"^^{term("xsd:decimal")}'


def boolean(value: bool) -> str:
    return f'"{str(value).lower()}"^^{term("xsd:boolean")}'


def digits(value: float) -> str:
    """The form that Oxigraph gives a decimal, so that the store and the dumps agree."""
    return f"{round(value, 7) + 0.0:.7f}".rstrip("0").removesuffix(".")


def below(node: str, suffix: str) -> str:
    """A node that belongs to another, such as a hotel's pool."""
    return f"{node[:-1]}-{suffix}>"


@dataclass(frozen=True, slots=True)
class Minter:
    """Makes the IRIs of a graph's nodes. They depend on what a node is, never on when it came."""

    base: str = DEFAULT_BASE

    def __post_init__(self) -> None:
        try:
            NamedNode(self.base + "hotel")
        except ValueError as error:
            raise StaygraphError(
                f"--base-iri {self.base!r} is no IRI ({error}); give one like {DEFAULT_BASE}"
            ) from None
        if not self.base.endswith(("/", "#", ":")):
            raise StaygraphError(f"--base-iri {self.base!r} must end in / or #")

    def node(self, name: str) -> str:
        return f"<{self.base}{name}>"

    def name(self, node: str) -> str:
        """The inverse of `node`. Other terms come back as they are."""
        return node[len(self.base) + 1 : -1] if node.startswith(f"<{self.base}") else node

    def record(self, key: RecordKey) -> str:
        return self.node(f"record-{digest(*key)}")

    def place(self, place_id: str) -> str:
        return self.node(f"place-{place_id}")
