"""Reads one entry of a list of nearby places, such as "Wat Arun (2 km)" or "10 min walk to Siam"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from extraction.text.html import plain
from extraction.text.quantities import find_quantities

_MODE = r"(?:away|walk(?:ing)?|drive|driving|ride|stroll|on foot|by \w+|distance)"
_BEFORE_AMOUNT = re.compile(
    r"(?:[\s(\[:,~<–—-]|\b(?:is|about|approx\.?|approximately|around|only|just|within|less than|at|a)\b"
    r"|\d+(?:[.,]\d+)?\s*(?:-|–|to\b))+$",
    re.IGNORECASE,
)
_AFTER_AMOUNT = re.compile(rf"^(?:[\s)\]:,.'’–—-]|\b(?:{_MODE}|to|from)\b|\bthe\b)+", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:near(?:by)?|close to|next to|opposite|walk to)\s+(?:the\s+)?", re.IGNORECASE)
_LONGEST_NAME = 120


@dataclass(frozen=True, slots=True)
class ListedPlace:
    name: str
    metres: int | None = None
    minutes: int | None = None
    mode: str | None = None


@lru_cache(1 << 15)
def read_nearby_entry(entry: str) -> ListedPlace | None:
    """None where the entry has no name in it."""
    text = plain(entry)
    if len(text) > 2 * _LONGEST_NAME:
        return None
    distances, times = find_quantities(text)
    amounts = distances + times
    name = text
    if amounts:
        first, last = min(a.start for a in amounts), max(a.end for a in amounts)
        before, after = _BEFORE_AMOUNT.sub("", text[:first]), _AFTER_AMOUNT.sub("", text[last:])
        if not before and after and not re.search(r"\b(?:to|from)\b|[:)–—-]", text[last : -len(after)]):
            return ListedPlace(text)  # "Seven Mile Beach"
        name = before or after
    name = _LEAD_IN.sub("", name).strip(" .")
    if len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)):
        return None
    mode = next((amount.mode for amount in (*times, *distances) if amount.mode), None)
    return ListedPlace(
        name, distances[0].value if distances else None, times[0].value if times else None, mode
    )
