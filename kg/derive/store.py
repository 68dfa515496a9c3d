"""Fills a generation's Oxigraph store, from the previous one where little has changed."""

from collections.abc import Iterable, Iterator
from itertools import chain

from duckdb import DuckDBPyConnection
from pyoxigraph import RdfFormat, Store, parse

from kg.derive.nquads import TRIPLE_LINE, chunks, evidence_lines
from kg.storage.generation import Generation

_BYTES_PER_LOAD = 150_000_000  # bounds the loader's memory
_GONE_WORTH_A_RELOAD = 0.1  # a quad takes far longer to remove than to load in bulk


def fill_store(db: DuckDBPyConnection, generation: Generation, previous: Generation | None) -> None:
    """Needs the views triples and evidence and, with `previous`, old_triples and old_evidence."""
    if previous and _little_has_gone(db):
        Store.read_only(str(previous.store)).backup(
            generation.store
        )  # hard links, so it costs next to nothing
        store = Store(generation.store)
        for chunk in _quads(db, "gone_triples", "gone_evidence"):
            for quad in parse(chunk, RdfFormat.N_QUADS):
                store.remove(quad)
        added = _quads(
            db,
            "triples ANTI JOIN old_triples USING (s, p, o)",
            "evidence ANTI JOIN old_evidence USING (node)",
        )
    else:
        store = Store(generation.store)
        added = _quads(db, "triples", "evidence")
    for load in _gathered(added):
        store.bulk_load(load, RdfFormat.N_QUADS, lenient=True)
    store.flush()


def _little_has_gone(db: DuckDBPyConnection) -> bool:
    db.execute("CREATE TEMP TABLE gone_triples AS FROM old_triples ANTI JOIN triples USING (s, p, o)")
    db.execute("CREATE TEMP TABLE gone_evidence AS FROM old_evidence ANTI JOIN evidence USING (node)")
    [(share,)] = db.execute(
        "SELECT (SELECT count(*) FROM gone_triples) / count(*) FROM old_triples"
    ).fetchall()
    return bool(share < _GONE_WORTH_A_RELOAD)


def _quads(db: DuckDBPyConnection, triples: str, evidence: str) -> Iterator[bytes]:
    return chain(
        chunks(db, f"SELECT {TRIPLE_LINE} FROM {triples}"),
        chunks(db, f"SELECT {evidence_lines(in_named_graph=True)} FROM {evidence}"),
    )


def _gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    load = bytearray()
    for piece in pieces:
        load += piece
        if len(load) > _BYTES_PER_LOAD:
            yield bytes(load)
            load.clear()
    if load:
        yield bytes(load)
