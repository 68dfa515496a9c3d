"""The index on disk: made on first use, inside the generation that it is derived from."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from kg.storage.generation import Generation
from ontology.schema import Schema
from queries.search.fulltext import FullText

_FOLDER = "discovery-1"  # the number changes with the format
TEXT = "text"


class IndexFolder:
    """Where the graph cannot be written to, a temporary folder serves for as long as this object lives."""

    def __init__(self, generation: Generation, schema: Schema) -> None:
        self.path = kept = generation.path / _FOLDER
        with suppress(OSError):
            if not kept.exists():
                _publish(generation, schema, kept)
            if os.access(kept / TEXT, os.W_OK):  # even to read, tantivy takes a lock in the folder
                return
        self._temporary = TemporaryDirectory(prefix="staygraph-", ignore_cleanup_errors=True)
        self.path = Path(self._temporary.name)
        if kept.exists():
            (self.path / TEXT).mkdir()
            for file in filter(Path.is_file, kept.rglob("*")):
                shutil.copyfile(file, self.path / file.relative_to(kept))
        else:
            write_index(generation, schema, self.path)


def _publish(generation: Generation, schema: Schema, kept: Path) -> None:
    """Of two processes that race, the first to rename wins, and the other uses its files."""
    partial = kept.with_name(f"{kept.name}.{uuid4().hex}.partial")
    partial.mkdir()
    try:
        write_index(generation, schema, partial)
        partial.rename(kept)
    except OSError:
        if not kept.exists():
            raise
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def write_index(generation: Generation, schema: Schema, folder: Path) -> None:
    from kg.discovery.tables import GenerationReader

    with generation.tables() as db:
        reader = GenerationReader(db, schema)
        tables = reader.tables()
        tables.save(folder)
        (folder / TEXT).mkdir()
        FullText.write(folder / TEXT, reader.documents(tables))
    for file in filter(Path.is_file, folder.rglob("*")):
        file.chmod(generation.table("triples").stat().st_mode)  # tantivy keeps some of its files private
