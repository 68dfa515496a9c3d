"""How the matching hotels divide by facility, city, type and stars."""

from collections.abc import Iterable, Sequence

import numpy as np

from ontology.schema import SG
from queries.search.catalogue import Catalogue
from queries.search.results import FacetCount, Facets
from queries.search.tables import Numbers, Rows

_MOST_CITIES = 30


class FacetCounter:
    def __init__(self, catalogue: Catalogue, concepts: Sequence[str]) -> None:
        self._catalogue, schema = catalogue, catalogue.schema
        self._class_labels = [schema.label(cls) for cls in catalogue.classes]
        self._concepts = catalogue.columns(*concepts)
        self._types = catalogue.columns(*schema.descendants(SG + "Accommodation") - {SG + "Accommodation"})
        self._cities = np.flatnonzero(catalogue.types.having(*catalogue.columns(SG + "City")))

    def count(self, hotels: Rows) -> Facets:
        catalogue = self._catalogue
        by_place = catalogue.located.counts(hotels)
        cities = self._cities[np.argsort(-by_place[self._cities], kind="stable")[:_MOST_CITIES]]
        stars = catalogue.stars[hotels]
        at_least = ((least, int((stars >= least).sum())) for least in range(5, 0, -1))
        return Facets(
            _counts(catalogue.has.counts(hotels), self._concepts, catalogue.classes, self._class_labels),
            _counts(by_place, cities.tolist(), catalogue.iris, catalogue.labels),
            _counts(catalogue.types.counts(hotels), self._types, catalogue.classes, self._class_labels),
            tuple(FacetCount(str(least), f"{least}+ stars", count) for least, count in at_least if count),
        )


def _counts(
    counts: Numbers, columns: Iterable[int], iris: Sequence[str], labels: Sequence[str]
) -> tuple[FacetCount, ...]:
    found = (FacetCount(iris[each], labels[each], int(counts[each])) for each in columns if counts[each])
    return tuple(sorted(found, key=lambda facet: (-facet.count, facet.label, facet.value)))
