"""Dumps. The same records always give the same bytes."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from pyoxigraph import RdfFormat, parse, serialize

from kg.derive.nquads import TRIPLE_LINE, chunks, evidence_lines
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


class ExportError(StaygraphError):
    pass


def format_of(path: Path) -> RdfFormat:
    if found := FORMATS.get(path.suffix.lower() or ".ttl"):
        return found
    raise ExportError(f"{path}: no format has the extension {path.suffix}; use one of {', '.join(FORMATS)}")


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
            serialize(quads, output, format, prefixes=snapshot.settings.prefixes)
