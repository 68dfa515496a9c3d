"""Search and recommendations on one snapshot of a graph. Safe to call from several threads.

The indexes are imported on first use, because scipy and tantivy are slow to load.
"""

from collections.abc import Iterable
from typing import IO, TYPE_CHECKING

from kg.snapshot import Snapshot
from queries import ParameterError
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
    from kg.discovery import indexes

    _check_counts(limit=limit, offset=offset)
    filters = indexes.resolver(snapshot).filters(facilities, place, classes, min_stars)
    return indexes.engine(snapshot).search(words, filters, limit, offset)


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
    from kg.discovery import indexes

    _check_counts(limit=limit)
    resolver = indexes.resolver(snapshot)
    liked = [resolver.hotel(str(each)) for each in ([like] if isinstance(like, str | int) else like)]
    if not liked:
        raise ParameterError("no hotel is liked; give at least one, by name, IRI or record id")
    allowed = indexes.constraints(snapshot).passing(resolver.filters(facilities, place, classes, min_stars))
    return indexes.recommender(snapshot).recommend(liked, allowed, limit)


def warm(snapshot: Snapshot) -> None:
    """Builds or loads the indexes and the model now, so that the first search need not."""
    from kg.discovery import indexes

    indexes.recommender(snapshot)
    search(snapshot, "quiet hotel near a beach with a pool")


def to_networkx(snapshot: Snapshot) -> "networkx.Graph[str]":
    from kg.discovery import indexes
    from queries.recommend import network

    return network.to_networkx(indexes.catalogue(snapshot))


def write_graphml(snapshot: Snapshot, output: IO[bytes]) -> None:
    import networkx

    # Not write_graphml, whose bytes depend on whether lxml is installed.
    networkx.write_graphml_xml(to_networkx(snapshot), output, named_key_ids=True)


def write_tsv(snapshot: Snapshot, output: IO[bytes]) -> None:
    """Head, relation and tail, without a header, as PyKEEN reads them."""
    from kg.discovery import indexes
    from queries.recommend.network import edges

    output.writelines(
        f"{e.head}\t{e.relation}\t{e.tail}\n".encode() for e in edges(indexes.catalogue(snapshot))
    )


def _check_counts(**counts: int) -> None:
    for name, count in counts.items():
        if count < 0:
            raise ParameterError(f"the {name} is {count}; give 0 or more")
