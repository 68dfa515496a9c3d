"""Marks the words that the ontology knows. A small encoder alone is unsure which nouns are facilities."""

import re
from collections.abc import Mapping, Sequence

from extraction.mentions import CONCEPTS, OTHER
from ontology.schema import SG
from ontology.vocabulary import Vocabulary

KINDS = (*CONCEPTS, "Place", "Accommodation")
Terms = Mapping[str, Sequence[str]]
"""The English names of each of `KINDS`."""


def ontology_terms(vocabulary: Vocabulary) -> Terms:
    """A model keeps the terms that it was trained with, so its answers do not move with the ontology."""
    schema = vocabulary.schema
    classes = {
        kind: schema.descendants(SG + kind) - schema.defined_classes for kind in KINDS if kind != OTHER
    }
    classes[OTHER] = schema.descendants(SG + "Facility").difference([SG + "Facility"], *classes.values())
    return {
        kind: sorted({name.lower() for cls in classes[kind] for name in vocabulary.facility_names(cls)})
        for kind in KINDS
    }


def stem(word: str) -> str:
    word = word.lower()
    return word[:-1] if len(word) > 2 and word.endswith("s") else word


class Lexicon:
    def __init__(self, terms: Terms) -> None:
        # Keys have no spaces or hyphens, so "hair dryer", "hair-dryer" and "hairdryer" are one.
        self._kinds: dict[str, int] = {}
        self._beginnings: set[str] = set()
        for kind, names in terms.items():
            for name in names:
                stems = [stem(word) for word in re.findall(r"[^\W\d_]+|\d+|[^\s-]", name)]
                self._kinds.setdefault("".join(stems), 1 + KINDS.index(kind))
                self._beginnings.update("".join(stems[:count]) for count in range(1, len(stems) + 1))

    def mark(self, stems: Sequence[str]) -> list[int]:
        """For each word 0, or 1 + the index of the kind of the longest term that covers it."""
        marks = [0] * len(stems)
        covered = 0
        for first in [index for index, word in enumerate(stems) if word in self._beginnings]:
            if first < covered:
                continue
            key = ""
            for last in range(first, len(stems)):
                if stems[last] != "-":
                    key += stems[last]
                    if key not in self._beginnings:
                        break
                    if kind := self._kinds.get(key):
                        covered = last + 1
                        marks[first:covered] = [kind] * (covered - first)
        return marks
