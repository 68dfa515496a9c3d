"""Build and query a knowledge graph of hotels. docs/python.md describes the API."""

from typing import TYPE_CHECKING

from kg.version import VERSION as __version__
from ontology.errors import StaygraphError

if TYPE_CHECKING:
    from kg.graph import Graph

__all__ = ["Graph", "StaygraphError", "__version__"]


def __getattr__(name: str) -> "type[Graph]":
    """Graph is imported on first use, so that `staygraph --help` does not wait for the store."""
    if name != "Graph":
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    from kg.graph import Graph

    return Graph
