"""Terms of a result, in the form of SPARQL's JSON results, as Python values and as text."""

import re
from collections.abc import Mapping
from typing import Any

from ontology.schema import PREFIXES

Cell = Mapping[str, Any] | None
Value = str | int | float | bool | None

_XSD = PREFIXES["xsd"]
_NUMBERS: dict[str, type[int] | type[float]] = {
    _XSD + "integer": int,
    _XSD + "decimal": float,
    _XSD + "double": float,
    _XSD + "float": float,
}
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def value_of(cell: Cell) -> Value:
    """A literal that does not fit its datatype stays text."""
    if cell is None:
        return None
    datatype, text = cell.get("datatype"), text_of(cell)
    if datatype in _NUMBERS:
        try:
            return _NUMBERS[datatype](text)
        except ValueError:
            return text
    return _TRUTHS.get(text, text) if datatype == _XSD + "boolean" else text


def text_of(cell: Cell) -> str:
    if cell is None:
        return ""
    if cell["type"] == "triple":
        return " ".join(text_of(cell["value"][part]) for part in ("subject", "predicate", "object"))
    return f"_:{cell['value']}" if cell["type"] == "bnode" else str(cell["value"])


def is_number(cell: Cell) -> bool:
    return type(value_of(cell)) in (int, float)


def shorten(iri: str, prefixes: Mapping[str, str]) -> str:
    """The IRI as a query could spell it.

    >>> shorten("urn:x:a", {"x": "urn:x:"}), shorten("urn:x:a/b", {"x": "urn:x:"})
    ('x:a', '<urn:x:a/b>')
    """
    for prefix, start in prefixes.items():
        if iri.startswith(start) and re.fullmatch(r"\w[\w-]*", name := iri[len(start) :]):
            return f"{prefix}:{name}"
    return f"<{iri}>"
