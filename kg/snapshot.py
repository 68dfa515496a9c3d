"""One state of a graph, held open for reading. Builds that finish meanwhile do not disturb it."""

from functools import cached_property
from pathlib import Path
from typing import IO, Any
from weakref import finalize

from pyoxigraph import Store

import queries
from kg.storage.directory import StorageError
from kg.storage.generation import Generation
from kg.storage.settings import GraphSettings
from ontology.schema import Schema


class Snapshot:
    def __init__(self, generation: Generation, settings: GraphSettings, lock: IO[Any]) -> None:
        self.generation = generation
        self.settings = settings
        finalize(self, lock.close)

    @cached_property
    def store(self) -> Store:
        try:
            return Store.read_only(str(self.generation.store))
        except (OSError, RuntimeError) as error:
            raise StorageError(
                f"the store cannot be opened ({error}); `staygraph rebuild` makes it again"
            ) from error

    @cached_property
    def schema(self) -> Schema:
        return self.settings.schema()

    def query(self, query: str | Path, /, **parameters: object) -> queries.Result:
        return queries.run(self.store, query, self.settings.prefixes, parameters)
