import csv
import json
import shutil
import subprocess

import pytest
import rdflib
from pyoxigraph import QueryResultsFormat, RdfFormat, parse, parse_query_results
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import SPARQLWrapper

NAMES = "SELECT ?name { ?hotel a sg:Accommodation ; rdfs:label ?name } ORDER BY ?name"
EXPECTED = ['=1+1 <b>"Café"</b>', "Hotel Sol", "Luna Hostel"]
LABELS = "CONSTRUCT WHERE { ?hotel a sg:Accommodation ; rdfs:label ?name }"
EVIDENCE = "https://w3id.org/staygraph/ontology#evidence"
DIRECT, FORM = "application/sparql-query", "application/x-www-form-urlencoded"


def names(response):
    return [row["name"]["value"] for row in response.json()["results"]["bindings"]]


def test_get_form_and_direct_post_agree(server):
    sparql = 'SELECT ?name { ?hotel rdfs:label ?name FILTER CONTAINS(?name, "1+1 <b>\\"Café") }'
    responses = [
        server.client.get("/sparql", params={"query": sparql}),
        server.query(sparql),
        server.client.post("/sparql/", content=sparql, headers={"Content-Type": f"{DIRECT}; charset=UTF-8"}),
    ]
    assert [names(response) for response in responses] == [EXPECTED[:1]] * 3


@pytest.mark.parametrize("format", [QueryResultsFormat.JSON, QueryResultsFormat.XML, QueryResultsFormat.TSV])
def test_solution_formats(server, format):
    response = server.query(NAMES, format.media_type)
    assert QueryResultsFormat.from_media_type(response.headers["content-type"]) == format
    assert [row["name"].value for row in parse_query_results(response.content, format)] == EXPECTED
    assert parse_query_results(server.query("ASK {}", format.media_type).content, format)


@pytest.mark.parametrize(
    "format", [RdfFormat.TURTLE, RdfFormat.N_TRIPLES, RdfFormat.RDF_XML, RdfFormat.JSON_LD]
)
def test_graph_formats(server, format):
    response = server.query(LABELS, format.media_type)
    assert response.headers["content-type"].startswith(format.media_type)
    assert {quad.object.value for quad in parse(response.content, format)} > set(EXPECTED)


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("text/csv;q=0.5, application/sparql-results+xml", "application/sparql-results+xml"),
        ("text/*", "text/csv"),
        ("*/*", "application/sparql-results+json"),
        ("image/png", "application/sparql-results+json"),
        ("nonsense;;", "application/sparql-results+json"),
    ],
)
def test_negotiation(server, accept, chosen):
    assert server.query(NAMES, accept).headers["content-type"].startswith(chosen)


def test_csv_keeps_numbers_and_disarms_formulas(server):
    sparql = 'SELECT ?v ?unbound { VALUES ?v { -3 -2.5 "=1+1" "@a" "-x" "a,b" <urn:x> } }'
    text = server.query(sparql, "text/csv").text
    assert text.startswith("v,unbound\r\n")
    cells = [row[0] for row in csv.reader(text.splitlines()[1:])]
    assert cells == ["-3", "-2.5", "'=1+1", "'@a", "'-x", "a,b", "urn:x"]


@pytest.mark.parametrize(
    ("sparql", "dataset", "answer"),
    [
        ("ASK { ?e sg:quote ?q }", {}, False),
        ("ASK { GRAPH ?g { ?e sg:quote ?q } }", {}, True),
        ("ASK FROM sg:evidence { ?e sg:quote ?q }", {}, True),
        ("ASK { ?e sg:quote ?q }", {"default-graph-uri": ["urn:none", EVIDENCE]}, True),
        ("ASK { GRAPH ?g { ?e sg:quote ?q } }", {"default-graph-uri": EVIDENCE}, False),
        ("ASK { GRAPH ?g { ?e sg:quote ?q } }", {"named-graph-uri": EVIDENCE}, True),
        ("ASK { ?s ?p ?o }", {"named-graph-uri": EVIDENCE}, False),
        ("ASK FROM sg:evidence { ?e sg:quote ?q }", {"default-graph-uri": "urn:none"}, False),
    ],
)
def test_datasets(server, sparql, dataset, answer):
    assert server.query(sparql, params=dataset).json()["boolean"] is answer


def test_relative_iris_are_the_graphs_own(server):
    response = server.query("CONSTRUCT { <s> <p> sg:RoomService } {}", "application/n-triples")
    assert response.text.startswith("<https://w3id.org/staygraph/id/s>")


@pytest.mark.parametrize(
    ("method", "url", "media_type", "body", "status", "words"),
    [
        ("PUT", "?query=ASK{}", None, None, 405, "Not Allowed"),
        ("GET", "?query=ASK{}&query=ASK{}", None, None, 400, "2 queries"),
        ("GET", "?format=json", None, None, 400, "0 queries"),
        ("GET", "?query=ASK{", None, None, 400, "line 1, column 5"),
        ("GET", "?query=ASK{?service", None, None, 400, "line 1, column 13"),
        ("GET", "?query=%FF", None, None, 400, "UTF-8"),
        ("GET", "?query=ASK{}&default-graph-uri=x", None, None, 400, "absolute"),
        ("GET", "?query=hotel-types", None, None, 400, "bad SPARQL"),
        ("GET", "?update=CLEAR ALL", None, None, 403, "read-only"),
        ("POST", "", FORM, "update=CLEAR ALL", 403, "read-only"),
        ("POST", "", "application/sparql-update", "CLEAR ALL", 403, "read-only"),
        ("POST", "", DIRECT, "DELETE WHERE { ?s ?p ?o }", 400, "update"),
        ("POST", "?query=ASK{}", DIRECT, "ASK {}", 400, "2 queries"),
        ("POST", "", None, "query=ASK{}", 415, "Content-Type"),
        ("POST", "", "text/plain", "ASK {}", 415, "Content-Type"),
        ("POST", "", f"{DIRECT}; charset=UTF-16", "ASK {}".encode("utf-16"), 415, "UTF-8"),
    ],
)
def test_bad_requests(server, method, url, media_type, body, status, words):
    headers = {"Content-Type": media_type} if media_type else {}
    response = server.client.request(method, f"/sparql{url}", content=body, headers=headers)
    assert response.status_code == status
    assert words in response.json()["error"]


def test_service_description(server):
    description = rdflib.Graph().parse(server.endpoint)
    sd = rdflib.Namespace("http://www.w3.org/ns/sparql-service-description#")
    assert list(description.objects(None, sd.endpoint)) == [rdflib.URIRef(server.endpoint)]
    assert list(description.objects(None, sd.supportedLanguage)) == [sd.SPARQL11Query]


def test_sparqlwrapper_with_its_defaults(server):
    client = SPARQLWrapper(server.endpoint)
    client.setQuery(NAMES)
    literals = client.queryAndConvert().getElementsByTagName("literal")
    assert [literal.firstChild.data for literal in literals] == EXPECTED
    client.setQuery(LABELS)
    assert sorted(map(str, client.queryAndConvert().objects(None, rdflib.RDFS.label))) == EXPECTED


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflib_store(server, method):
    graph = rdflib.Graph(SPARQLStore(server.endpoint, method=method), rdflib.graph.DATASET_DEFAULT_GRAPH_ID)
    assert [str(name) for (name,) in graph.query(NAMES)] == EXPECTED
    assert len(list(graph.subjects(rdflib.RDFS.label, rdflib.Literal("Hotel Sol")))) == 1


def test_rdflib_store_without_a_graph_name(server):
    assert [str(name) for (name,) in rdflib.Graph(SPARQLStore(server.endpoint)).query(NAMES)] == EXPECTED


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl(server):
    command = ["curl", "--silent", "--noproxy", "*", server.endpoint, "--data-urlencode", f"query={NAMES}"]
    rows = json.loads(subprocess.check_output(command))["results"]["bindings"]
    assert [row["name"]["value"] for row in rows] == EXPECTED
