"""Sentence boundaries in hotel text, which is often run together, hard-wrapped or a list."""

import re
from bisect import bisect_right

_ABBREVIATIONS = (
    "st", "mt", "dr", "mr", "ft", "rd", "no", "av", "sq", "jl", "ave", "mrs", "ste", "tel", "opp", "approx",
)  # fmt: skip
_NOT_ABBREVIATED = "".join(rf"(?<!\b(?i:{word})\.)" for word in (*_ABBREVIATIONS, "[a-z]"))
_BOUNDARY = re.compile(
    rf"""
      (?<!\.) \.{_NOT_ABBREVIATED} [.)"'”’]* (?: \s+ | ,?(?=[A-Z][a-zA-Z]|[AI]\ ) | ,(?=\d+-) )
    | [!?。][!?)"'”’]* \s*
    | \n [^\S\n]*\n \s*
    | \n (?= [A-Z] | \s*[-–•*·✓✔★] ) \s*  # an indented or lower-case line only continues a wrapped one
    """,
    re.VERBOSE,
)


def sentence_starts(masked: str) -> list[int]:
    """The offset of each sentence of a text whose HTML is masked."""
    return [0, *(end for boundary in _BOUNDARY.finditer(masked) if (end := boundary.end()) < len(masked))]


def sentence_around(masked: str, starts: list[int], start: int, end: int) -> tuple[int, int]:
    """The span of the sentence or sentences that hold start:end, without the space around them."""
    following = bisect_right(starts, end - 1)
    first = starts[bisect_right(starts, start) - 1]
    sentence = masked[first : starts[following] if following < len(starts) else len(masked)]
    return first + len(sentence) - len(sentence.lstrip()), first + len(sentence.rstrip())
