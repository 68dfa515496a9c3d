"""Makes a generation from what the ledger holds. The result depends on nothing else."""

import gc
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from kg.derive.store import fill_store
from kg.derive.tables import write_closure, write_tables
from kg.facts.identity import resolve
from kg.facts.parts import Parts
from kg.facts.statements import StatementReader
from kg.progress import Progress
from kg.storage.directory import StorageError
from kg.storage.generation import Generation, connect
from kg.storage.ledger import Ledger
from kg.storage.settings import GraphSettings
from ontology.reasoning import compile_rules
from ontology.vocabulary import Vocabulary


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that is made here lives to the end, so looking for garbage in it is a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def generate(
    ledger: Ledger, generation: Generation, previous: Generation | None, progress: Progress
) -> tuple[str, ...]:
    """Returns the axioms that were not applied. `previous` saves work, and must have the same settings."""
    settings = GraphSettings.read(ledger)
    schema = settings.schema()
    rules = compile_rules(schema.triples)
    generation.scratch.mkdir()
    try:
        with connect(generation.scratch) as db:
            known: set[str] = set()
            if previous:
                previous.attach(db, "old_")
                known = {part for (part,) in db.execute("SELECT DISTINCT part FROM old_stated").fetchall()}
            vocabulary = Vocabulary(schema)
            with progress.step("Resolving places and hotels"):
                reader = StatementReader(settings.minter, vocabulary, ledger.mentions)
                parts = list(Parts(resolve(ledger, vocabulary), reader, ledger.rejections()))
            write_tables(
                db, progress.over(parts, "Writing facts"), schema.triples, generation, known, settings.minter
            )
            del parts
            with progress.step("Reasoning"):
                write_closure(db, rules, generation)
        with connect(generation.scratch) as db, progress.step("Indexing"):
            generation.attach(db)
            if previous:
                previous.attach(db, "old_")
            fill_store(db, generation, previous)
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise OSError(str(error).splitlines()[0]) from error
    except (duckdb.InvalidInputException, RuntimeError) as error:
        if not previous:
            raise
        cause = str(error).splitlines()[0]
        raise StorageError(
            f"the derived files are damaged ({cause}); `staygraph rebuild` makes them again"
        ) from error
    shutil.rmtree(generation.scratch)
    return rules.unsupported
