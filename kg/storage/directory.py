"""The layout of a graph directory, and the locks that let one writer work beside many readers.

A build writes a new generation and then commits the ledger, which names it. That commit is the only moment at
which the graph changes, so whatever stops a build, the graph is the old one or the new one.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from uuid import uuid4

import portalocker

from kg.storage.generation import Generation
from kg.storage.ledger import Ledger
from kg.version import VERSION
from ontology.errors import StaygraphError

_LEDGER, _WRITER_LOCK, _GENERATIONS = "records.sqlite", "writer.lock", "derived"
_GENERATION = "generation"


class StorageError(StaygraphError):
    pass


class NoGraphError(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"there is no graph at {path}; make one with `staygraph build`, or name one with --graph"
        )


class GraphDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def ledger(self) -> Iterator[Ledger]:
        """For reading."""
        if not (self.path / _LEDGER).exists():
            raise NoGraphError(self.path)
        try:
            with closing(Ledger(self.path / _LEDGER)) as ledger:
                yield ledger
        except sqlite3.DatabaseError as error:
            raise StorageError(f"{self.path / _LEDGER}: {error}; {_remedy(error)}") from error

    @contextmanager
    def writing(self, create: bool = False) -> Iterator[Ledger]:
        try:
            if not (self.path / _LEDGER).exists():
                self._create(create)
            with self._writer_lock(), self.ledger() as ledger:
                ledger.create_tables()
                self._sweep(ledger)
                try:
                    yield ledger
                finally:
                    self._sweep(ledger)
        except OSError as error:
            raise StorageError(f"cannot write to {self.path}: {error}; {_remedy(error)}") from error

    def current(self, ledger: Ledger) -> Generation | None:
        """None where the derived files are missing, or another release made them."""
        name = ledger.setting(_GENERATION) or ""
        generation = Generation(self.path / _GENERATIONS / name)
        return generation if name.startswith(f"{VERSION}-") and generation.is_whole() else None

    def is_built(self, ledger: Ledger) -> bool:
        return ledger.setting(_GENERATION) is not None

    def new_generation(self) -> Generation:
        generation = Generation(self.path / _GENERATIONS / f"{VERSION}-{uuid4().hex[:12]}")
        generation.path.mkdir(parents=True)
        generation.readers_lock.touch()
        return generation

    def switch_to(self, generation: Generation, ledger: Ledger) -> None:
        """Takes effect when the ledger's transaction commits."""
        for path in [*generation.path.rglob("*"), generation.path, generation.path.parent]:
            if path.is_file() or os.name == "posix":
                descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)
        ledger.set_setting(_GENERATION, generation.path.name)

    def _create(self, allowed: bool) -> None:
        if not allowed:
            raise NoGraphError(self.path)
        if self.path.exists() and (
            self.path.is_file() or any(not p.name.startswith(".") for p in self.path.iterdir())
        ):
            raise StorageError(f"{self.path} is not a graph and not empty; name a new directory with --graph")
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / _LEDGER).touch()

    def _writer_lock(self) -> IO[Any]:
        lock = _try_lock(self.path / _WRITER_LOCK, "a", portalocker.LOCK_EX)
        if not lock:
            raise StorageError(f"another process is writing to {self.path}; run again when it has finished")
        return lock

    def _sweep(self, ledger: Ledger) -> None:
        """Deletes earlier and unfinished generations, except those that a reader still holds."""
        for path in (self.path / _GENERATIONS).glob("*-*"):
            if path.name != ledger.setting(_GENERATION):
                with suppress(OSError):  # it is tried again at the next build
                    if lock := _try_lock(Generation(path).readers_lock, "a", portalocker.LOCK_EX):
                        with lock:
                            shutil.rmtree(Generation(path).store, ignore_errors=True)
                        shutil.rmtree(path)


def hold(generation: Generation) -> IO[Any] | None:
    """Keeps the generation from being deleted until the result is closed. None if it is too late."""
    with suppress(FileNotFoundError):
        if lock := _try_lock(generation.readers_lock, "r", portalocker.LOCK_SH):
            if generation.is_whole():
                return lock
            lock.close()
    return None


def _try_lock(path: Path, mode: str, kind: portalocker.LockFlags) -> IO[Any] | None:
    """The system drops the lock when the file closes, also if the process is killed."""
    file = path.open(mode)
    try:
        portalocker.lock(file, kind | portalocker.LOCK_NB)
    except portalocker.AlreadyLocked:
        file.close()
        return None
    return file


def _remedy(error: Exception) -> str:
    if "not a database" in str(error) or "malformed" in str(error):
        return "restore the graph from a copy, or build it anew in another directory"
    return "the graph is as it was, so check free space, memory and permissions and run again"
