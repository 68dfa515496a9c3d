"""Runs the W3C's SPARQL 1.1 protocol and result-format tests against `staygraph serve`.

    python benchmarks/w3c.py FOLDER

FOLDER has the folders protocol, json-res and csv-tsv-res of w3c/rdf-tests. Their data is put into the store
of a temporary graph, as named graphs. Tests of updates that must succeed do not apply, and are left out.
"""

import argparse
import csv
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPConnection
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import url2pathname

import pyoxigraph as ox
import rdflib
from rdflib import RDF, RDFS, Namespace
from servers import staygraph_server

import kg

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
UT = Namespace("http://www.w3.org/2009/sparql/tests/test-update#")
HT = Namespace("http://www.w3.org/2011/http#")
CNT = Namespace("http://www.w3.org/2011/content#")
FORMATS = {".srj": "application/sparql-results+json", ".csv": "text/csv", ".tsv": "text/tab-separated-values"}
NUMBER = re.compile(r"-?\d+(\.\d+)?(e\d+)?", re.IGNORECASE)


def path_of(uri: object) -> Path:
    return Path(url2pathname(str(uri).removeprefix("file://")))


def make_graph(path: Path, manifests: Any) -> None:
    with kg.Graph(path) as graph:
        graph.add({"name": "Hotel Sol"}, source="tests")
        store = ox.Store(graph.snapshot().generation.store)
    named = {(data, data) for data in manifests.objects(None, QT.data)} | {
        (data, manifests.value(node, RDFS.label)) for node, data in manifests.subject_objects(UT.graph)
    }
    for data, name in named:
        store.load(path=path_of(data), to_graph=ox.NamedNode(str(name)))
    store.flush()


def send(
    port: int, method: str, url: str, body: bytes | None, headers: dict[str, str]
) -> tuple[int, str, bytes]:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, url, body, headers)
    with connection.getresponse() as response:
        return response.status, response.headers["Content-Type"], response.read()


def passes_protocol_test(port: int, manifests: Any, test: Any) -> bool:
    [request] = manifests.items(manifests.value(test, MF.action / HT.requests))
    value = partial(manifests.value, request)
    headers = {
        str(manifests.value(header, HT.fieldName)): str(manifests.value(header, HT.fieldValue))
        for header in manifests.items(value(HT.headers))
    }
    text = value(HT.body / CNT.chars)
    body = text and str(text).encode(value(HT.body / CNT.characterEncoding))
    status, media_type, answer = send(
        port, str(value(HT.methodName)), str(value(HT.absolutePath)), body, headers
    )
    statuses = manifests.objects(request, HT.resp / MF.expectedStatus)
    if not any(each.endswith(f"{status // 100}xx") for each in statuses):
        return False
    expected, truth = value(HT.resp / MF.expectedFormat), value(HT.resp / MF.expectedBoolean)
    if expected is None:
        return True
    if str(expected) == "RDF":
        syntax = ox.RdfFormat.from_media_type(media_type)
        return syntax is not None and all(ox.parse(answer, syntax))
    results = ox.parse_query_results(answer, ox.QueryResultsFormat.from_media_type(media_type))
    is_right_kind = isinstance(results, ox.QueryBoolean) == (str(expected) == "boolean")
    return is_right_kind and (truth is None or bool(results) == truth.toPython())


def passes_format_test(port: int, manifests: Any, test: Any, by_value: bool) -> bool:
    expected = path_of(manifests.value(test, MF.result))
    query = path_of(manifests.value(test, MF.action / QT.query)).read_text()
    fields = urlencode({"query": query, "default-graph-uri": manifests.value(test, MF.action / QT.data)})
    wanted = FORMATS[expected.suffix]
    status, media_type, answer = send(port, "GET", f"/sparql?{fields}", None, {"Accept": wanted})
    read = partial(rows_of, media_type=wanted, by_value=by_value)
    return status == 200 and media_type.startswith(wanted) and read(answer) == read(expected.read_bytes())


def rows_of(document: bytes, media_type: str, by_value: bool) -> object:
    """By variable, since SELECT * sets no order of columns. Blank nodes are numbered as they come."""
    blanks: dict[str, int] = {}

    def cell(text: str, lexical: str, is_typed: bool) -> object:
        if text.startswith("_:"):
            return "blank", blanks.setdefault(text, len(blanks))
        return float(lexical) if by_value and is_typed and NUMBER.fullmatch(lexical) else text

    if media_type == "text/csv":
        records = csv.DictReader(StringIO(document.decode()))
        return [{name: cell(row[name], row[name], True) for name in sorted(row)} for row in records]
    results: Any = ox.parse_query_results(document, ox.QueryResultsFormat.from_media_type(media_type))
    if isinstance(results, ox.QueryBoolean):
        return bool(results)
    names = sorted(results.variables, key=str)
    rows = ([row[name] for name in names] for row in results)
    return names, [[t and cell(str(t), t.value, "^^" in str(t)) for t in row] for row in rows]


def tests_of(port: int, manifests: Any) -> Iterator[tuple[str, str, Callable[[], bool]]]:
    """Each with its group and name."""
    for entries in manifests.objects(None, MF.entries):
        for test in manifests.items(entries):
            name = test.fragment
            if (test, RDF.type, MF.ProtocolTest) not in manifests:
                for group, by_value in (
                    ("formats, numbers by value", True),
                    ("formats, to the letter", False),
                ):
                    yield group, name, partial(passes_format_test, port, manifests, test, by_value)
            elif not name.startswith("update_"):
                group = "protocol, bad updates" if "update" in name else "protocol, queries"
                yield group, name, partial(passes_protocol_test, port, manifests, test)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    manifests = rdflib.Graph()
    for name in ("protocol", "json-res", "csv-tsv-res"):
        manifests.parse(folder / name / "manifest.ttl")
    outcomes: dict[str, dict[str, bool]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        make_graph(graph := Path(scratch) / "tests.kg", manifests)
        with staygraph_server(graph) as port:
            for group, name, passes in tests_of(port, manifests):
                outcomes.setdefault(group, {})[name] = passes()
    for group, tests in outcomes.items():
        failed = [name for name, passed in tests.items() if not passed]
        print(f"{group}: {len(tests) - len(failed)} of {len(tests)}", *failed)


if __name__ == "__main__":
    main()
