"""Hotels as rows of a sparse matrix, with a column for each thing that two of them can share."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from ontology.schema import SG
from queries.recommend.results import Link
from queries.search.catalogue import Catalogue
from queries.search.tables import Numbers, Rows

LINKS: tuple[Link, ...] = ("facility", "near", "place", "type", "stars")
_MOST_STARS = 7


@dataclass(frozen=True, slots=True)
class Weights:
    """How much each kind of link counts. benchmarks/recommendations.py tries others."""

    facility: float = 1.0
    near: float = 1.0
    place: float = 1.0
    type: float = 1.0
    stars: float = 1.0
    rarity: float = 0.5
    """The power to which a feature's inverse frequency is raised."""


@dataclass(frozen=True, slots=True)
class Features:
    matrix: csr_array
    """1 where a hotel has a feature."""
    links: Rows
    """Each column's place in `LINKS`."""
    targets: Rows
    """Each column's class, place or number of stars."""

    @property
    def hotel_counts(self) -> Rows:
        return np.bincount(self.matrix.indices, minlength=len(self.links))

    def column_weights(self, weights: Weights) -> Numbers:
        """The rarer a feature, the more it counts."""
        rarity = np.log1p(self.matrix.shape[0] / np.maximum(self.hotel_counts, 1)) ** weights.rarity
        by_link: Numbers = np.array([getattr(weights, link) for link in LINKS])[self.links]
        return np.asarray(rarity * by_link, np.float64)

    def vectors(self, weights: Weights) -> csr_array:
        """Of length 1, so that their products are cosines."""
        weighted = csr_array(self.matrix @ diags_array(self.column_weights(weights)))
        lengths = np.sqrt(np.asarray(weighted.power(2).sum(axis=1), np.float64))
        vectors = csr_array(diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted)
        vectors.sort_indices()
        return vectors


def features_of(catalogue: Catalogue) -> Features:
    schema, hotels = catalogue.schema, catalogue.tables.hotel_count
    # To share some food and drink, or to be an accommodation, says nothing.
    is_specific = [
        len(schema.ancestors(cls)) > 2 or len(schema.descendants(cls)) == 1 for cls in catalogue.classes
    ]
    is_type = [cls != SG + "Accommodation" for cls in catalogue.classes]
    rated = np.flatnonzero((catalogue.stars[:hotels] >= 1) & (catalogue.stars[:hotels] <= _MOST_STARS))
    stars = csr_array(
        (np.ones(len(rated)), (rated, catalogue.stars[rated].astype(int))), (hotels, _MOST_STARS + 1)
    )
    blocks: list[tuple[csr_array, Rows]] = [
        (catalogue.has.matrix, np.flatnonzero(is_specific)),
        (catalogue.near.matrix, np.flatnonzero(catalogue.near.column_sizes)),
        (catalogue.located.matrix, np.flatnonzero(catalogue.located.column_sizes)),
        (catalogue.types.matrix, np.flatnonzero(is_type)),
        (stars, np.arange(_MOST_STARS + 1)),
    ]
    return Features(
        csr_array(hstack([matrix[:hotels][:, columns] for matrix, columns in blocks], format="csr")),
        np.repeat(np.arange(len(LINKS)), [len(columns) for _, columns in blocks]),
        np.concatenate([columns for _, columns in blocks]),
    )
