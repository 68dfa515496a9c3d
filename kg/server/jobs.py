"""The queries that workers run, and their answers as bytes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from io import BytesIO
from typing import Any, NamedTuple, Protocol

import mimeparse
from pyoxigraph import NamedNode, QueryResultsFormat, QueryTriples, RdfFormat

from kg.server.errors import RefusalError
from kg.server.limits import MIB, Limits
from kg.snapshot import Snapshot
from queries import QueryError, Result, named_query, prepare
from queries.guards import check_shape, refuse_service, syntax_error

SOLUTION_FORMATS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
GRAPH_FORMATS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/json": RdfFormat.JSON_LD,
    "application/xml": RdfFormat.RDF_XML,
}


class Reply(NamedTuple):
    status: int
    media_type: str
    body: bytes
    """The result, or else the message."""


class Job(Protocol):
    def run(self, snapshot: Snapshot, limits: Limits) -> Reply: ...


@dataclass(frozen=True, slots=True)
class SparqlJob:
    sparql: str
    accept: str
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()

    def run(self, snapshot: Snapshot, limits: Limits) -> Reply:
        prefixes, base = snapshot.settings.prefixes, snapshot.settings.minter.base
        check_shape(self.sparql)
        try:
            self._refuse_service(base, prefixes)
            answer = snapshot.store.query(self.sparql, base_iri=base, prefixes=prefixes, **self._dataset())
            return self._written(answer, _Bounded(limits))
        except SyntaxError as error:
            raise syntax_error(error, self.sparql, prefixes) from None
        except (RuntimeError, OSError) as error:
            raise QueryError(f"the query cannot be run: {' '.join(str(error).split())}") from None

    def _refuse_service(self, base: str, prefixes: Mapping[str, str]) -> None:
        try:
            refuse_service(f"BASE <{base}> {self.sparql}", prefixes)
        except SyntaxError:
            refuse_service(self.sparql, prefixes)  # fails too, at a position in the client's own text
            raise

    def _dataset(self) -> dict[str, Any]:
        """Either list replaces the whole dataset, with the query's own FROM and FROM NAMED."""
        if not (self.default_graphs or self.named_graphs):
            return {}
        try:
            return {
                "default_graph": [NamedNode(iri) for iri in dict.fromkeys(self.default_graphs)],
                "named_graphs": [NamedNode(iri) for iri in dict.fromkeys(self.named_graphs)],
            }
        except ValueError as error:
            raise QueryError(f"default-graph-uri and named-graph-uri take absolute IRIs: {error}") from None

    def _written(self, answer: Any, output: "_Bounded") -> Reply:
        formats: Mapping[str, Any] = GRAPH_FORMATS if isinstance(answer, QueryTriples) else SOLUTION_FORMATS
        media_type = negotiate(self.accept, formats)
        if formats[media_type] == QueryResultsFormat.CSV:  # Oxigraph's own would let text run as a formula
            answer.serialize(output, QueryResultsFormat.JSON)
            result, output = Result(output.getvalue(), {}), _Bounded(output.limits)
            result.write(output, "csv")
        else:
            answer.serialize(output, formats[media_type])
        return Reply(200, media_type, output.getvalue())


@dataclass(frozen=True, slots=True)
class NamedJob:
    name: str
    parameters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    accept: str = ""
    only_text: bool = False
    """Whether to give the SPARQL, with the parameters filled in, and not to run it."""

    def run(self, snapshot: Snapshot, limits: Limits) -> Reply:
        name = named_query(self.name).name  # so that it cannot be a path
        sparql = prepare(snapshot.store, name, snapshot.settings.prefixes, self.parameters)
        if self.only_text:
            return Reply(200, "text/plain", sparql.encode())
        return SparqlJob(sparql, self.accept).run(snapshot, limits)


def negotiate(accept: str, offered: Mapping[str, object]) -> str:
    """The first on offer, where the client has no preference or wants only what is not on offer."""
    try:
        chosen: str = mimeparse.best_match(list(reversed(list(offered))), accept)
    except ValueError:
        chosen = ""
    return chosen or next(iter(offered))


class _Bounded(BytesIO):
    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.limits.max_result * MIB:
            raise RefusalError(
                HTTPStatus.INSUFFICIENT_STORAGE,
                f"the result is over the size limit of {self.limits.max_result:,} MiB; "
                "add a LIMIT, use `staygraph export`, or raise --max-result",
            )
        return super().write(data)
