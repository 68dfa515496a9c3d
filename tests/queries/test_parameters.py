import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode, RdfFormat, Store

import queries
from ontology.schema import PREFIXES, SG
from queries import ParameterError, QueryError

NAMES = {"": "urn:x:", **PREFIXES}
PLACES = """
:fr a sg:Place, sg:Country ; rdfs:label "France" .
:us a sg:Place, sg:Country ; rdfs:label "United States" ; skos:altLabel "USA" .
:paris a sg:Place, sg:City ; rdfs:label "Paris" ; sg:isLocated :fr ; sg:contains :h1 .
:texan a sg:Place, sg:City ; rdfs:label "Paris" ; sg:isLocated :us ; sg:contains :h2 .
:lodz a sg:Place, sg:City ; rdfs:label "Łódź" ; skos:altLabel "Lodsch" ; sg:contains :h3 .
:cafe a sg:Place ; rdfs:label "Łódź" ; sg:isLocated :paris .
:state a sg:Place, sg:Region ; rdfs:label "New York" .
:nyc a sg:Place, sg:City ; rdfs:label "New York City" ; skos:altLabel "New York" ; sg:isLocated :state .
:h1 a sg:Accommodation ; rdfs:label "Rest, Eat & Go" ; sg:isLocated :paris ; sg:alias :old .
:h2 a sg:Accommodation . :h3 a sg:Accommodation .
:Telescope a owl:Class ; rdfs:subClassOf sg:Facility ; skos:altLabel "spyglass"@en .
"""


def bound(kind, value, store=None):
    if store is None:
        store = Store()
        store.load("".join(f"@prefix {p}: <{iri}> ." for p, iri in NAMES.items()) + PLACES, RdfFormat.TURTLE)
    return queries.run(store, f"# $x ({kind}): any\nSELECT ($x AS ?x) {{}}", NAMES, {"x": value})[0]["x"]


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text(alphabet="\"'\\}{$x#\n\r>u0 2") | st.just("SERVICE <urn:x> {}"))
def test_any_text_stays_text(text):
    assert bound("text", text, Store()) == text


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("place", "Paris, France", "urn:x:paris"),
        ("place", " PARIS,usa ", "urn:x:texan"),
        ("place", "lodz", "urn:x:lodz"),
        ("place", "Lodsch", "urn:x:lodz"),
        ("place", "lodz, paris", "urn:x:cafe"),
        ("place", "New York", "urn:x:nyc"),
        ("place", ":state", "urn:x:state"),
        ("place", NamedNode("urn:x:texan"), "urn:x:texan"),
        ("hotel", "rest, eat and go, Paris", "urn:x:h1"),
        ("hotel", "urn:x:old", "urn:x:h1"),
        ("facility", "Spyglasses", "urn:x:Telescope"),
        ("number", "-2.5", -2.5),
        ("number", 1e-7, 1e-7),
        ("count", "3", 3),
        ("boolean", "No", False),
        ("iri", "sg:isNear", SG + "isNear"),
    ],
)
def test_values(kind, value, expected):
    assert bound(kind, value) == expected


@pytest.mark.parametrize(
    "name", ["SwimmingPool", "sg:SwimmingPool", "pool", "Swimming pools", "piscine", "수영장"]
)
def test_facility_names(graph, name):
    assert bound("facility", name, graph.snapshot().store) == SG + "SwimmingPool"


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        ("place", "paris", r"2 places .* 'Paris, France' \(:paris\); 'Paris, United States' \(:texan\)"),
        ("place", "Pariss", "did you mean 'Paris'"),
        ("place", "Paris, Peru", "the graph has 'Paris, France'"),
        ("place", ":h1", "has no place :h1"),
        ("place", ["a", "b"], "takes one value"),
        ("place", 3, "takes text"),
        ("place", None, "is missing; give -p x=VALUE"),
        ("facility", "free spyglass", "did you mean 'spyglass'"),
        ("facility", "sg:City", "no facility is called"),
        ("number", "2 km", "takes a number"),
        ("number", float("nan"), "takes a number"),
        ("number", "1e999999", "takes a number"),
        ("number", True, "takes a number"),
        ("count", -1, "whole number"),
        ("count", 1.5, "whole number"),
        ("boolean", "maybe", "true or false"),
        ("iri", "<a b>", "takes an IRI"),
        ("text", "\ud800", "takes text"),
        ("colour", "red", "unknown type"),
    ],
)
def test_bad_values(kind, value, message):
    with pytest.raises(ParameterError, match=message):
        bound(kind, value)


def test_unknown_parameter():
    with pytest.raises(ParameterError, match="no parameter 'meters'; did you mean 'metres'"):
        queries.run(Store(), "hotels-near", NAMES, {"meters": 5})


def test_malformed_declaration():
    with pytest.raises(QueryError, match="cannot read"):
        queries.run(Store(), "# $x (number, maybe): any\nASK {}", NAMES, {})


def test_undeclared_parameters_take_the_type_of_their_value():
    text = 'SELECT ($a AS ?a) ($b AS ?b) ($c AS ?c) ("$a" AS ?d) $e {} # $a'
    result = queries.run(Store(), text, NAMES, {"a": "1", "b": 1, "c": True})
    assert list(result) == [{"a": "1", "b": 1, "c": True, "d": "$a", "e": None}]


def test_a_line_is_written_once_for_each_value():
    text = "# $n (count list, optional): any\nSELECT ?n { VALUES ?n {\n $n # each\n} }"
    assert [row["n"] for row in queries.run(Store(), text, NAMES, {"n": "1,2,1"})] == [1, 2]
    assert not queries.run(Store(), text, NAMES, {})


def test_a_prepared_query_needs_no_parameters(graph):
    text = queries.prepare(graph.snapshot().store, "hotels-near", PREFIXES, {"place": "Louvre Museum"})
    assert list(graph.query(text)) == list(graph.query("hotels-near", place="Louvre Museum")) != []
