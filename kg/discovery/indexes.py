"""What one snapshot keeps in memory for search and recommending. Each piece is made when first needed."""

from collections.abc import Callable
from functools import wraps
from threading import Lock, RLock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary
from zipfile import BadZipFile

from extraction.mentions import CONCEPTS
from kg.discovery.files import TEXT, IndexFolder
from kg.discovery.names import Resolver
from kg.snapshot import Snapshot
from kg.storage.directory import StorageError
from ontology.schema import SG
from queries.recommend.recommender import Recommender
from queries.search.catalogue import Catalogue
from queries.search.constraints import Constraints
from queries.search.engine import SearchEngine
from queries.search.fulltext import FullText
from queries.search.tables import Tables

T = TypeVar("T")
_kept: WeakKeyDictionary[Snapshot, tuple[RLock, dict[object, Any]]] = WeakKeyDictionary()
_kept_lock = Lock()


def _once(make: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """What `make` returns must not refer to the snapshot, or its generation would never be let go."""

    @wraps(make)
    def cached(snapshot: Snapshot) -> T:
        with _kept_lock:
            lock, made = _kept.setdefault(snapshot, (RLock(), {}))
        with lock:
            if make not in made:
                try:
                    made[make] = make(snapshot)
                except (OSError, ValueError, EOFError, BadZipFile) as error:
                    raise StorageError(
                        f"the search index cannot be made or read ({error}); "
                        "check free space, or run `staygraph rebuild` to start it afresh"
                    ) from error
            found: T = made[make]
            return found

    return cached


@_once
def _folder(snapshot: Snapshot) -> IndexFolder:
    return IndexFolder(snapshot.generation, snapshot.schema)


@_once
def catalogue(snapshot: Snapshot) -> Catalogue:
    return Catalogue(Tables.load(_folder(snapshot).path), snapshot.schema)


@_once
def constraints(snapshot: Snapshot) -> Constraints:
    return Constraints(catalogue(snapshot))


@_once
def resolver(snapshot: Snapshot) -> Resolver:
    return Resolver(catalogue(snapshot), snapshot.store, snapshot.settings.prefixes)


@_once
def recommender(snapshot: Snapshot) -> Recommender:
    return Recommender(catalogue(snapshot))


@_once
def engine(snapshot: Snapshot) -> SearchEngine:
    from kg.discovery.reading import read

    fulltext = FullText(_folder(snapshot).path / TEXT)
    concepts = [SG + concept for concept in CONCEPTS]
    return SearchEngine(catalogue(snapshot), constraints(snapshot), fulltext, concepts, read)
