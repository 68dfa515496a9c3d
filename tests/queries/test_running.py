import socket
import subprocess
import sys

import pytest
from pyoxigraph import Store

import queries
from ontology.schema import PREFIXES
from queries import QueryError
from queries.guards import MAX_CHARACTERS, MAX_DEPTH


def run(query, prefixes=PREFIXES):
    return queries.run(Store(), query, prefixes, {})


def test_files(tmp_path):
    path = tmp_path / "my question.rq"
    path.write_text("\ufeff# One?\r\n# $n (count, default 1): any\r\nSELECT ($n AS ?n) {}", encoding="utf-8")
    assert list(run(path)) == list(run(str(path))) == [{"n": 1}]
    path.write_bytes(b"\xff\xfe")
    with pytest.raises(QueryError, match="not UTF-8"):
        run(path)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("hotels-naer", "did you mean 'hotels-near'"),
        ("missing.rq", "missing.rq: No such file"),
        ("", "line 1, column 1"),
        ("SELECT * {\n?s ?p ?o", "line 2, column 9: a bracket"),
        ("SELECT * {\n?s ?p ?o }\nLIMT 3", "line 3, .*LIMT"),
        ("SELECT * {\n?s foaf:name ?o }", "line 2, column 4: the prefix foaf: is unknown"),
        ("SELECT ?o { ?s ?p ?o } GROUP BY ?s", "GROUP BY"),
        ("SELECT * { ?service a sg:RoomService FILTER }", "bad SPARQL"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "cannot be run"),
        ('ASK { ?s ?p "\ud800" }', "not valid Unicode"),
        ("INSERT DATA { <urn:a> <urn:b> <urn:c> }", "INSERT is an update"),
        ("# tidy up\nPREFIX x: <urn:x#> drop all", "DROP is an update"),
        ("ASK { FILTER " + "(" * MAX_DEPTH + "1" + ")" * MAX_DEPTH + "}", "the limit is 64"),
        ("ASK {}" + " " * MAX_CHARACTERS, "the limit is 100,000"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_errors_are_one_line(query, message):
    with pytest.raises(QueryError, match=message) as raised:
        run(query)
    assert "\n" not in str(raised.value)


def test_brackets_in_text_are_not_nesting():
    assert run(f'ASK {{ FILTER ("{"(" * 500}" != "") }} # {"{" * 500}')


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { sErViCeSILENT<URL>{ ?s ?p ?o } }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX trueSERAAAA: <urn:x> ASK { ?s ?p trueSERVICE:x { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_nothing_is_fetched(query):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(QueryError):
            run(query.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/"))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_service_is_named_as_the_cause():
    with pytest.raises(QueryError, match="SERVICE is refused"):
        run("ASK { SERVICE <urn:x> {} }")


def test_the_word_service_is_allowed():
    query = 'SELECT (sg:RoomService AS ?service) ("SERVICE" AS ?Service) (service:a AS ?b) {} # service'
    [row] = run(query, {**PREFIXES, "service": "urn:service:"})
    assert row == {"service": PREFIXES["sg"] + "RoomService", "Service": "SERVICE", "b": "urn:service:a"}


def test_long_chains_do_not_overflow_the_stack():
    """In a process of its own, since failing means a crash. The second query's brackets look like an IRI."""
    script = """
import pyoxigraph, queries
for query in ("ASK { FILTER (" + "!" * 30_000 + "true) }", "ASK { FILTER (1<" + "(" * 30_000 + "1>0) }"):
    try:
        queries.run(pyoxigraph.Store(), query, {}, {})
    except queries.QueryError:
        pass
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
