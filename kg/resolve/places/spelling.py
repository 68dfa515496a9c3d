"""A place name's standard form, and the key that its spellings share."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from kg.resolve.names import fold, tidy
from kg.resolve.places import words as lists

_CODE = re.compile(r"\s*\(\s*([A-Z]{3,4})\s*\)")
# Templates add the word to names that have it already.
_ECHO = re.compile(r"\b(Airport|Station) \1$")
_ORDINAL_OR_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|ft|er|e|eme)?")
# Where romanisations of one name differ: Thong Lo(r), Sat(h)o(r)n, Mu(e)ang, Ek(k)amai, Sukhum[vw]it.
_UNHEARD = re.compile(r"(?<=[bdgkpt])h|(?<=o)r(?=n?$)|(?<=u)e(?=a)|([a-z])(?=\1)")
_VOWELS = re.compile(r"(?<=.)[aeiouy](?=.)")
_SHORTEST_WITH_A_SLIP = 9


@dataclass(frozen=True, slots=True, eq=False)
class Spelling:
    label: str
    words: tuple[str, ...]
    proper: tuple[str, ...]
    """The words that set the name apart: none in "Old Town", one in "Kalia Road"."""
    key: str
    code: str | None
    """A bracketed code such as "(DMK)"."""


def spell(name: str) -> Spelling | None:
    """None for what cannot name a place.

    >>> spell("the Don Mueang Int'l Airport (DMK)").key == spell("Don Muang airport").key
    True
    """
    label = tidy(name)
    code = _CODE.search(label)
    label = _ECHO.sub(r"\1", _CODE.sub("", label)).strip(" ,;:-–*/@").removeprefix("the ")
    words = standard_words(label)
    letters = "".join(words)
    if len(letters) < 2 or letters.isdigit() or letters in lists.NOT_PLACES:
        return None
    proper = tuple(word for word in words if not is_common(word))
    return Spelling(label, words, proper, key_of(words), code[1] if code else None)


def is_common(word: str) -> bool:
    return word in lists.COMMON or (word < "a" and _ORDINAL_OR_NUMBER.fullmatch(word) is not None)


def standard_words(name: str) -> tuple[str, ...]:
    """Abbreviations written out, and words that may be left off left off.

    >>> standard_words("St. Paul St"), standard_words("BTS Nana")
    (('saint', 'paul', 'street'), ('nana', 'station'))
    """
    words = [lists.STANDARD_FORMS.get(word, word) for word in fold(name).split() if word != "the"]
    for at, word in enumerate(words):
        if word in lists.STREET_OR_TITLE:
            street, title = lists.STREET_OR_TITLE[word]
            ends_a_street = at > 0 and all(map(is_common, words[at + 1 : at + 2]))
            words[at] = street if ends_a_street else title
    if len(words) < 2:
        return tuple(words)
    if "airport" in words:
        words = [word for word in words if word != "international"]
    elif words[-1] in lists.DISTRICT_WORDS:
        if not all(map(is_common, words)) or " ".join(words[:-1]) in lists.QUARTERS:
            words.pop()
    elif _is_station(words):
        words = [word for word in words if word not in lists.STATION_FILLERS] + ["station"]
    return tuple(words)


def _is_station(words: list[str]) -> bool:
    if words[-1] == "stop":
        return words[-2] in lists.STATION_FILLERS
    return words[-1] == "station" or words[-1] in lists.RAIL_SYSTEMS or words[0] in ("bts", "mrt")


@lru_cache(1 << 16)
def sound(word: str) -> str:
    return _UNHEARD.sub("", word).replace("w", "v")


def outline(word: str) -> str:
    """A long word without its inner vowels, which "Muhammed" and "Mohammed" share."""
    return _VOWELS.sub("", sound(word)) if len(word) > 5 else sound(word)


def key_of(words: tuple[str, ...]) -> str:
    """Spaces do not count ("Khao San", "Khaosan"), except between two numbers."""
    return "".join(f"{word}." if word.isdigit() else sound(word) for word in words)


def slips(uses: Counter[Spelling]) -> dict[str, str]:
    """For the key of a long name that is one vowel away from a more used name, that name's key."""
    weights: Counter[str] = Counter()
    for spelling, count in uses.items():
        if sum(map(len, spelling.proper)) >= _SHORTEST_WITH_A_SLIP - 1:
            weights[spelling.key] += count
    long_enough = {s.key for s in uses if max(map(len, s.proper), default=0) >= _SHORTEST_WITH_A_SLIP}
    kept: defaultdict[str, list[str]] = defaultdict(list)
    corrected = {}
    for key in sorted(weights, key=lambda key: (-weights[key], key)):
        alike = kept[_VOWELS.sub("", key)]
        for usual in alike:
            if (key in long_enough or usual in long_enough) and _one_edit_apart(key, usual):
                corrected[key] = usual
                break
        else:
            alike.append(key)
    return corrected


def _one_edit_apart(a: str, b: str) -> bool:
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    return a[at + 1 :] in (b[at + 1 :], b[at:]) or a[at:] == b[at + 1 :]
