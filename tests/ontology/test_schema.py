from collections import defaultdict

import pytest
from pyoxigraph import BlankNode, NamedNode

from extraction.mentions import CONCEPTS, OTHER
from ontology.errors import StaygraphError
from ontology.schema import LABEL, PREFIXES, SG, Schema, is_english
from ontology.words import key

SKOS = PREFIXES["skos"]
SCHEMA = Schema.load()
CONCEPT_CLASSES = {SG + name for name in CONCEPTS if name != OTHER}
FACILITIES = SCHEMA.descendants(SG + "Facility")


def test_every_term_that_is_used_has_an_english_label_and_a_definition():
    nodes = {node for triple in SCHEMA.triples for node in triple if isinstance(node, NamedNode)}
    for term in (node.value for node in nodes if node.value.startswith(SG)):
        assert sum(map(is_english, SCHEMA.texts(term, LABEL))) == 1, term
        assert len(SCHEMA.texts(term, SKOS + "definition")) == 1, term


def test_concepts_are_facilities_with_labels_in_six_languages():
    assert CONCEPT_CLASSES <= FACILITIES
    for concept in CONCEPT_CLASSES:
        languages = {text.language for text in SCHEMA.texts(concept, LABEL)}
        assert languages == {"en", "es", "pt", "fr", "ta", "ko"}, concept


def test_no_class_is_under_two_concepts_and_so_no_concept_under_another():
    assert len(FACILITIES) > 240
    assert [cls for cls in FACILITIES if len(SCHEMA.ancestors(cls) & CONCEPT_CLASSES) > 1] == []


def test_the_facility_hierarchy_is_shallow():
    assert max(len(SCHEMA.ancestors(cls)) for cls in FACILITIES) <= 5


@pytest.mark.parametrize("root", ["Facility", "Place", "Accommodation", "Room"])
def test_no_name_belongs_to_two_classes(root):
    owners = defaultdict(set)
    for cls in SCHEMA.descendants(SG + root):
        owners[key(cls.removeprefix(SG))].add(cls)
        for predicate in (LABEL, SKOS + "altLabel", SKOS + "hiddenLabel", SG + "nameStartsWith"):
            for text in SCHEMA.texts(cls, predicate):
                owners[key(text.value)].add(cls)
    assert {name: classes for name, classes in owners.items() if len(classes) > 1} == {}


def test_other_ontologies_are_linked_by_annotation_only():
    foreign = tuple(PREFIXES[prefix] for prefix in ("schema", "acco", "hont"))
    links = [t for t in SCHEMA.triples if any(node.value.startswith(foreign) for node in t)]
    assert {t.predicate.value for t in links} == {
        SKOS + "exactMatch",
        SKOS + "closeMatch",
        SKOS + "broadMatch",
    }
    assert all(any(t.object.value.startswith(namespace) for t in links) for namespace in foreign)


def test_every_load_gives_the_same_triples():
    assert any(isinstance(triple.subject, BlankNode) for triple in SCHEMA.triples)
    assert Schema.load().triples == SCHEMA.triples


def test_hierarchy():
    assert SCHEMA.ancestors(SG + "Hostel") == {SG + "Hostel", SG + "Accommodation"}
    assert SG + "RooftopPool" in SCHEMA.descendants(SG + "SwimmingPool")
    assert SCHEMA.ancestors("urn:unknown") == SCHEMA.descendants("urn:unknown") == {"urn:unknown"}
    assert len(SCHEMA.defined_classes) == 6


def test_extensions_may_hold_cycles_and_equivalences_and_keep_their_blank_nodes_apart():
    first = "<urn:a> rdfs:subClassOf <urn:b>, _:x . <urn:b> rdfs:subClassOf <urn:a>, sg:Bar ."
    second = "\ufeff<urn:c> owl:equivalentClass sg:Sauna ; rdfs:subClassOf _:x ."
    schema = Schema.load([first, second])
    assert {"urn:b", SG + "Facility"} <= schema.ancestors("urn:a")
    assert "urn:c" in schema.ancestors(SG + "Hammam")
    added = set(schema.triples) - set(SCHEMA.triples)
    assert len({t.object for t in added if isinstance(t.object, BlankNode)}) == 2


def test_a_syntax_error_names_its_line():
    with pytest.raises(StaygraphError, match=r"^ontology extension 2, line 3: [^\n]+$"):
        Schema.load(["", "<urn:a> a owl:Class .\n\n<urn:b> a nowhere:Class ."])
