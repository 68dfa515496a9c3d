"""An address in any country's format, reduced to house numbers, a postcode and words."""

import re
from typing import NamedTuple

from rapidfuzz.fuzz import token_set_ratio

from kg.resolve.hotels import lexicon
from kg.resolve.names import fold

# Five or six digits (not at the start, where they number a house), Japan's form, and Britain's.
_POSTCODE = re.compile(r"((?<=\D)\d{5,6}|\b\d{3} \d{4}|\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2})\b")
_HOUSE_NUMBER = re.compile(r"(?:no|[a-z])?0*(\d+)[a-z]?")


class Address(NamedTuple):
    numbers: tuple[str, ...]
    postcode: str | None
    words: tuple[str, ...]
    opening: str
    """The first few terms. Later ones tend to be the district and city, which neighbours share."""

    def likeness(self, other: "Address") -> float:
        """From 0, for no more alike than any two addresses, to 1."""
        return (
            max(token_set_ratio(self.opening, other.opening) / 50 - 1, 0)
            * min(len(self.opening), len(other.opening), 20)
            / 20
        )

    def shares_street(self, other: "Address") -> bool:
        return self._opens_within(other) or other._opens_within(self)

    def _opens_within(self, other: "Address") -> bool:
        return bool(self.words) and self.words[0] in other.words

    def shares_number(self, other: "Address") -> bool:
        if not (self.numbers and other.numbers):
            return False
        return self.numbers[0] in other.numbers or other.numbers[0] in self.numbers

    def has_other_number(self, other: "Address") -> bool:
        return bool(self.numbers and other.numbers) and not self.shares_number(other)

    def has_other_postcode(self, other: "Address") -> bool:
        return bool(self.postcode and other.postcode) and self.postcode != other.postcode

    def is_same_door(self, other: "Address") -> bool:
        return self.shares_number(other) and self.shares_street(other)

    def contradicts(self, other: "Address") -> bool:
        other_street = bool(self.words and other.words) and not self.shares_street(other)
        return other_street or self.has_other_number(other) or self.has_other_postcode(other)


def read_address(text: str) -> Address:
    parts = _POSTCODE.split(fold(text))
    postcodes = parts[1::2]
    numbers: list[str] = []
    words: list[str] = []
    previous = ""
    for word in " ".join(parts[::2]).split():
        if not word.isalpha() and (number := _HOUSE_NUMBER.fullmatch(word)):
            if previous not in lexicon.NUMBERED:
                numbers.append(number[1])
        elif (word not in lexicon.STREET and len(word) > 1) or (not words and word in lexicon.STREET_NAMES):
            words.append(word)
        previous = word
    return Address(
        tuple(numbers),
        postcodes[-1] if postcodes else None,
        tuple(dict.fromkeys(words)),
        " ".join([*numbers[:2], *words[:5]]),
    )
