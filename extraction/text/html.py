"""Hides HTML from the readers of a text without moving any offset."""

import html
import re

FILLER = "\u2060"
"""Pads a decoded entity to its written length. It belongs to the word before it."""

_SOFT_HYPHEN = "\xad"
_TAG = re.compile(
    r"""<(script|style)\b[^<>]*>.*?(?:</\1\s*>|\Z)
      | <!--.*?(?:-->|\Z)
      | </?([a-z][a-z0-9]*) (?:\s[^<>=]*=[^<>]*|\s*/?)>""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INLINE_TAGS = frozenset(("a", "b", "i", "u", "em", "strong", "span", "font", "small", "sup", "sub", "mark"))


def mask_html(text: str) -> str:
    """The text at the same length, with tags blanked and entities decoded."""
    if "<" in text or "&" in text:
        text = _ENTITY.sub(_decode, _TAG.sub(_blank, text))
    return text.replace(_SOFT_HYPHEN, FILLER)


def plain(text: str) -> str:
    """A stretch of text as a label: no HTML, no line wraps."""
    return " ".join(mask_html(text).replace(FILLER, "").split())


def _blank(tag: re.Match[str]) -> str:
    inline = (tag[2] or "").lower() in _INLINE_TAGS
    return (" " if inline else "\n\n").ljust(len(tag[0]))


def _decode(entity: re.Match[str]) -> str:
    decoded = html.unescape(entity[0])
    return decoded.ljust(len(entity[0]), " " if decoded.isspace() else FILLER)
