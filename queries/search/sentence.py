"""The words of one search. `at` and `end` number words; `start` and `stop` are offsets in the text."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import regex

from ontology.words import key
from queries.search.nearness import Limit
from queries.search.wording import FILLERS

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’][st]\b)?|&", regex.IGNORECASE)
_LONGEST_NAME = 10
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Span:
    """A facility or a place that the extractor found."""

    start: int
    stop: int
    facility: str | None = None
    """Its class; None for a place."""


@dataclass(frozen=True, slots=True)
class Distance:
    start: int
    stop: int
    limit: Limit


@dataclass(frozen=True, slots=True)
class Reading:
    """What the extractor makes of the words."""

    spans: tuple[Span, ...] = ()
    distances: tuple[Distance, ...] = ()


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    stop: int
    text: str
    key: str

    @property
    def is_filler(self) -> bool:
        return self.text.lower() in FILLERS


class Sentence:
    def __init__(self, text: str, reading: Reading) -> None:
        self.text, self.reading = text, reading
        self.lowered = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
        self.words = [Word(*found.span(), found[0], key(found[0])) for found in _WORD.finditer(text)]
        self._starts = [word.start for word in self.words]

    def __len__(self) -> int:
        return len(self.words)

    def key(self, at: int) -> str:
        return self.words[at].key if 0 <= at < len(self) else ""

    def start(self, at: int) -> int:
        return self._starts[at] if at < len(self) else len(self.text)

    def stop(self, end: int) -> int:
        return self.words[min(end, len(self)) - 1].stop

    def after(self, offset: int) -> int:
        return bisect_left(self._starts, offset)

    def typed(self, at: int, end: int) -> str:
        return self.text[self.start(at) : self.stop(end)]

    def is_unbroken(self, at: int, end: int) -> bool:
        return not any(mark in self.typed(max(at, 0), end) for mark in ",;")

    def is_capitalised(self, at: int) -> bool:
        """In a way that tells a name: not first, and not like every other word."""
        return at > 0 and self.words[at].text[0].isupper() and any(w.text.islower() for w in self.words)

    def phrase_end(self, at: int) -> int:
        """The next filler word or comma."""
        end = at
        while end < len(self) and not self.words[end].is_filler and self.is_unbroken(at, end + 1):
            end += 1
        return end

    def longest(self, at: int, table: Mapping[str, T]) -> tuple[int, T | None]:
        """The end and value of the longest name that starts here, in a table by `ontology.words.key`."""
        return self.longest_by(at, _LONGEST_NAME, lambda words: table.get("".join(w.key for w in words)))

    def longest_by(self, at: int, most: int, find: Callable[[list[Word]], T | None]) -> tuple[int, T | None]:
        for end in range(min(at + most, len(self)), at, -1):
            if (found := find(self.words[at:end])) and self.is_unbroken(at, end):
                return end, found
        return at, None
