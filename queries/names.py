"""From the names that people type to the hotels, places and classes of a graph."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from pyoxigraph import Literal, NamedNode, QuerySolutions, Store

from ontology.schema import PREFIXES, SG
from ontology.words import key
from queries.errors import ParameterError, did_you_mean
from queries.terms import shorten

_LEVELS = ("City", "Region", "Country")
_MOST_NAMESAKES_SHOWN = 6
_FAR_SMALLER = 10


@dataclass(frozen=True, slots=True)
class Finder:
    store: Store
    prefixes: Mapping[str, str]

    def iri(self, text: str) -> NamedNode | None:
        """What the text names if it is an IRI: bare, in angle brackets or prefixed."""
        prefix, colon, name = text.partition(":")
        if text.startswith("<") and text.endswith(">"):
            text = text[1:-1]
        elif colon and prefix in self.prefixes:
            text = self.prefixes[prefix] + name
        elif not (name.startswith("//") or prefix in ("urn", "tag")):
            return None
        try:
            return NamedNode(text)
        except ValueError:
            return None

    def subclass(self, name: str, root: NamedNode, noun: str) -> NamedNode:
        """By IRI, class name, label or synonym. A name given twice goes to the finer class."""
        named = self.iri(name) or self.iri(SG + name)
        if named and self._ask(f"{named} a owl:Class ; rdfs:subClassOf* {root}"):
            return named
        spelt = self._spelt([Literal(name, language="en"), Literal(name)], f"rdfs:subClassOf {root}")
        if len(spelt) == 1:
            return spelt.pop()
        labels = "rdfs:label|skos:altLabel|skos:hiddenLabel"
        below = f"?class rdfs:subClassOf* {root} FILTER isIRI(?class)"
        rows = self._select("?class ?name", f"{below} OPTIONAL {{ ?class {labels} ?name }}")
        names: list[tuple[NamedNode, str]] = [(cls, label.value) for cls, label in rows if label]
        names += [(cls, re.split("[#/:]", cls.value)[-1]) for cls in {cls for cls, _ in rows}]
        wanted = key(name)
        for spelling in (wanted, wanted + key(root.value.removeprefix(SG))):  # "pet-friendly" is enough
            if found := {cls for cls, text in names if spelling and key(text) == spelling}:
                return max(
                    found, key=lambda cls: (len(self._select("*", f"{cls} rdfs:subClassOf+ ?c")), str(cls))
                )
        known = {key(text): text for _, text in sorted(names, key=lambda pair: pair[1])}
        remedy = did_you_mean(wanted, known, "give the name or a synonym of a class of the ontology")
        raise ParameterError(f"no {noun} is called {name!r}; {remedy}")

    def individual(self, name: str, cls: NamedNode, noun: str) -> NamedNode:
        """By IRI or name. After commas may come places that it lies in: "Paris, France"."""
        if node := self.iri(name):
            if self._ask(f"{node} a {cls}"):
                return node
            for (merged,) in self._select("?node", f"?node sg:alias {node} ; a {cls}"):
                return cast(NamedNode, merged)
            raise ParameterError(f"the graph has no {noun} {name}; give its name instead")
        parts = name.split(",")
        readings = [(",".join(parts[:cut]).strip(), parts[cut:]) for cut in range(len(parts), 0, -1)]
        # The exact spelling is a look-up; any other needs every name to be read.
        for own, around in readings:
            if found := self._within(self._spelt([Literal(own)], f"a {cls}"), around):
                return self._only(found, own, noun)
        nodes: dict[str, set[NamedNode]] = defaultdict(set)
        spellings = {}
        for node, label in self._select("?node ?name", f"?node a {cls} ; rdfs:label|skos:altLabel ?name"):
            nodes[folded := _fold(label.value)].add(node)
            spellings[folded] = label.value
        for own, around in readings:
            if found := self._within(nodes[_fold(own)], around):
                return self._only(found, own, noun)
        for own, _ in readings:
            if elsewhere := nodes[_fold(own)]:
                raise ParameterError(f"no {noun} is called {name!r}; the graph has {self._listed(elsewhere)}")
        remedy = did_you_mean(_fold(parts[0]), spellings, "the query 'find' searches for a part of a name")
        raise ParameterError(f"no {noun} is called {name!r}; {remedy}")

    def _spelt(self, names: list[Literal], condition: str) -> set[NamedNode]:
        labels = ("rdfs:label", "skos:altLabel")
        patterns = (f"{{ ?node {label} {name} ; {condition} }}" for label in labels for name in names)
        return {node for (node,) in self._select("?node", " UNION ".join(patterns))}

    def _within(self, nodes: set[NamedNode], places: list[str]) -> set[NamedNode]:
        def around(node: NamedNode) -> set[str]:
            rows = self._select(
                "?name", f"{node} sg:isLocated ?place . ?place rdfs:label|skos:altLabel ?name"
            )
            return {_fold(name.value) for (name,) in rows}

        return {node for node in nodes if not places or around(node).issuperset(map(_fold, places))}

    def _only(self, nodes: set[NamedNode], name: str, noun: str) -> NamedNode:
        """Chooses only where there is little doubt. Of namesakes that lie one in another, it is the city."""
        if len(nodes) > 1:
            nodes = self._rivals(nodes)
        for outer in nodes:
            if all(self._ask(f"{node} sg:isLocated {outer}") for node in nodes - {outer}):
                cities = [node for node in nodes if self._ask(f"{node} a sg:City")]
                if len(cities) <= 1:
                    return cities[0] if cities else outer
        raise ParameterError(
            f"{len(nodes)} {noun}s are called {name!r}; add its place or give its IRI: {self._listed(nodes)}"
        )

    def _rivals(self, nodes: set[NamedNode]) -> set[NamedNode]:
        """A city, region or country with hotels outranks places that have none, and far smaller spots."""
        inside = "sg:contains ?hotel . ?hotel a sg:Accommodation"
        hotels = {node: len(self._select("?hotel", f"{node} {inside}")) for node in nodes}
        areas = {
            node for node in nodes if hotels[node] and any(self._ask(f"{node} a sg:{k}") for k in _LEVELS)
        }
        most = max((hotels[area] for area in areas), default=0)
        return areas | {node for node in nodes if hotels[node] * _FAR_SMALLER >= most}

    def _listed(self, nodes: set[NamedNode]) -> str:
        def contents(node: NamedNode) -> int:
            return len(self._select("?each", f"?each sg:isLocated|sg:isNear {node}"))

        ordered = sorted(nodes, key=lambda node: (-contents(node), node.value))
        more = len(ordered) - _MOST_NAMESAKES_SHOWN
        shown = "; ".join(map(self._described, ordered[:_MOST_NAMESAKES_SHOWN]))
        return f"{shown} and {more} more" if more > 0 else shown

    def _described(self, node: NamedNode) -> str:
        around = (f"{node} sg:isLocated ?at . ?at a sg:{kind} ; rdfs:label ?name" for kind in _LEVELS)
        rows = [
            row for where in (f"{node} rdfs:label ?name", *around) for row in self._select("?name", where)
        ]
        return f"{', '.join(name.value for (name,) in rows)!r} ({shorten(node.value, self.prefixes)})"

    def _select(self, columns: str, where: str) -> list[tuple[Any, ...]]:
        solutions = self.store.query(f"SELECT {columns} {{ {where} }}", prefixes=PREFIXES)
        assert isinstance(solutions, QuerySolutions)
        return list(map(tuple, solutions))

    def _ask(self, where: str) -> bool:
        return bool(self.store.query(f"ASK {{ {where} }}", prefixes=PREFIXES))


def _fold(name: str) -> str:
    """
    >>> _fold("L’Hôtel Łódź & Spa")
    'lhotellodzandspa'
    """
    from anyascii import anyascii

    return re.sub("[^a-z0-9]+", "", anyascii(name).lower().replace("&", "and")) or name
