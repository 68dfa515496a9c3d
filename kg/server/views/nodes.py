"""What the views share: a node with its label, and the look-ups behind them."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ConfigDict
from pyoxigraph import NamedNode, QuerySolutions

from kg.evidence import label_of
from kg.server.errors import RefusalError
from kg.snapshot import Snapshot
from ontology.schema import SG
from queries import ParameterError
from queries.names import Finder

T = TypeVar("T")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, from_attributes=True)


class Node(Model):
    iri: str
    label: str


class Counted(Node):
    count: int


class PlaceNode(Node):
    kind: Node
    """The finest class."""


def node(snapshot: Snapshot, iri: str) -> Node:
    return Node(iri=iri, label=label_of(snapshot, f"<{iri}>") or snapshot.schema.label(iri))


def place_node(snapshot: Snapshot, iri: str) -> PlaceNode:
    return PlaceNode(**dict(node(snapshot, iri)), kind=node(snapshot, finest_class(snapshot, iri)))


def finest_class(snapshot: Snapshot, iri: str) -> str:
    schema = snapshot.schema
    classes = values(snapshot, iri, "a")
    return max(classes, key=lambda cls: (cls not in schema.defined_classes, len(schema.ancestors(cls))))


def places_around(snapshot: Snapshot, iri: str) -> list[PlaceNode]:
    """What the node lies in, from the smallest outwards."""
    around = values(snapshot, iri, "sg:isLocated")
    around.sort(key=lambda place: -len(values(snapshot, place, "sg:isLocated")))
    return [place_node(snapshot, place) for place in around]


def select(snapshot: Snapshot, sparql: str) -> list[list[Any]]:
    """Rows of IRIs and lexical forms, with None for what is unbound."""
    solutions = snapshot.store.query(sparql, prefixes=snapshot.settings.prefixes)
    assert isinstance(solutions, QuerySolutions)
    return [[term and term.value for term in solution] for solution in solutions]


def values(snapshot: Snapshot, iri: str, predicate: str) -> list[str]:
    return sorted(value for (value,) in select(snapshot, f"SELECT ?value {{ <{iri}> {predicate} ?value }}"))


def find(snapshot: Snapshot, name: str, cls: str, noun: str) -> str:
    """The IRI of a hotel or place, from its IRI, the last part of that, an alias or a name."""
    prefixed = f":{name}" if name.startswith(f"{noun}-") else name
    try:
        finder = Finder(snapshot.store, snapshot.settings.prefixes)
        return finder.individual(prefixed, NamedNode(SG + cls), noun).value
    except ParameterError as error:
        raise RefusalError(HTTPStatus.NOT_FOUND, str(error)) from None


def once_per_build(gather: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """Unlike functools.cache, it does not keep an old build from being deleted."""
    gathered: WeakKeyDictionary[Snapshot, T] = WeakKeyDictionary()
    lock = Lock()

    @wraps(gather)
    def cached(snapshot: Snapshot) -> T:
        with lock:
            if snapshot not in gathered:
                gathered[snapshot] = gather(snapshot)
            return gathered[snapshot]

    return cached
