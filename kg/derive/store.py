"""Fills a generation's Oxigraph store, from the previous one where little has changed."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

from duckdb import DuckDBPyConnection
from pyoxigraph import RdfFormat, Store, parse

from kg.derive.nquads import TRIPLE_LINE, chunks, evidence_lines
from kg.storage.generation import Generation

_BYTES_PER_LOAD, _MOST_THREADS = 70_000_000, 4  # these bound the loader's memory
_GONE_WORTH_A_RELOAD = 0.1  # a quad takes far longer to remove than to load in bulk


def fill_store(db: DuckDBPyConnection, generation: Generation, previous: Generation | None) -> None:
    """Needs the views triples and evidence and, with `previous`, old_triples and old_evidence."""
    if previous and _little_has_gone(db):
        Store.read_only(str(previous.store)).backup(generation.store)  # hard links, so next to no cost
        store = Store(generation.store)
        for chunk in _quads(db, "gone_triples", "gone_evidence"):
            for quad in parse(chunk, RdfFormat.N_QUADS):
                store.remove(quad)
        new_triples = "triples ANTI JOIN old_triples USING (s, p, o)"
        _load(store, _quads(db, new_triples, "evidence ANTI JOIN old_evidence USING (node)"))
    else:
        store = Store(generation.store)
        _load(store, _quads(db, "triples", "evidence"))
        store.optimize()  # halves the time of queries
    store.flush()


def _load(store: Store, pieces: Iterable[bytes]) -> None:
    """Oxigraph gives a load of this size one thread, so several run side by side."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[None]] = deque()
        for load in _gathered(pieces):
            if len(running) == threads:
                running.popleft().result()
            running.append(pool.submit(store.bulk_load, load, RdfFormat.N_QUADS, lenient=True))
        for load_done in running:
            load_done.result()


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
