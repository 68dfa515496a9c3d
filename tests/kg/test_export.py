import os
import re
from itertools import groupby

import pyoxigraph
import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib.compare import isomorphic

import kg

AWKWARD_NAME = 'L\'Hôtel "Étoile" 100% B&B \\ Spa'
AWKWARD_TEXT = "🏨 酒店 İstanbul\r\n<p>It has a <b>sauna</b>\x0b\x01 ]]> &amp; \t\ra bar.</p>"


def oxigraph_triples(path):
    return {str(quad.triple) for quad in pyoxigraph.parse(path=path) if "_:" not in str(quad)}


def rdflib_triples(path):
    dataset = rdflib.Dataset()
    dataset.parse(path)
    merged = rdflib.Graph()
    for *triple, _ in dataset.quads():
        merged.add(tuple(triple))
    return merged


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    graph = kg.Graph(folder / "graph")
    graph.add(
        {
            "id": "a <b>",
            "name": AWKWARD_NAME,
            "description": AWKWARD_TEXT,
            "latitude": -0.5,
            "longitude": 1e-5,
        },
        {
            "name": "호텔",
            "stars": 4,
            "price": 1e9,
            "facility": ["天文台 {x}"],
            "nearby": ["St. Mary's (1 km)"],
        },
    )
    graph.export(folder / "reference.nt", evidence=True)
    return graph, folder / "reference.nt"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("extension", ["ttl", "trig", "nq", "rdf", "jsonld"])
def test_two_parsers_read_every_format_back_to_the_same_triples(awkward, tmp_path, extension):
    graph, reference = awkward
    path = tmp_path / f"dump.{extension}"
    graph.export(path, evidence=True)
    assert oxigraph_triples(path) == oxigraph_triples(reference)
    read = rdflib_triples(path)
    assert (None, rdflib.RDFS.label, rdflib.Literal(AWKWARD_NAME)) in read
    assert isomorphic(read, rdflib_triples(reference))


def test_the_dump_is_what_the_store_holds(awkward):
    graph, reference = awkward
    stored = {str(quad.triple) for quad in graph.snapshot().store if "_:" not in str(quad)}
    assert stored == oxigraph_triples(reference)


def test_turtle_is_prefixed_and_grouped_by_subject(sample, dump):
    turtle = dump(sample, evidence=False).decode()
    subjects = [
        subject
        for subject, _ in groupby(q.subject for q in pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE))
    ]
    assert len(subjects) == len(set(subjects))
    assert re.search(
        r'^:hotel-\w+ a sg:Accommodation .*;\n\trdfs:label "Paper Lantern Hostel"', turtle, re.MULTILINE
    )


def test_asserted_only_leaves_out_inferences(sample):
    contains = rdflib.URIRef("https://w3id.org/staygraph/ontology#contains")
    assert (None, contains, None) in sample.to_rdflib()
    assert (None, contains, None) not in sample.to_rdflib(asserted_only=True)


def test_the_bytes_do_not_depend_on_the_process(staygraph, sample, sample_file, dump, tmp_path):
    staygraph("build", sample_file, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    staygraph("export", "--evidence", "-o", "dump.ttl", check=True)
    assert (tmp_path / "dump.ttl").read_bytes() == dump(sample)


def test_a_base_iri_is_kept(graph, column):
    graph.add({"name": "Sol"}, base_iri="https://example.org/it's/")
    graph.add({"name": "Luna", "city": "Lisbon"})
    nodes = column(graph, "{ ?x a sg:Accommodation } UNION { GRAPH sg:evidence { ?x sg:field 'city' } }")
    assert len(nodes) == 3
    assert all(node.startswith("https://example.org/it's/") for node in nodes)


def test_an_unknown_extension_or_folder_is_an_error(sample, tmp_path):
    with pytest.raises(kg.StaygraphError, match=r"\.ttl"):
        sample.export(tmp_path / "dump.docx")
    with pytest.raises(kg.StaygraphError, match="cannot write"):
        sample.export(tmp_path / "missing/dump.ttl")


@settings(max_examples=8, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.text(st.characters(), min_size=1, max_size=30), min_size=12, max_size=12))
def test_any_text_gives_a_valid_dump(graph, tmp_path, texts):
    fields = ("description", "address", "city", "title", "url", "type", "currency", "facility", "nearby")
    records = [
        {"id": n, "name": f"Sol {text}", "price": 1} | dict.fromkeys(fields, f"x{text}")
        for n, text in enumerate(texts)
    ]
    graph.add(records, replace=True)
    for name in ("dump.ttl", "dump.rdf"):
        graph.export(tmp_path / name, evidence=True)
    assert oxigraph_triples(tmp_path / "dump.ttl") == oxigraph_triples(tmp_path / "dump.rdf")
