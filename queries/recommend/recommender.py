"""Ranks hotels by the cosine between their features and those of the liked ones."""

from collections.abc import Iterator, Sequence

import numpy as np

from queries.recommend.features import LINKS, Weights, features_of
from queries.recommend.results import Reason, Recommendation
from queries.search.catalogue import Catalogue
from queries.search.tables import Mask, Numbers

_MOST_REASONS = 8


class Recommender:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._features = features_of(catalogue)
        self._hotel_counts = self._features.hotel_counts
        self._vectors = self._features.vectors(Weights())

    def recommend(self, liked: Sequence[int], allowed: Mask, limit: int) -> list[Recommendation]:
        """A hotel that shares nothing with the liked ones is never offered."""
        taste = np.asarray(self._vectors[sorted(set(liked))].sum(axis=0), np.float64)
        taste /= np.linalg.norm(taste) or 1
        scores = self._vectors @ taste
        scores[list(liked)] = 0
        rows = np.flatnonzero((scores > 0) & allowed[: len(scores)])
        best = rows[np.argsort(-scores[rows], kind="stable")[:limit]].tolist()
        catalogue = self._catalogue
        return [
            Recommendation(
                catalogue.iris[row],
                catalogue.labels[row],
                catalogue.type_label(row),
                catalogue.location(row),
                catalogue.stars_of(row),
                round(float(scores[row]), 4),
                tuple(self._reasons(row, taste))[:_MOST_REASONS],
            )
            for row in best
        ]

    def _reasons(self, row: int, taste: Numbers) -> Iterator[Reason]:
        """Of a rooftop pool and a pool, only the rooftop pool is named."""
        catalogue, cells = self._catalogue, slice(*self._vectors.indptr[row : row + 2])
        columns = self._vectors.indices[cells]
        shares = self._vectors.data[cells] * taste[columns]
        order = [at for at in np.argsort(-shares, kind="stable").tolist() if shares[at] > 0]
        reasons = [self._reason(int(columns[at]), float(shares[at])) for at in order]
        implied = {above for each in reasons for above in catalogue.schema.ancestors(each.iri) - {each.iri}}
        return (reason for reason in reasons if reason.iri not in implied)

    def _reason(self, column: int, weight: float) -> Reason:
        catalogue = self._catalogue
        link, target = LINKS[self._features.links[column]], int(self._features.targets[column])
        if link == "stars":
            iri, label = "", f"{target} stars"
        elif link in ("near", "place"):
            iri, label = catalogue.iris[target], catalogue.labels[target]
        else:
            iri = catalogue.classes[target]
            label = catalogue.schema.label(iri)
        return Reason(link, iri, label, int(self._hotel_counts[column]), round(weight, 4))
