"""The ontology as a tree."""

from collections import defaultdict

from kg.facts.terms import TYPE
from kg.server.views.nodes import Counted, once_per_build
from kg.snapshot import Snapshot
from ontology.schema import PREFIXES, SG, is_english

_ROOTS = ("Accommodation", "Facility", "Place", "Room", "Proximity", "TravelMode", "Record", "Status")
_SKOS = PREFIXES["skos"]


class OntologyClass(Counted):
    """`count` is of its instances, with those of its subclasses. A class of two parents is under both."""

    definition: str | None
    synonyms: list[str]
    is_defined: bool
    """Whether the reasoner works out its members."""
    children: list["OntologyClass"]


@once_per_build
def class_tree(snapshot: Snapshot) -> list[OntologyClass]:
    schema = snapshot.schema
    with snapshot.generation.tables() as db:
        query = "SELECT o[2:-2], count(*) FROM triples WHERE p = ? GROUP BY o"
        counts = dict(db.execute(query, [TYPE]).fetchall())

    def strictly_above(cls: str) -> set[str]:  # equivalent classes are siblings, so the tree has no cycle
        return {each for each in schema.ancestors(cls) if cls not in schema.ancestors(each)}

    children = defaultdict(list)
    for cls in {cls for root in _ROOTS for cls in schema.descendants(SG + root)}:
        above = strictly_above(cls)
        for parent in above.difference(*map(strictly_above, above)):
            children[parent].append(cls)

    def english(cls: str, predicate: str) -> list[str]:
        return [text.value for text in schema.texts(cls, _SKOS + predicate) if is_english(text)]

    def branch(cls: str) -> OntologyClass:
        return OntologyClass(
            iri=cls,
            label=schema.label(cls),
            count=counts.get(cls, 0),
            definition=next(iter(english(cls, "definition")), None),
            synonyms=english(cls, "altLabel"),
            is_defined=cls in schema.defined_classes,
            children=sorted(map(branch, children[cls]), key=lambda child: (child.label, child.iri)),
        )

    return [branch(SG + root) for root in _ROOTS]
