"""Rows of the triples and evidence tables as N-Quads text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kg.facts.terms import EVIDENCE_GRAPH, term

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_ROWS_AT_A_TIME = 5_000
TRIPLE_LINE = "concat(s, ' ', p, ' ', o, ' .', chr(10))"
"""SQL for one row of `triples`."""


def evidence_lines(in_named_graph: bool) -> str:
    """SQL for one row of `evidence`. A null value leaves its line out."""

    def typed(column: str, datatype: str) -> str:
        return f"""'"' || {column} || '"^^{term(datatype)}'"""

    values = {
        "rdf:subject": "s",
        "rdf:predicate": "p",
        "rdf:object": "o",
        "prov:wasDerivedFrom": "record",
        "sg:field": """'"' || field || '"'""",
        "sg:item": typed("item", "xsd:integer"),
        "sg:quote": "quote",
        "sg:start": typed("start", "xsd:integer"),
        "sg:end": typed("stop", "xsd:integer"),
        "sg:mention": "mention",
        "sg:confidence": typed("confidence", "xsd:decimal"),
        "sg:status": f"'{term('sg:')[:-1]}' || status || '>'",
    }
    end = f" {EVIDENCE_GRAPH} ." if in_named_graph else " ."
    lines = (f"node || ' {term(name)} ' || {value} || '{end}' || chr(10)" for name, value in values.items())
    return f"concat({', '.join(lines)})"


def chunks(db: "DuckDBPyConnection", query: str) -> Iterator[bytes]:
    """The text of a query of one column, a few thousand rows at a time."""
    result = db.execute(query)
    while rows := result.fetchmany(_ROWS_AT_A_TIME):
        yield "".join([text for (text,) in rows]).encode()
