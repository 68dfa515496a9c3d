"""Names reduced to a form in which their spellings can be compared."""

import html
import re
import unicodedata

from anyascii import anyascii

_APOSTROPHES = re.compile(r"['`]")
_INITIALS = re.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_WORD = re.compile(r"[a-z0-9]+")


def tidy(name: str) -> str:
    """The name as a reader should see it: entities decoded, on one line.

    >>> tidy("Bed &amp;\\n   Breakfast ")
    'Bed & Breakfast'
    """
    return " ".join(html.unescape(name).split())


def fold(name: str) -> str:
    """Lower-case ASCII words with single spaces between them. Other scripts are transliterated.

    >>> fold("L’Hôtel  St.-Étienne &amp; Spa ★")
    'lhotel st etienne and spa'
    >>> fold("M.G. Road")
    'mg road'
    """
    text = html.unescape(name)
    if not text.isascii():
        # Symbols would be spelt out as words, and an acute accent often stands in for an apostrophe.
        text = unicodedata.normalize("NFC", text.replace("´", "'"))
        text = anyascii("".join(" " if unicodedata.category(c)[0] == "S" else c for c in text))
    text = _APOSTROPHES.sub("", text.lower()).replace("&", " and ")
    if "." in text:
        text = _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text)
    return " ".join(_WORD.findall(text))


def slug(name: str) -> str:
    """The folded name with hyphens, safe in an IRI and as a Turtle local name. Empty if it has no words.

    >>> slug("Île-de-France")
    'ile-de-france'
    """
    return fold(name).replace(" ", "-")
