"""Folding of spelling variants, and tables that find names among folded words."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

Words = tuple[str, ...]

_ACCENTS = re.compile("[\u0300-\u036f]")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_POSSESSIVE = re.compile(r"['’`]+s\b")
# The range adds the vowel signs of Indic scripts and Thai, which \w leaves out.
_WORD = re.compile(r"\d+|(?:[^\W\d_]|[\u0900-\u0e7f])+")
_SPELLINGS = {"center": "centre", "theater": "theatre", "hr": "hour", "hrs": "hour", "h": "hour"}


def fold(text: str) -> Words:
    """The words of a text, without case, accents, punctuation or plural endings.

    >>> fold("Children's Cafés & BusinessCenter (24hrs)")
    ('children', 'cafe', 'and', 'business', 'centre', '24', 'hour')
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    text = _POSSESSIVE.sub("", _CAMEL_CASE.sub(" ", text).casefold()).replace("&", " and ")
    return tuple(_SPELLINGS.get(word, word) for word in map(_singular, _WORD.findall(text)))


def key(text: str) -> str:
    """What all spellings of a name share. It has no spaces, so "hair dryer" is "hairdryer"."""
    return "".join(fold(text))


def _singular(word: str) -> str:
    if not word.endswith("s") or len(word) < 3 or (word.endswith(("ss", "us")) and word != "menus"):
        return word
    if word.endswith("ies") and not word.endswith(("movies", "series")):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "buses")) else word[:-1]


class Names:
    """Finds classes by the keys of their names. The longest name always wins."""

    def __init__(self, classes: Mapping[str, str]) -> None:
        self._classes = classes
        self._longest = max(map(len, classes), default=0)

    def whole(self, words: Words) -> str | None:
        return self._classes.get("".join(words))

    def ending(self, words: Words, end: int | None = None) -> tuple[int, str] | None:
        """Where the name that ends at `end` (or with the last word) starts, and its class."""
        found, name = None, ""
        for start in reversed(range(len(words) if end is None else end)):
            name = words[start] + name
            if len(name) > self._longest:
                break
            if name in self._classes:
                found = start, self._classes[name]
        return found

    def opening(self, words: Words) -> str | None:
        ends = range(min(len(words), self._longest), 0, -1)
        return next(filter(None, (self.whole(words[:end]) for end in ends)), None)

    def within(self, words: Words) -> Iterator[tuple[int, str]]:
        """The start and class of each name among the words, last first, without overlaps."""
        end = len(words)
        while end:
            found = self.ending(words, end)
            if found:
                yield found
            end = found[0] if found else end - 1
