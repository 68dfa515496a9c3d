"""Search and recommendations on one snapshot of a graph. Safe to call from several threads."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kg.snapshot import Snapshot
from queries.recommend.results import Recommendation
from queries.search.results import SearchResults

if TYPE_CHECKING:
    import networkx


def search(
    snapshot: Snapshot,
    words: str,
    *,
    limit: int = 10,
    offset: int = 0,
    facilities: Iterable[str] = (),
    place: str | None = None,
    classes: Iterable[str] = (),
    min_stars: float | None = None,
) -> SearchResults:
    """Filters are names or IRIs; one that names nothing raises `queries.ParameterError`."""
    raise NotImplementedError


def recommend(
    snapshot: Snapshot,
    like: str | int | Iterable[str | int],
    *,
    limit: int = 10,
    facilities: Iterable[str] = (),
    place: str | None = None,
    classes: Iterable[str] = (),
    min_stars: float | None = None,
) -> list[Recommendation]:
    """`like` is one or several hotels, by IRI, alias, label or record id."""
    raise NotImplementedError


def warm(snapshot: Snapshot) -> None:
    """Builds or loads the indexes and the model now, so that the first search need not."""
    raise NotImplementedError


def to_networkx(snapshot: Snapshot) -> "networkx.DiGraph[str]":
    raise NotImplementedError
