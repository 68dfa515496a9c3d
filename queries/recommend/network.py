"""The graph for recommenders: hotels link to shared classes and places, not to nodes of their own."""

from collections.abc import Iterator
from math import isnan
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from queries.recommend.features import LINKS, Weights, features_of
from queries.search.catalogue import Catalogue

if TYPE_CHECKING:
    import networkx

_RELATIONS = {"facility": "hasFacility", "near": "isNear", "place": "isLocated", "type": "type"}


class Edge(NamedTuple):
    head: str
    relation: str
    tail: str
    weight: float


def edges(catalogue: Catalogue) -> Iterator[Edge]:
    """Always in the same order. A hotel's edge weighs what the recommender gives its feature."""
    features, iris = features_of(catalogue), catalogue.iris
    weights = features.column_weights(Weights()).round(4).tolist()
    tails = [
        (_RELATIONS[link], (iris if link in ("near", "place") else catalogue.classes)[target], weight)
        if (link := LINKS[number]) in _RELATIONS
        else None
        for number, target, weight in zip(
            features.links.tolist(), features.targets.tolist(), weights, strict=True
        )
    ]
    features.matrix.sort_indices()
    for row, columns in enumerate(np.split(features.matrix.indices, features.matrix.indptr[1:])[:-1]):
        yield from (Edge(iris[row], *tail) for column in columns.tolist() if (tail := tails[column]))
    for row in np.flatnonzero(catalogue.is_place).tolist():
        for relation, pairs in (("isNear", catalogue.near), ("isLocated", catalogue.located)):
            yield from (Edge(iris[row], relation, iris[place], 1.0) for place in pairs.of(row))


def to_networkx(catalogue: Catalogue) -> "networkx.Graph[str]":
    """Undirected, so that walks lead from hotel to hotel. Of "near" and "in" the same place, "in" is kept."""
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    for row in np.flatnonzero(~catalogue.is_article).tolist():
        values = catalogue.tables.values[row]
        known = {name: float(values[name]) for name in values.dtype.names if not isnan(values[name])}
        graph.add_node(
            catalogue.iris[row],
            kind=catalogue.kind(row),
            label=catalogue.labels[row],
            type=catalogue.type_label(row),
            **known,
        )
    for head, relation, tail, weight in edges(catalogue):
        if tail not in graph:
            graph.add_node(
                tail, kind="type" if relation == "type" else "facility", label=catalogue.schema.label(tail)
            )
        graph.add_edge(head, tail, relation=relation, weight=weight)
    near, facilities = catalogue.tables.near, catalogue.tables.facilities
    for figure in ("metres", "minutes"):
        for row, place, value in near[~np.isnan(near[figure])][["row", "place", figure]].tolist():
            edge = graph.edges[catalogue.iris[row], catalogue.iris[place]]
            edge[figure] = min(value, edge.get(figure, value))
    for fee, is_free in (("paid", False), ("free", True)):
        for row, cls in facilities[facilities[fee]][["row", "cls"]].tolist():
            if edge := graph.get_edge_data(catalogue.iris[row], catalogue.classes[cls]):
                edge["free"] = is_free
    return graph
