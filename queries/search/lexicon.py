"""The names that a search can recognise: the ontology's classes and the graph's own places."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from ontology.schema import LABEL, PREFIXES, SG, is_english
from ontology.vocabulary import Vocabulary
from ontology.words import fold, key
from queries.search.catalogue import Catalogue
from queries.search.sentence import Sentence, Word

_SYNONYM = PREFIXES["skos"] + "altLabel"
_BRACKETED = re.compile(r"\s*\(([^)]*)\)")
_LONGEST_FACILITY = 5
_AREAS = ("area", "neighbourhood", "neighborhood", "location", "district", "street")
_LEAST_SIMILARITY = 85
_SHORTEST_MISSPELLING = 5


class Lexicon:
    """The tables are by `ontology.words.key`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._schema = catalogue, catalogue.schema
        self.vocabulary = Vocabulary(self._schema)
        accommodations = self._schema.descendants(SG + "Accommodation")
        defined = accommodations & self._schema.defined_classes
        self.types = self._table(accommodations - defined, foreign=True)
        self.themes = {
            name.removesuffix("accommodation"): cls
            for name, cls in self._table(defined, foreign=False).items()
        }
        """Defined classes, by what is said before a type: "beach", "family friendly" or "family"."""
        self.themes |= {name.removesuffix("friendly"): cls for name, cls in self.themes.items()}
        self.place_kinds = self._table(self._schema.descendants(SG + "PointOfInterest"), foreign=False)
        for name, cls in list(self.place_kinds.items()):
            self.place_kinds.setdefault(name.removesuffix("station") or name, cls)  # "near the metro"

        self.places: dict[str, list[int]] = {}
        """Namesakes come best known first."""
        self._places_by_word: dict[str, set[int]] = defaultdict(set)
        names = [*enumerate(catalogue.labels), *catalogue.tables.other_names]
        of_places = [(row, name) for row, name in names if catalogue.is_place[row]]
        for row, name in sorted(of_places, key=lambda pair: (-catalogue.links[pair[0]], pair[0])):
            codes = [code for code in _BRACKETED.findall(name) if code.isupper()]
            for words in {fold(each) for each in (name, _BRACKETED.sub("", name), *codes)} - {()}:
                namesakes = self.places.setdefault("".join(words[words[0] == "the" :]), [])
                namesakes += [row] * (row not in namesakes)
                for word in words:
                    self._places_by_word[word].add(row)
        self._place_keys = list(self.places)

    def facility(self, sentence: Sentence, at: int) -> tuple[int, str | None]:
        """The end and class of the facility that is named here. A garden view is none, nor is a safe area."""
        end, cls = sentence.longest_by(at, _LONGEST_FACILITY, lambda ws: self._facility([w.text for w in ws]))
        follows = sentence.key(end) if end < sentence.phrase_end(at) else ""
        is_adjective = (
            sentence.key(at) == "safe" and end == at + 1 and (follows in _AREAS or follows in self.types)
        )
        return (at, None) if follows == "view" or is_adjective else (end, cls)

    def _facility(self, words: Sequence[str]) -> str | None:
        """The class that the words name, if each of them counts: "rooftop infinity pool", not "gym pool"."""
        vocabulary = self.vocabulary
        for start in range(len(words)):
            head = " ".join(words[start:])
            if named := vocabulary.exact_facility_class(head):
                if not start:
                    return named
                plain = vocabulary.facility_class(head)
                if all(
                    vocabulary.facility_class(f"{word} {head}") not in (plain, None) for word in words[:start]
                ):
                    return vocabulary.facility_class(" ".join(words))
        return None

    def is_facility_word(self, word: Word) -> bool:
        return self.vocabulary.exact_facility_class(word.text) is not None

    def is_label(self, word: Word, cls: str) -> bool:
        return word.key in fold(self._schema.label(cls)) or word.is_filler

    def guess_place(self, name: str) -> list[int]:
        """The best known place with all these words in its name, or else the places of a similar name."""
        holding = [self._places_by_word.get(word, set()) for word in fold(name)]
        if holding and (found := set.intersection(*holding)):
            return [min(found, key=lambda row: (-self._catalogue.links[row], row))]
        if len(wanted := key(name)) < _SHORTEST_MISSPELLING:
            return []
        similar = process.extractOne(
            wanted, self._place_keys, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY
        )
        return self.places[similar[0]] if similar else []

    def _table(self, classes: Iterable[str], foreign: bool) -> dict[str, str]:
        """A name given twice goes to the finer class."""
        schema = self._schema
        return {
            key(name): cls
            for cls in sorted(classes, key=lambda cls: (len(schema.ancestors(cls)), cls))
            for name in (
                schema.label(cls),
                *(
                    text.value
                    for text in (*schema.texts(cls, LABEL), *schema.texts(cls, _SYNONYM))
                    if foreign or is_english(text)
                ),
            )
        }
