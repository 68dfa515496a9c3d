"""Follows a graph from build to build."""

from pathlib import Path
from threading import Lock

from kg.graph import Graph
from kg.snapshot import Snapshot


class Latest:
    def __init__(self, path: Path) -> None:
        self._graph = Graph(path)
        self._lock = Lock()

    def __call__(self) -> Snapshot:
        with self._lock:
            return self._graph.snapshot()
