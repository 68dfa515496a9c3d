import pytest

from ontology.checks import Violation, inconsistencies, shape_violations
from ontology.schema import Schema

A, B = "<http://example.org/a>", "<http://example.org/b>"
ONE_VALUE = ":p a owl:DatatypeProperty . :A rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 1 ] ."


@pytest.mark.parametrize(
    ("schema", "data"),
    [
        (":A owl:disjointWith :B . :C rdfs:subClassOf :B .", ":a a :A, :C . :b a :C ."),
        (":U owl:disjointUnionOf ( :A :B ) .", ":a a :A, :B . :b a :A ."),
        (":A rdfs:subClassOf owl:Nothing .", ":a a :A ."),
        (":A a owl:Class .", ":a a owl:Nothing ."),
        (
            "[] a owl:AllDisjointProperties ; owl:members ( :p :q :r ) .",
            ":a :p :c ; :r :c . :b :p :c ; :r :d .",
        ),
        (":p a owl:IrreflexiveProperty .", ":a :p :a, :b ."),
        (":p a owl:DatatypeProperty, owl:FunctionalProperty .", ":a :p 1, 2 . :b :p 1, 1.0 ."),
        (":p rdfs:range xsd:nonNegativeInteger .", ':a :p -1 . :b :p "4"^^xsd:decimal .'),
        (":p rdfs:range xsd:decimal .", ':a :p "four" . :b :p 4 .'),
        (ONE_VALUE, ":a a :A ; :p true, false . :b :p true, false ."),
        (
            ":A rdfs:subClassOf [ owl:onProperty :p ; owl:maxQualifiedCardinality 0 ; owl:onClass :B ] .",
            ":a a :A ; :p :c . :c a :B . :b a :A ; :p :d .",
        ),
    ],
)
def test_only_the_node_at_fault_is_named(reason, schema, data):
    graph = reason(schema, data)
    assert [violation.focus for violation in inconsistencies(graph.connection, graph.rules)] == [A]


def test_a_message_gives_the_axiom_and_the_values(reason):
    graph = reason("sg:isFree a owl:DatatypeProperty, owl:FunctionalProperty .", ":a sg:isFree true, false .")
    assert inconsistencies(graph.connection, graph.rules) == [
        Violation(A, "contradicts sg:isFree a owl:FunctionalProperty (sg:isFree false, sg:isFree true)")
    ]


SOUND = """:h a sg:Hotel ; rdfs:label "H" ; sg:fromRecord :r ; sg:stars "4"^^xsd:decimal ;
        sg:latitude 13.7 ; sg:longitude -100.5 ; geo:hasGeometry :point ;
        sg:isLocated :town ; sg:hasProximity :walk, :drive .
    :r dcterms:identifier "1" . :town rdfs:label "Town" .
    :walk sg:toPlace :town ; sg:minutes 5 ; sg:travelMode sg:Walking .
    :drive sg:toPlace :town ; sg:metres 0 ."""


def test_a_sound_graph_passes(reason):
    graph = reason(Schema.load().triples, SOUND)
    assert shape_violations(graph.connection) == []
    assert inconsistencies(graph.connection, graph.rules) == []


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (":h sg:isNear NODE .", "needs a label"),
        ('NODE a sg:Hostel ; rdfs:label "X" .', "needs a record"),
        (":h sg:fromRecord NODE .", "one identifier"),
        ("NODE sg:stars 7.5 .", "from 0 to 7 (found 7.5)"),
        ("NODE sg:stars 3, 4 .", "from 0 to 7"),
        ('NODE sg:price "cheap" .', 'a price must be a number, 0 or more (found "cheap")'),
        ("NODE sg:latitude 91 ; sg:longitude 0 ; geo:hasGeometry :point .", "latitude from -90 to 90"),
        ("NODE sg:latitude 9 ; geo:hasGeometry :point .", "one longitude"),
        (":h sg:hasProximity NODE . NODE sg:metres 5 .", "one place"),
        ("NODE sg:toPlace :town .", "metres or minutes"),
        ("NODE sg:toPlace :town ; sg:metres -5 .", "0 or more (found -5)"),
    ],
)
def test_every_node_with_a_fault_is_named(reason, fault, message):
    graph = reason(Schema.load().triples, SOUND + fault.replace("NODE", A) + fault.replace("NODE", B))
    found = shape_violations(graph.connection)
    assert [violation.focus for violation in found] == [A, B]
    assert message in found[0].message
