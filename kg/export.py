"""Dumps. The same records always give the same bytes."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pyoxigraph import RdfFormat, parse, serialize

from kg import discovery
from kg.derive.nquads import TRIPLE_LINE, chunks, evidence_lines
from kg.files import replacing
from kg.snapshot import Snapshot
from ontology.errors import StaygraphError

FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
    ".json": RdfFormat.JSON_LD,
}
_NETWORKS = {".graphml": discovery.write_graphml, ".tsv": discovery.write_tsv}


class ExportError(StaygraphError):
    pass


class _ReturnsEscaped(BytesIO):
    """Passes XML on with its carriage returns escaped: a parser would read a raw one as a line feed."""

    def __init__(self, output: IO[bytes]) -> None:
        self._output = output

    def write(self, data: Any) -> int:
        self._output.write(bytes(data).replace(b"\r", b"&#13;"))
        return len(data)


def write_file(snapshot: Snapshot, path: Path, asserted_only: bool, evidence: bool) -> None:
    suffix = path.suffix.lower() or ".ttl"
    if suffix not in FORMATS and suffix not in _NETWORKS:
        known = ", ".join([*FORMATS, *_NETWORKS])
        raise ExportError(f"{path}: no format has the extension {path.suffix}; use one of {known}")
    if suffix in _NETWORKS and (asserted_only or evidence):
        raise ExportError(
            f"{path}: --asserted-only and --evidence are for RDF; leave them out, or write .ttl"
        )
    with replacing(path) as file:
        if suffix in _NETWORKS:
            _NETWORKS[suffix](snapshot, file)
        else:
            write_dump(snapshot, file, FORMATS[suffix], asserted_only, evidence)


def write_dump(
    snapshot: Snapshot, output: IO[bytes], format: RdfFormat, asserted_only: bool, evidence: bool
) -> None:
    with snapshot.generation.tables() as db:

        def lines() -> Iterator[bytes]:
            yield from chunks(db, f"SELECT {TRIPLE_LINE} FROM triples {'WHERE NOT inferred' * asserted_only}")
            if evidence:
                in_named_graph = format in (RdfFormat.TRIG, RdfFormat.N_QUADS)
                db.execute("CREATE TEMP TABLE ordered AS FROM evidence ORDER BY s, p, o, node")
                yield from chunks(db, f"SELECT {evidence_lines(in_named_graph)} FROM ordered")

        if format in (RdfFormat.N_TRIPLES, RdfFormat.N_QUADS):
            output.writelines(lines())
        else:
            quads = chain.from_iterable(parse(chunk, RdfFormat.N_QUADS, lenient=True) for chunk in lines())
            target = _ReturnsEscaped(output) if format == RdfFormat.RDF_XML else output
            serialize(quads, target, format, prefixes=snapshot.settings.prefixes)
