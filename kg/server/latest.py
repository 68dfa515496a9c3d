"""Follows a graph from build to build."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Lock
from time import time

from kg.graph import Graph
from kg.snapshot import Snapshot

_CLOCK_STEP_SECONDS = 2  # on the coarsest file systems

_Stamp = list[tuple[str, float, int]]


class Latest:
    """Opening the ledger costs more than a small query, so it is opened only when a file may have changed."""

    def __init__(self, path: Path) -> None:
        self._graph = Graph(path)
        self._lock = Lock()
        self._seen: tuple[_Stamp | None, Snapshot] | None = None

    def __call__(self) -> Snapshot:
        with self._lock:
            stamp = self._stamp()
            if not (stamp and self._seen and self._seen[0] == stamp):
                self._seen = stamp, self._graph.snapshot()
            return self._seen[1]

    def _stamp(self) -> _Stamp | None:
        """None while a change is so recent that another could have the same time."""
        with suppress(OSError), os.scandir(self._graph.path) as entries:
            stamp = [(entry.name, entry.stat().st_mtime, entry.inode()) for entry in entries]
            if all(time() - changed > _CLOCK_STEP_SECONDS for _, changed, _ in stamp):
                return stamp
        return None
