import csv
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store, parse, parse_query_results

import queries
from ontology.errors import MissingExtraError
from ontology.schema import PREFIXES, SG

MIXED = """SELECT ?iri ?text ?whole ?real ?flag {
    VALUES (?iri ?text ?whole ?real ?flag) { (sg:Bar "호텔"@ko 1 -2.5 true) (sg:Spa "a" UNDEF 1e1 UNDEF) }
}"""
ROWS = [
    {"iri": SG + "Bar", "text": "호텔", "whole": 1, "real": -2.5, "flag": True},
    {"iri": SG + "Spa", "text": "a", "whole": None, "real": 10.0, "flag": None},
]


def run(query, **parameters):
    return queries.run(Store(), query, PREFIXES, parameters)


def written(result, format):
    stream = BytesIO()
    result.write(stream, format)
    return stream.getvalue().decode()


def test_rows():
    result = run(MIXED)
    assert list(result) == list(result) == result[:] == ROWS
    assert (len(result), result[-1], result.columns) == (2, ROWS[1], tuple(ROWS[0]))
    assert [type(value) for value in result[0].values()] == [str, str, int, float, bool]


def test_a_literal_that_does_not_fit_its_type_stays_text():
    assert run('SELECT ("x"^^xsd:integer AS ?n) {}')[0] == {"n": "x"}


def test_other_threads_and_processes_can_read_it():
    result = run(MIXED)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(list, result).result() == ROWS
    assert list(pickle.loads(pickle.dumps(result))) == ROWS


def test_ask():
    yes, no = run("ASK {}"), run("ASK { ?s ?p ?o }")
    assert (bool(yes), bool(no), list(no)) == (True, False, [{"answer": False}])
    assert [written(no, each) for each in ("table", "tsv", "csv")] == [
        "false\n",
        "false\n",
        "answer\r\nfalse\r\n",
    ]
    assert json.loads(written(yes, "json"))["boolean"] is True


def test_construct():
    result = run('CONSTRUCT { sg:Bar sg:stars 2 ; rdfs:label "bar"@en } { VALUES ?twice { 1 2 } }')
    assert [row["object"] for row in result] == ["bar", 2]
    assert "sg:Bar " in written(result, "turtle")
    assert {quad.triple for quad in parse(written(result, "turtle"), RdfFormat.TURTLE)} == set(result.triples)
    assert written(result, "tsv").splitlines()[2] == f"<{SG}Bar>\t<{SG}stars>\t2"


def test_rows_are_not_a_graph():
    with pytest.raises(queries.QueryError, match="choose from table, csv"):
        written(run(MIXED), "turtle")
    with pytest.raises(queries.QueryError, match="only CONSTRUCT"):
        _ = run(MIXED).triples


def test_table():
    assert written(run(MIXED), "table").splitlines() == [
        "iri     text  whole  real  flag",
        "------  ----  -----  ----  ----",
        "sg:Bar  호텔      1  -2.5  true",
        "sg:Spa  a              10",
        "(2 rows)",
    ]


def test_a_table_cuts_nothing_and_cannot_steer_the_terminal():
    table = written(
        run("SELECT ($text AS ?t) {}", text="\x1b[2J\r\n\x9b\u202e" + "long " * 99 + "end"), "table"
    )
    assert table.splitlines()[2] == " [2J    " + "long " * 99 + "end"


@pytest.mark.parametrize("format", ["json", "tsv", "xml"])
def test_standard_formats_keep_the_terms(format):
    read = parse_query_results(written(run(MIXED), format), QueryResultsFormat.from_extension(format))
    assert list(map(tuple, read)) == list(map(tuple, Store().query(MIXED, prefixes=PREFIXES)))


def test_csv_disarms_formulas_but_not_numbers():
    values = r'"=1+1" "@a" "-1" " +a" "\t=a" "-x"^^xsd:integer -1 -2.5 "a,\"b\"\n=c"'
    text = written(run(f"SELECT ?v {{ VALUES ?v {{ {values} }} }}"), "csv")
    cells = [cell for (cell,) in csv.reader(StringIO(text, newline=""))]
    assert cells == ["v", "'=1+1", "'@a", "'-1", "' +a", "'\t=a", "'-x", "-1", "-2.5", 'a,"b"\n=c']


def test_pandas():
    pytest.importorskip("pandas")
    frame = run(MIXED).to_pandas()
    assert list(map(str, frame.dtypes)) == ["string", "string", "Int64", "Float64", "boolean"]
    assert frame["whole"].isna().tolist() == [False, True]
    assert list(run("SELECT ?s { ?s ?p ?o }").to_pandas().columns) == ["s"]


def test_pandas_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(MissingExtraError, match="pandas"):
        run(MIXED).to_pandas()
