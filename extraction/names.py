"""Whether two names in one text are of the same accommodation."""

import re
import unicodedata
from functools import lru_cache

_TYPES = frozenset(("hotel", "resort", "hostel", "motel"))
_COMMON_WORDS = _TYPES | {"the", "hotels", "and", "by", "at", "a", "s", "spa"}


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", bare))


def name_words(name: str) -> tuple[str, ...]:
    """The words that tell this name from others."""
    return tuple(word for word in _words(name) if word not in _COMMON_WORDS) or _words(name)


@lru_cache(maxsize=4096)
def is_short_form(name: str, full_name: str) -> bool:
    """Whether the name is an unbroken part of the full one, and of no other type.

    >>> is_short_form("the Hyatt", "Hyatt Regency Hotel")
    True
    >>> is_short_form("Hilton Leeds", "Hilton Garden Inn Leeds")
    False
    """
    types, full_types = (_TYPES.intersection(_words(each)) for each in (name, full_name))
    if types and full_types and types.isdisjoint(full_types):
        return False
    return f" {' '.join(name_words(name))} " in f" {' '.join(name_words(full_name))} "
