"""The whole answer to a query."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import IO, TYPE_CHECKING, Any, overload

from pyoxigraph import (
    Literal,
    NamedNode,
    QueryResultsFormat,
    RdfFormat,
    Triple,
    parse_query_results,
    serialize,
)

from ontology.errors import MissingExtraError
from queries import tables
from queries.errors import QueryError
from queries.terms import Cell, Value, value_of

if TYPE_CHECKING:
    import pandas

Row = dict[str, Value]

_TRIPLE_COLUMNS = ("subject", "predicate", "object")
_SOLUTION_FORMATS = {"tsv": QueryResultsFormat.TSV, "xml": QueryResultsFormat.XML}
_GRAPH_FORMATS = {
    "turtle": RdfFormat.TURTLE,
    "ntriples": RdfFormat.N_TRIPLES,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}


class Result:
    """Rows as dicts of Python values. It holds nothing of the store, so any thread or process may use it.

    An ASK has one row, with the column `answer`. A CONSTRUCT or DESCRIBE has a row for each triple.
    """

    def __init__(self, answer: bytes | tuple[Triple, ...], prefixes: Mapping[str, str]) -> None:
        """`answer` is triples, or SPARQL's JSON results, which are parsed only on demand."""
        self._answer = answer
        self._prefixes = dict(prefixes)

    @property
    def is_graph(self) -> bool:
        return isinstance(self._answer, tuple)

    @property
    def triples(self) -> tuple[Triple, ...]:
        if not isinstance(self._answer, tuple):
            raise QueryError(
                "only CONSTRUCT and DESCRIBE give triples; iterate over this result for its rows"
            )
        return self._answer

    @property
    def columns(self) -> tuple[str, ...]:
        return ("answer",) if self._is_boolean else tuple(self._document["head"]["vars"])

    def __len__(self) -> int:
        return len(self._cells)

    def __bool__(self) -> bool:
        """The answer to an ASK; otherwise whether there are rows."""
        return bool(self._document["boolean"] if self._is_boolean else self._cells)

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, self._cells)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return list(map(self._row, self._cells[index]))
        return self._row(self._cells[index])

    def __repr__(self) -> str:
        return f"<Result: {bool(self) if self._is_boolean else f'{len(self)} rows of {list(self.columns)}'}>"

    def __str__(self) -> str:
        if self._is_boolean:
            return str(bool(self)).lower()
        return tables.table(self.columns, self._cells, self._prefixes).rstrip("\n")

    def to_pandas(self) -> "pandas.DataFrame":
        """The dtypes are nullable, so that an unbound value does not turn integers into floats."""
        try:
            import pandas
        except ImportError:
            raise MissingExtraError("to_pandas", "pandas") from None
        columns = {name: [value_of(row[at]) for row in self._cells] for at, name in enumerate(self.columns)}
        return pandas.DataFrame({name: pandas.Series(v, dtype=_dtype(v)) for name, v in columns.items()})

    def write(self, stream: IO[bytes], format: str = "table") -> None:
        """Writes table, csv, tsv, json or xml; for a graph also turtle, ntriples, rdfxml or jsonld."""
        if format == "table":
            stream.write(f"{self}\n".encode())
        elif format == "csv":
            stream.write(tables.spreadsheet(self.columns, self._cells).encode())
        elif format == "json":
            stream.write(self._json + b"\n")
        elif format in _SOLUTION_FORMATS:
            results = parse_query_results(self._json, QueryResultsFormat.JSON)
            written = results.serialize(format=_SOLUTION_FORMATS[format]) or b""
            stream.write(written if written.endswith(b"\n") else written + b"\n")
        elif format in _GRAPH_FORMATS and self.is_graph:
            serialize(self.triples, stream, _GRAPH_FORMATS[format], prefixes=self._prefixes)
        else:
            known = ["table", "csv", "json", *_SOLUTION_FORMATS, *(_GRAPH_FORMATS if self.is_graph else ())]
            raise QueryError(f"this result cannot be written as {format!r}; choose from {', '.join(known)}")

    def _row(self, cells: list[Cell]) -> Row:
        return dict(zip(self.columns, map(value_of, cells), strict=True))

    @property
    def _is_boolean(self) -> bool:
        return "boolean" in self._document

    @property
    def _json(self) -> bytes:
        return self._answer if isinstance(self._answer, bytes) else json.dumps(self._document).encode()

    @cached_property
    def _document(self) -> dict[str, Any]:
        if isinstance(self._answer, bytes):
            return dict(json.loads(self._answer))
        return {"head": {"vars": _TRIPLE_COLUMNS}, "results": {"bindings": list(map(_binding, self._answer))}}

    @cached_property
    def _cells(self) -> list[list[Cell]]:
        if self._is_boolean:
            return [[_cell(Literal(self._document["boolean"]))]]
        columns = self.columns
        return [[binding.get(name) for name in columns] for binding in self._document["results"]["bindings"]]


def _binding(triple: Triple) -> dict[str, Cell]:
    return dict(zip(_TRIPLE_COLUMNS, map(_cell, triple), strict=True))


def _cell(term: Any) -> Cell:
    if isinstance(term, Triple):
        return {"type": "triple", "value": _binding(term)}
    if isinstance(term, Literal):
        tag = {"xml:lang": term.language} if term.language else {"datatype": term.datatype.value}
        return {"type": "literal", "value": term.value, **tag}
    return {"type": "uri" if isinstance(term, NamedNode) else "bnode", "value": term.value}


def _dtype(values: list[Value]) -> str:
    kinds = {type(value) for value in values if value is not None}
    for fitting, dtype in (
        ({str}, "string"),
        ({bool}, "boolean"),
        ({int}, "Int64"),
        ({int, float}, "Float64"),
    ):
        if kinds <= fitting:
            return dtype
    return "object"
