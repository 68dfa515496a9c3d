"""Turns a text into words, word pieces and the features that an uncased encoder cannot see."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import Self

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from extraction.network.lexicon import KINDS, Lexicon, Terms, stem
from extraction.text.html import FILLER

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

WINDOW_PIECES = 200
_MAX_PIECES_PER_WORD = 5
# A change of case or from digit to letter splits a word, since scraped text runs words together.
_WORD = regex.compile(
    rf"(\s*)(\p{{Lu}}*[\p{{Ll}}\p{{Lo}}\p{{Lm}}\p{{M}}{FILLER}]+|\p{{Lu}}+|\d+|(\S)(?:\3|{FILLER})*)"
)

_LOWER, _TITLE, _UPPER, _UNCASED, _CONTINUATION, _EDGE = range(6)
_GLUED, _SPACE, _WIDE, _LINE, _INDENTED_LINE, _PARAGRAPH = range(6)
_NAMELESS, _NOT_IN_NAME, _IN_NAME, _IN_NAME_WITH_NEIGHBOUR = range(4)
FEATURE_VALUES = (6, 6, 4, 1 + len(KINDS))
"""How many values each feature has: letter case, the gap before, the record's name, and the lexicon."""


@dataclass(frozen=True, slots=True)
class Words:
    """The words of a text, or some of them, as parallel arrays."""

    starts: Ints
    ends: Ints
    sentences: Ints
    features: Ints
    pieces: list[tuple[int, ...]]

    def __len__(self) -> int:
        return len(self.pieces)

    def select(self, indexes: Ints) -> Self:
        pieces = [self.pieces[index] for index in indexes.tolist()]
        arrays = (self.starts, self.ends, self.sentences, self.features)
        starts, ends, sentences, features = (array[indexes] for array in arrays)
        return type(self)(starts, ends, sentences, features, pieces)

    def covering(self, spans: list[tuple[int, int]]) -> Ints:
        """For each span of characters, its first word and the word after its last."""
        starts, ends = np.array(spans, dtype=np.int64).reshape(-1, 2).T
        return np.stack([self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)], axis=1)

    def cuts(self, limit: int) -> list[tuple[int, int]]:
        """Even runs of words of at most `limit` pieces, broken between sentences where that is possible."""
        before = np.cumsum([0, *map(len, self.pieces)])
        cuts = [0]
        while (remaining := int(before[-1] - before[cuts[-1]])) > limit:
            used = before[cuts[-1]]
            low, high = before.searchsorted([used + limit // 4, used + limit], "right") - 1
            options = low + 1 + np.flatnonzero(np.diff(self.sentences[low : high + 1]))
            even = used + remaining / -(-remaining // limit)
            cuts.append(int(options[np.abs(before[options] - even).argmin()] if len(options) else high))
        return list(pairwise([*cuts, len(self)]))


@dataclass(frozen=True, slots=True)
class Window:
    """One input of the encoder."""

    pieces: Ints
    features: Ints
    first_pieces: Ints
    """Where each word starts among the pieces."""


class WordReader:
    def __init__(self, tokenizer: Tokenizer, terms: Terms) -> None:
        self._lexicon = Lexicon(terms)
        self._tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._analyse = lru_cache(maxsize=200_000)(self._analyse_word)

    def read(self, masked: str, sentence_starts: list[int], name: str | None) -> Words:
        found = _WORD.findall(masked.rstrip())
        if not found:
            nothing = np.zeros(0, dtype=np.int64)
            return Words(nothing, nothing, nothing, nothing.reshape(0, len(FEATURE_VALUES)), [])
        gaps, words, _ = zip(*found, strict=True)
        pieces, cases, stems = zip(*map(self._analyse, words), strict=True)
        lengths = np.array([list(map(len, gaps)), list(map(len, words))], dtype=np.int64)
        ends = lengths.sum(axis=0).cumsum()
        starts = ends - lengths[1]
        columns = (
            cases,
            list(map(_gap_kind, gaps)),
            self._name_matches(pieces, name),
            self._lexicon.mark(stems),
        )
        features = np.array(columns, dtype=np.int64)
        sentences = np.searchsorted(sentence_starts, starts, "right") - 1
        return Words(starts, ends, sentences, features.T, list(pieces))

    def windows(self, words: Words, limit: int = WINDOW_PIECES) -> list[Window]:
        windows = []
        for first, last in words.cuts(limit):
            pieces = words.pieces[first:last]
            counts = np.fromiter(map(len, pieces), np.int64)
            first_pieces = counts.cumsum() - counts + 1
            ids = np.fromiter(chain([self._opening], *pieces, [self._closing]), np.int64)
            counts[0] += 1
            counts[-1] += 1
            features = words.features[first:last].repeat(counts, axis=0)
            features[:, :2] = _CONTINUATION, _GLUED
            features[first_pieces] = words.features[first:last]
            features[[0, -1], 0] = _EDGE
            windows.append(Window(ids, features, first_pieces))
        return windows

    def is_one_piece(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def _analyse_word(self, word: str) -> tuple[tuple[int, ...], int, str]:
        word = word.replace(FILLER, "")
        ids = self._tokenizer.encode(word if word.isalnum() else _squeeze(word), add_special_tokens=False).ids
        case = (
            _LOWER
            if word.islower()
            else _TITLE
            if word.istitle()
            else _UPPER
            if word[:1].isupper()
            else _UNCASED
        )
        return tuple(ids[:_MAX_PIECES_PER_WORD]) or (self._closing,), case, stem(word)

    def _name_matches(self, pieces: tuple[tuple[int, ...], ...], name: str | None) -> list[int]:
        if not name:
            return [_NAMELESS] * len(pieces)
        own = [self._analyse(word)[0] for _, word, _ in _WORD.findall(name.strip())]
        singles, pairs = set(own), set(pairwise(own))
        matches = [_IN_NAME if word in singles else _NOT_IN_NAME for word in pieces]
        for index, pair in enumerate(pairwise(pieces)):
            if matches[index] != _NOT_IN_NAME and pair in pairs:
                matches[index] = matches[index + 1] = _IN_NAME_WITH_NEIGHBOUR
        return matches


def _squeeze(word: str) -> str:
    """A rule of dashes or a row of stars says no more than one."""
    return word[0] if len(set(word)) == 1 else word


@lru_cache(maxsize=1024)
def _gap_kind(gap: str) -> int:
    if "\n" in gap:
        return _PARAGRAPH if gap.count("\n") > 1 else _LINE if gap.endswith("\n") else _INDENTED_LINE
    return (_GLUED, _SPACE, _WIDE)[min(len(gap), 2)]
