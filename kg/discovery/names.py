"""From the names given for filters and liked hotels to IRIs and rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import isnan

from pyoxigraph import NamedNode, Store

from ontology.schema import SG
from queries import ParameterError
from queries.names import Finder
from queries.search.catalogue import Catalogue
from queries.search.constraints import Filters

_CACHE_SIZE = 4096


class Resolver:
    def __init__(self, catalogue: Catalogue, store: Store, prefixes: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        finder = Finder(store, prefixes)
        self._subclass = lru_cache(_CACHE_SIZE)(finder.subclass)
        self._individual = lru_cache(_CACHE_SIZE)(finder.individual)

    def filters(
        self, facilities: Iterable[str], place: str | None, classes: Iterable[str], min_stars: float | None
    ) -> Filters:
        if min_stars is not None and isnan(min_stars):
            raise ParameterError("the least number of stars is not a number; give one such as 4")
        return Filters(
            self._classes(facilities, "Facility", "facility"),
            self._individual(place, NamedNode(SG + "Place"), "place").value if place else None,
            self._classes(classes, "Accommodation", "type"),
            min_stars,
        )

    def hotel(self, name: str) -> int:
        """By IRI, record id, SOURCE:ID, alias or label."""
        catalogue = self._catalogue
        if (row := catalogue.row_of.get(name)) is not None and catalogue.is_hotel[row]:
            return row
        if records := self._records.get(name):
            if len(set(records.values())) > 1:
                raise ParameterError(
                    f"the id {name!r} is in several sources ({', '.join(records)}); "
                    f"write it as {min(records)}:{name}"
                )
            return min(records.values())
        return catalogue.row_of[self._individual(name, NamedNode(SG + "Accommodation"), "hotel").value]

    def _classes(self, names: Iterable[str], root: str, noun: str) -> tuple[str, ...]:
        given = [names] if isinstance(names, str) else names
        return tuple(self._subclass(name, NamedNode(SG + root), noun).value for name in given)

    @cached_property
    def _records(self) -> dict[str, dict[str, int]]:
        """The row for each id and source."""
        records: dict[str, dict[str, int]] = defaultdict(dict)
        for row, source, record_id in self._catalogue.tables.record_ids:
            records[record_id][source] = records[f"{source}:{record_id}"][source] = row
        return records
