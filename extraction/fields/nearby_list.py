"""Reads one entry of a list of nearby places, such as "Wat Arun (2 km)" or "10 min walk to Siam"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from extraction.text.html import plain
from extraction.text.quantities import find_quantities

_MODE = r"(?:away|walk(?:ing)?|drive|driving|ride|stroll|on foot|by \w+|distance)"
_BEFORE_AMOUNT = re.compile(
    r"(?:[\s(\[:,~<–—-]|\b(?:is|about|approx\.?|approximately|around|only|just|within|less than|at|a)\b"
    r"|\d+(?:[.,]\d+)?(?:[-–]|\s+to\s+)$)+$",
    re.IGNORECASE,
)
_AFTER_AMOUNT = re.compile(rf"^(?:[\s)\]:,.'’–—-]|\b(?:{_MODE}|to|from)\b|\bthe\b)+", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:near(?:by)?|close to|next to|opposite|walk to)\s+(?:the\s+)?", re.IGNORECASE)
_IN_NAME = re.compile(r"\w+[ -]Miles? (?!From|To|Away)[A-Z]")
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
    # "Seven Mile Beach" is a name.
    distances, times = (
        [a for a in found if not _IN_NAME.match(text, a.start)] for found in (distances, times)
    )
    amounts = distances + times
    name = text
    if amounts:
        first, last = min(a.start for a in amounts), max(a.end for a in amounts)
        name = _BEFORE_AMOUNT.sub("", text[:first]) or _AFTER_AMOUNT.sub("", text[last:])
    name = _LEAD_IN.sub("", name).strip(" .")
    if len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)):
        return None
    mode = next((amount.mode for amount in (*times, *distances) if amount.mode), None)
    return ListedPlace(
        name, distances[0].value if distances else None, times[0].value if times else None, mode
    )
