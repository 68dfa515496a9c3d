"""Whether two names in one text are of the same accommodation."""

import re
import unicodedata
from functools import lru_cache

_COMMON_WORDS = frozenset(("the", "hotel", "hotels", "and", "by", "at", "a", "s", "resort", "spa"))


@lru_cache(maxsize=4096)
def name_words(name: str) -> frozenset[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    words = frozenset(re.findall(r"[^\W_]+", bare))
    return words - _COMMON_WORDS or words


def is_short_form(name: str, full_name: str) -> bool:
    """True for "the Hyatt" and "Hyatt Regency Hotel" as forms of "Hyatt Regency"."""
    return name_words(name) <= name_words(full_name)
