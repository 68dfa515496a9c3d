"""From words to classes, by the labels and synonyms of the schema and its extensions."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from operator import itemgetter

from pyoxigraph import Literal

from ontology.schema import LABEL, PREFIXES, SG, Schema, is_english
from ontology.words import Names, Words, fold, key

_SYNONYM = PREFIXES["skos"] + "altLabel"
_HIDDEN_SYNONYM = PREFIXES["skos"] + "hiddenLabel"
_CACHE_SIZE = 1 << 15

# The word sets hold folded words, so singulars.
_NEUTRAL_BEFORE = frozenset(
    fold("a an the free complimentary paid private shared guest own onsite large small spacious modern")
)
_SPACES = frozenset(fold("area room space section"))
_NEUTRAL_AFTER = _SPACES | frozenset(
    fold(
        "service facilities amenities access system unit option available provided offered "
        "included allowed permitted welcome accepted free complimentary onsite daily only 24 7 hours"
    )
)
_OPENS_QUALIFIER = frozenset(
    fold(
        "with without in on at for to from by of upon near inside outside throughout during per like "
        "available served open"
    )
)
_NEGATIONS = frozenset(fold("no not non without"))
_OPENS_SURROUNDINGS = frozenset(fold("near by next close opposite from to with behind"))
_PARTICLES = frozenset(fold("de du des d del della di do da la le l"))
_PLACE_SUFFIXES = frozenset(fold("north south east west n s e w ne nw se sw terminal"))
_ESTABLISHMENTS = frozenset(
    fold("mall plaza galleria festival outlet market cinema hotel resort inn hostel restaurant cafe lounge")
)
# Modifiers that hold a preposition but open no qualifier.
_MODIFIER = re.compile(
    r"\b(?:in (?:room|unit|house|suite|ground)|on (?:site|call|demand|premise)|state of the art"
    r"|(?:walk|built|eat|stand|roll|drive) in|(?:made|cooked) to order"
    r"|^(?:use of|access to|outside|inside))\b"
)

QUALIFIER = re.compile(r"[(\[:;]|\s[-?]\s|[–—]")
"""Punctuation after which a phrase only adds detail: "Pool - open all year"."""
_PLACE_QUALIFIER = re.compile(r"[(\[,]")


class Vocabulary:
    """Classes are full IRI strings. Every look-up is memoised, and a table is built when first needed.

    >>> vocabulary = Vocabulary(Schema.load())
    >>> vocabulary.facility_class("heated outdoor swimming pool").removeprefix(SG)
    'OutdoorPool'
    >>> vocabulary.place_kind("Airport Road").removeprefix(SG)
    'Street'
    """

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        memoised = lru_cache(_CACHE_SIZE)
        self.facility_class = memoised(self._facility_class)
        self.exact_facility_class = memoised(self._exact_facility_class)
        self.place_kind = memoised(self._place_kind)
        self.accommodation_type = memoised(self._accommodation_type)

    def facility_names(self, cls: str) -> tuple[str, ...]:
        """The English label, then the synonyms that name the class wherever they stand."""
        names = (text.value for text in self._names(cls) if is_english(text))
        return tuple(dict.fromkeys([self.schema.label(cls), *names]))

    def _exact_facility_class(self, phrase: str) -> str | None:
        """The class that the whole phrase names, in any language."""
        return self._facilities.whole(fold(phrase))

    def _facility_class(self, phrase: str, concept: str | None = None) -> str | None:
        """The finest class that the head of the phrase names; with `concept`, that class or one below it."""
        words = fold(phrase)
        head, *details = QUALIFIER.split(phrase, 1)
        found = self._facilities.whole(words) or self._head(fold(head))
        detail = self._facilities.whole(fold(details[0])) if details else None
        if found and detail and self._is_below(detail, found):
            found = detail
        if concept and not (found and self._is_below(found, concept)):
            named = (cls for _, cls in self._heads.within(words) if self._is_below(cls, concept))
            found = next(named, concept)
        return found and self._refine(found, words)

    def _head(self, words: Words) -> str | None:
        """English puts the head last, before any preposition: "pool towels", "towels for the pool"."""
        opening = next((at for at, word in enumerate(words) if word not in _NEUTRAL_BEFORE), 0)
        last = self._heads.ending(words)
        for cut in [*(at for at, word in enumerate(words) if at and word in _OPENS_QUALIFIER), len(words)]:
            if last and last[0] < cut < len(words):
                continue  # The preposition is part of a name: "free breakfast in bed".
            ends = [cut]
            while ends[-1] > 1 and words[ends[-1] - 1] in _NEUTRAL_AFTER:
                ends.append(ends[-1] - 1)
            for end in ends:
                # A weak name does not survive before a space: a "bath room" is no bath.
                whole = self._facilities.whole(words[opening:end])
                if whole and _SPACES.isdisjoint(words[end:cut]):
                    return whole
            # The name that starts first: "dry cleaning service" is no "cleaning service".
            if heads := [head for end in ends if (head := self._heads.ending(words, end))]:
                start, found = min(heads, key=itemgetter(0))
                return None if _follows_preposition(words, start) else found
        return None

    def _refine(self, cls: str, words: Words) -> str:
        """Follows cues downward; of two, the later one is nearer the head and wins."""
        for start, finer in self._cues(cls).within(words):
            if not (start and words[start - 1] in _NEGATIONS):
                return self._refine(finer, words)
        return cls

    def _place_kind(self, name: str) -> str | None:
        """The kind of place that the name itself shows. Cities and countries are a gazetteer's job."""
        words = fold(_PLACE_QUALIFIER.split(name, 1)[0])
        while len(words) > 1 and (words[-1].isdigit() or words[-1] in _PLACE_SUFFIXES):
            words = words[:-1]
        if words[:1] == ("the",):
            words = words[1:]
        last = self._place_endings.ending(words)
        if "of" in words and (of := words.index("of")):
            # "University of Chicago Hospital" is a hospital, "Museum of the Royal Palace" a museum.
            owner = words[of + 1 : last[0]] if last else ()
            if not (last and last[0] < of) and (not owner or owner[0] == "the"):
                last = self._place_endings.ending(words, of)
        first = self._place_openings.opening(words)
        # "Rue du Temple" is a street.
        kind = last[1] if last and not (first and last[0] and words[last[0] - 1] in _PARTICLES) else first
        # A branch is called after where it stands: "Harbour Mall Bondi Beach" is no beach.
        is_branch = kind in (SG + "Beach", SG + "Airport") and not _ESTABLISHMENTS.isdisjoint(words[1:-2])
        return None if is_branch or kind in (SG + "City", SG + "Country") else kind

    def _accommodation_type(self, text: str) -> str | None:
        """The type in a `type` field or a name. The last one wins, but "Hotel Villa Sol" is a hotel."""
        words = fold(text)
        cut = next((at for at, word in enumerate(words) if at and word in _OPENS_SURROUNDINGS), len(words))
        if last := self._types.ending(words, cut):
            return last[1]
        named = [cls for _, cls in self._types.within(words[:cut])]
        return SG + "Hotel" if SG + "Hotel" in named else next(iter(named), None)

    def _is_below(self, cls: str, ancestor: str) -> bool:
        return ancestor in self.schema.ancestors(cls)

    def _names(self, cls: str) -> list[Literal]:
        labels = self.schema.texts(cls, LABEL) or [Literal(self.schema.label(cls))]
        return [*labels, *self.schema.texts(cls, _SYNONYM)]

    def _all_names(self, cls: str) -> list[Literal]:
        local_name = Literal(re.split("[#/]", cls)[-1])
        return [local_name, *self._names(cls), *self.schema.texts(cls, _HIDDEN_SYNONYM)]

    def _below(self, root: str) -> frozenset[str]:
        return self.schema.descendants(root) - self.schema.ancestors(root)

    def _table(self, classes: Iterable[str], names: Callable[[str], Iterable[Literal]]) -> Names:
        """A name given twice goes to the finer class, so an extension can take over a synonym."""
        ordered = sorted(classes, key=lambda cls: (len(self.schema.ancestors(cls)), cls))
        return Names({name: cls for cls in ordered for text in names(cls) if (name := key(text.value))})

    @cached_property
    def _facilities(self) -> Names:
        return self._table(self._below(SG + "Facility"), self._all_names)

    @cached_property
    def _heads(self) -> Names:
        return self._table(self._below(SG + "Facility"), lambda cls: filter(is_english, self._names(cls)))

    @cached_property
    def _cues(self) -> Callable[[str], Names]:
        @lru_cache(_CACHE_SIZE)
        def below(cls: str) -> Names:
            # A group's concepts are too far apart for one word to choose between them.
            finer = self._below(cls) if len(self.schema.ancestors(cls)) > 2 else ()
            return self._table(finer, lambda each: self.schema.texts(each, SG + "cue"))

        return below

    @cached_property
    def _place_endings(self) -> Names:
        return self._table(self._below(SG + "Place"), self._names)

    @cached_property
    def _place_openings(self) -> Names:
        def names(cls: str) -> list[Literal]:
            foreign = [text for text in self._names(cls) if not is_english(text)]
            return [*foreign, *self.schema.texts(cls, SG + "nameStartsWith")]

        return self._table(self._below(SG + "Place"), names)

    @cached_property
    def _types(self) -> Names:
        return self._table(self._below(SG + "Accommodation") - self.schema.defined_classes, self._all_names)


def _follows_preposition(words: Words, start: int) -> bool:
    """Whether the name at `start` is only a qualifier, as in "view of the pool"."""
    before = " ".join(words[:start])
    return not _OPENS_QUALIFIER.isdisjoint(_MODIFIER.sub("", before).split())
