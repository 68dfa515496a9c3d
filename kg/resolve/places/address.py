"""Finding the places in a postal address."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.resolve.names import fold
from kg.resolve.places import words as lists
from kg.resolve.places.lexicon import Lexicon
from kg.resolve.places.spelling import is_common

_SEGMENT = re.compile(r"(?:&#?\w+;|(?! - )[^,;()|\n])+")
_TOKEN = re.compile(r"\b(?i:opp|no)\b\.?|\d{5,}|(?:&#?\w+;|(?!\d{5})\S)+")
_POSTCODE = re.compile(r"\d{4,}|[a-z]{1,2}\d[a-z\d]?|\d[a-z][a-z\d]|\d{3}")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|ft)")
_COMPOUND_STREET = re.compile(r"\w{3,}(?:strasse|straat|gasse|gatan|gade|weg)")
_NUMBERED = frozenset(("phase", "sector", "stage", "block", "zone", "soi", "route", "highway", "terminal"))
_JOINERS = frozenset(
    ("of", "de", "du", "la", "le", "del", "di", "en", "sur", "upon", "on", "and", "saint", "st")
)
_PREPOSITIONS = frozenset(("along", "at", "on", "in", "and"))
_LONGEST_NAME = 4


class Part(NamedTuple):
    start: int
    end: int
    is_street: bool = False


class _Token(NamedTuple):
    start: int
    end: int
    word: str


class AddressReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._words: dict[str, str] = {}
        self._segments: dict[tuple[str, bool], list[Part]] = {}

    def parts(self, address: str) -> list[Part]:
        """In order, less house numbers, postcodes, the premises and landmarks."""
        parts: list[Part] = []
        for segment in _SEGMENT.finditer(address):
            key, offset = (segment[0], not parts), segment.start()
            if key not in self._segments:
                self._segments[key] = list(self._read_segment(*key))
            parts += [
                Part(offset + start, offset + end, street) for start, end, street in self._segments[key]
            ]
        # What comes before the street is the name of a building, unless the gazetteer knows it.
        street = next((at for at, part in enumerate(parts) if part.is_street), 0)
        return [p for at, p in enumerate(parts) if at >= street or self._is_listed(address[p.start : p.end])]

    def _is_listed(self, text: str) -> bool:
        name = self._lexicon[text]
        return name is not None and name.is_listed

    def _word(self, token: str) -> str:
        if token not in self._words:
            word = fold(token).replace(" ", "")
            self._words[token] = lists.STANDARD_FORMS.get(word, word)
        return self._words[token]

    def _read_segment(self, text: str, is_first: bool) -> Iterator[Part]:
        tokens = [_Token(m.start(), m.end(), self._word(m[0])) for m in _TOKEN.finditer(text)]
        tokens = [token for token in tokens if token.word]
        tokens, listed = self._peel(text, tokens)
        cue = next((at for at in range(len(tokens)) if _is_cue(tokens, at)), len(tokens))
        if cue == len(tokens) or cue < len(tokens) - 1:
            # Otherwise the name that was peeled off is the landmark itself: "near Whitefield".
            yield from _street_and_district(tokens[:cue], is_first)
            yield from listed

    def _peel(self, text: str, tokens: list[_Token]) -> tuple[list[_Token], list[Part]]:
        """Takes postcodes and gazetteer names off the end, for addresses without commas."""
        listed: list[Part] = []
        while tokens:
            if _POSTCODE.fullmatch(tokens[-1].word) and not (tokens[1:] and tokens[-2].word in _NUMBERED):
                tokens = tokens[:-1]
                continue
            for at in range(max(len(tokens) - _LONGEST_NAME, 0), len(tokens)):
                if _can_end_before(tokens, at) and self._can_stand_alone(text, tokens, at):
                    listed.insert(0, _span(tokens[at:]))
                    tokens = tokens[:at]
                    break
            else:
                break
        return tokens, listed

    def _can_stand_alone(self, text: str, tokens: list[_Token], at: int) -> bool:
        """Nearly every word is a town somewhere, so it takes a well-known name to split "Gandhi Nagar"."""
        words = [token.word for token in tokens[at:]]
        # Most runs of words are nothing, and are not worth a full look-up.
        is_plain = len(words[0]) > 2 and lists.REGION_WORDS.isdisjoint(words) and "st" not in words
        if is_plain and not self._lexicon.gazetteer.has("".join(words)):
            return False
        name = self._lexicon[text[tokens[at].start : tokens[-1].end]]
        if name is None or not name.is_listed:
            return False
        if at == 0 or (len(tokens[at - 1].word) > 3 and tokens[at - 1].word.isdigit()):
            return True
        if not name.spelling.proper:
            return False
        return name.is_well_known or (bool(name.main_towns) and _street_end(tokens[:at]) == at)


def _can_end_before(tokens: list[_Token], at: int) -> bool:
    """False where the words from `at` finish a longer name: "Rue de Lyon", "Via Roma", "East Boston"."""
    if any(character.isdigit() for character in tokens[at].word):
        return False
    if at == 0:
        return True
    before = tokens[at - 1].word
    if _street_end(tokens[:at]) == at:
        return True
    opens_a_street = any(token.word in lists.STREET_OPENINGS for token in tokens[: min(at, 3)])
    if opens_a_street and _street_end(tokens) is None:
        return before.isdigit()
    is_house_number = at == 1 and before.isdigit() and len(before) < 4
    stands_alone = at == 1 and is_common(before) and not before.isdigit()
    return not (before in _JOINERS or is_house_number or stands_alone)


def _is_cue(tokens: list[_Token], at: int) -> bool:
    if tokens[at].word == "close":
        return [token.word for token in tokens[at + 1 : at + 2]] == ["to"]
    return tokens[at].word in lists.LANDMARK_CUES and (
        tokens[at].word != "front" or _follows(tokens, at, "in")
    )


def _follows(tokens: list[_Token], at: int, word: str) -> bool:
    return at > 0 and tokens[at - 1].word == word


def _is_number(token: _Token) -> bool:
    return any(character.isdigit() for character in token.word) and not _ORDINAL.fullmatch(token.word)


def _street_end(tokens: list[_Token]) -> int | None:
    """Where the first name such as "Dexter Ave N" ends."""
    for at, token in enumerate(tokens):
        is_ending = token.word in lists.STREET_ENDINGS or token.word in lists.STREET_OR_TITLE
        if is_ending and at > 0 and not _is_number(tokens[at - 1]) and tokens[at - 1].word not in _JOINERS:
            if token.word in lists.STREET_OR_TITLE and tokens[at - 1].word in lists.STREET_OPENINGS:
                continue
            end = at + 1
            while end < len(tokens) and tokens[end].word in lists.STREET_ENDINGS:
                end += 1
            if end < len(tokens) and tokens[end].word in lists.DIRECTIONS:
                is_abbreviated = tokens[end].end - tokens[end].start <= 3
                end += is_abbreviated or end + 1 == len(tokens)
            return end
        if _COMPOUND_STREET.fullmatch(token.word):
            return at + 1
    return None


def _street_and_district(tokens: list[_Token], is_first: bool) -> Iterator[Part]:
    if end := _street_end(tokens):
        street, rest = _after_numbers(tokens[:end]), tokens[end:]
        if len(rest) == 2 and rest[0].word == "soi":
            street, rest = street + rest, []
        if street:
            yield _span(street, is_street=True)
        yield from _district(rest)
        return
    numbers = next(
        (at for at, t in enumerate(tokens) if not _is_number(t) and t.word not in ("no", "bis")), 0
    )
    name = tokens[numbers:]
    if len(name) > 1 and (name[0].word in lists.STREET_OPENINGS or name[-2].word == "soi"):
        keeps_number = any(token.word in _NUMBERED for token in name)
        yield _span(name[:-1] if _is_number(name[-1]) and not keeps_number else name, is_street=True)
    else:
        # "1501 Broadway" is a street, whereas "50480 Beauvoir" further on is a postcode and a village.
        is_street = numbers > 0 and is_first and len(tokens[0].word) < 5
        yield from (part._replace(is_street=is_street) for part in _district(name, is_street))


def _after_numbers(tokens: list[_Token]) -> list[_Token]:
    """The street's name, without the number or premises before it. "100 Feet Road" keeps its number."""
    start = 0
    for at, token in enumerate(tokens[:-1]):
        if (
            _is_number(token) and tokens[at + 1].word not in ("feet", "fort")
        ) or token.word in lists.PREMISES:
            start = at + 1
    name = tokens[start:]
    name = name[1:] if name[0].word in _PREPOSITIONS and name[1:] else name
    return name if len(name) <= _LONGEST_NAME + 2 else []


def _district(tokens: list[_Token], may_be_common: bool = False) -> Iterator[Part]:
    tokens = tokens[1:] if tokens and tokens[0].word in _PREPOSITIONS else tokens
    words = [token.word for token in tokens]
    numbers_fit = all(at > 0 and words[at - 1] in _NUMBERED for at, t in enumerate(tokens) if _is_number(t))
    is_named = any(len(word) > 2 and (may_be_common or not is_common(word)) for word in words)
    is_named = is_named or " ".join(words) in lists.QUARTERS
    if is_named and numbers_fit and len(words) <= _LONGEST_NAME and lists.PREMISES.isdisjoint(words):
        yield _span(tokens)


def _span(tokens: list[_Token], is_street: bool = False) -> Part:
    return Part(tokens[0].start, tokens[-1].end, is_street)
