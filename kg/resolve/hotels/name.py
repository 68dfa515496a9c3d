"""A hotel's name, split into the words that identify it and the words that do not."""

import re
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from kg.resolve.hotels import lexicon
from kg.resolve.names import fold

_PHRASES = re.compile(
    r"\b(?:bed (?:and )?breakfast|b (?:and )?b|guest house|serviced? apartment|apartment hotel|premier inn"
    r"|holiday inn|best western|four seasons|four points|days inn|quality inn|residence inn"
    r"|motel 6|super 8)\b"
)
_AS_ONE_WORD = {
    "bedandbreakfast": "bb",
    "bedbreakfast": "bb",
    "bandb": "bb",
    "serviceapartment": "apartments",
    "servicedapartment": "apartments",
    "apartmenthotel": "aparthotel",
}
_FRANCHISE_LABEL = re.compile(r"\b(?:(?:hotel|collection|capital) o|spot on|oyo)\b(?: \d{3,}\b)?")
_DISTANCE = re.compile(r"\b\d+ ?(?:k?ms?|mins?|minutes|metres|meters|miles?) (?:walk )?(?:from|to)\b")
_INITIALS = re.compile(r"\b[a-z](?: [a-z]\b)+")
_COUNTED_ROOMS = re.compile(r"\d(?:b[a-z]*\d?)+$")
_COMMONPLACE_WEIGHT = 0.5
_ASIDE_WEIGHT = 0.2
_MINOR = lexicon.LODGING | lexicon.FRANCHISE | lexicon.UNIT | lexicon.TAIL | lexicon.RENAMED
_VAGUE = _MINOR | lexicon.COMMONPLACE | lexicon.CHAINS


class Name(NamedTuple):
    words: tuple[str, ...]
    key: str
    """The same for names that differ only in word order, punctuation and words such as "hotel"."""
    core: dict[str, float]
    """Each identifying word, with its weight before anything is known of its rarity."""
    letters: str
    """The core without spaces, in which "Ganga Sagar" and "Gangasagar" find each other."""
    numbers: frozenset[str]
    branch: frozenset[str]
    chain: frozenset[str]
    is_advert: bool

    @property
    def is_distinctive(self) -> bool:
        """Unlikely to be used twice in a city."""
        return any(word not in _VAGUE and not word[0].isdigit() for word in self.core)

    def has_word(self, word: str) -> bool:
        """Allows for another spelling, and for words run together or split."""
        if word in self.core or word == self.letters:
            return True
        if len(word) < 5 or len(self.letters) < len(word) - 1:
            return len(word) == 4 and word in self.letters
        return partial_ratio(word, self.letters, score_cutoff=82) > 0

    def agrees_with(self, other: "Name") -> bool:
        """One is the other, or a shorter form of it that drops no word which marks a branch."""
        return self.branch == other.branch and (self._is_within(other) or other._is_within(self))

    def _is_within(self, other: "Name") -> bool:
        least = min(_COMMONPLACE_WEIGHT, max(self.core.values()))
        return all(other.has_word(word) for word, weight in self.core.items() if weight >= least)

    @property
    def is_rare(self) -> bool:
        """Unlikely to be used twice anywhere."""
        return self.is_distinctive and (len(self.core) > 1 or len(self.letters) > 7)


def read_name(text: str) -> Name:
    folded = _PHRASES.sub(_join_phrase, _FRANCHISE_LABEL.sub("", fold(text)))
    folded = _INITIALS.sub(lambda match: match[0].replace(" ", ""), _DISTANCE.sub("near", folded))
    words = tuple(word for word in folded.split() if word not in lexicon.FILLER)
    core = _core(words)
    return Name(
        words=words,
        key=" ".join(sorted(set(words))),
        core=core,
        letters="".join(core),
        numbers=frozenset(word for word in core if word.isdigit()),
        branch=lexicon.BRANCH.intersection(core),
        chain=_chain(words),
        is_advert=not lexicon.UNIT.isdisjoint(words) or any(map(_COUNTED_ROOMS.match, words)),
    )


def _join_phrase(match: re.Match[str]) -> str:
    word = match[0].replace(" ", "")
    return _AS_ONE_WORD.get(word, word)


def _chain(words: tuple[str, ...]) -> frozenset[str]:
    chains = lexicon.CHAINS.intersection(words)
    if not chains or not lexicon.RENAMED.isdisjoint(words):
        return frozenset()
    sub_brands = {after for word, after in pairwise(words) if word in chains and after in lexicon.SUB_BRANDS}
    return (chains - lexicon.PARENT_CHAINS or chains) | sub_brands


def _core(words: tuple[str, ...]) -> dict[str, float]:
    core: dict[str, float] = {}
    emphasis = 1.0
    for word in words:
        if word in lexicon.TAIL and core:
            emphasis = _ASIDE_WEIGHT
        elif word in lexicon.RENAMED:
            emphasis = 1.0
        elif word not in _MINOR:
            commonplace = word in lexicon.COMMONPLACE or len(word) == 1
            core.setdefault(word, emphasis * (_COMMONPLACE_WEIGHT if commonplace else 1.0))
    return core or dict.fromkeys(words, _ASIDE_WEIGHT)
