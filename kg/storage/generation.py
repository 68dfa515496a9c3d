"""One build's derived files. They never change once the ledger names them, and can always be made again."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

TABLES = ("stated", "triples", "evidence", "records")
"""Parquet files of N-Triples terms.

stated(part, s, p, o): the asserted triples, by the part (a hotel, a record, the places) that they come from.
triples(s, p, o, inferred): the default graph, sorted.
evidence(part, node, s, p, o, ...): one row for each node of the evidence graph.
records(part, record, body): each record as JSON.
"""
_LEAST_MEMORY, _MEMORY_PER_STATED_BYTE = (
    1_500_000_000,
    40,
)  # past its limit DuckDB works on disk, where it can


@dataclass(frozen=True, slots=True)
class Generation:
    path: Path

    @property
    def store(self) -> Path:
        return self.path / "store"

    @property
    def readers_lock(self) -> Path:
        return self.path / "readers.lock"

    @property
    def scratch(self) -> Path:
        """Exists only while the generation is being made."""
        return self.path / "scratch"

    def table(self, name: str) -> Path:
        return self.path / f"{name}.parquet"

    def is_whole(self) -> bool:
        return (
            self.readers_lock.exists() and self.store.is_dir() and all(self.table(t).exists() for t in TABLES)
        )

    def allow_memory(self, connection: "DuckDBPyConnection") -> None:
        """Not every step can work on disk, so the limit grows with the graph."""
        wanted = self.table("stated").stat().st_size * _MEMORY_PER_STATED_BYTE
        if wanted > _LEAST_MEMORY:
            connection.execute(f"SET memory_limit = '{wanted}B'")

    def attach(self, connection: "DuckDBPyConnection", prefix: str = "") -> None:
        self.allow_memory(connection)
        for name in TABLES:
            connection.read_parquet(as_pattern(self.table(name)), hive_partitioning=False).create_view(
                prefix + name
            )

    @contextmanager
    def tables(self) -> Iterator["DuckDBPyConnection"]:
        with TemporaryDirectory() as scratch, connect(Path(scratch)) as connection:
            self.attach(connection)
            yield connection


def connect(scratch: Path) -> "DuckDBPyConnection":
    import duckdb

    connection = duckdb.connect(
        config={
            "temp_directory": str(scratch),
            "memory_limit": f"{_LEAST_MEMORY}B",
            "autoinstall_known_extensions": False,
        }
    )
    connection.execute("SET enable_progress_bar = false")
    return connection


def as_pattern(path: Path) -> str:
    """DuckDB reads a path as a pattern, and a folder may well be called "hotels [old]"."""
    return glob.escape(str(path))
