"""Reads training text whose labels are written inline; corpus/README.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from extraction import mentions as m
from extraction.mentions import Mention, Passage
from ontology.errors import StaygraphError

_HEADER = re.compile(r"^===[ \t]*(.*)\n", re.MULTILINE)
_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_PLACE_RELATIONS = {"in": m.IS_LOCATED, "near": m.IS_NEAR, "place": None}


class MarkupError(StaygraphError):
    pass


def read_markup(path: Path) -> Iterator[Passage]:
    _, *parts = _HEADER.split(path.read_text(encoding="utf-8"))
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        try:
            yield parse_markup(body.strip(), name.strip() or None)
        except MarkupError as error:
            raise MarkupError(f"{path}: record starting {body[:40]!r}: {error}") from None


def parse_markup(marked: str, name: str | None) -> Passage:
    text, position = "", 0
    found: list[tuple[Mention, str | None]] = []
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        found.append(_mention(len(text), len(text) + len(mark[1]), mark[2]))
        text += mark[1]
        position = mark.end()
    text += marked[position:]
    if broken := re.search(r".{0,20}\|[\w @]*\]", text):
        raise MarkupError(f"broken mark at {broken[0]!r}")
    mentions = tuple(_with_owner(mention, owner, found) for mention, owner in found)
    return Passage(text, name, mentions)


def _mention(start: int, end: int, tags: str) -> tuple[Mention, str | None]:
    values: dict[str, Any] = {}
    owner = None
    for tag in tags.split():
        if tag == "H":
            values["label"] = m.HOTEL
        elif tag in _PLACE_RELATIONS:
            values |= {"label": m.LOCATION, "relation": _PLACE_RELATIONS[tag]}
        elif tag in m.CONCEPTS:
            values = {"relation": m.HAS_FACILITY, **values, "label": m.FACILITY, "concept": tag}
        elif tag == "no":
            values["relation"] = m.LACKS_FACILITY
        elif tag in (m.FREE, m.PAID):
            values["fee"] = tag
        elif amount := re.fullmatch(r"(\d+)(m|min)", tag):
            values["metres" if amount[2] == "m" else "minutes"] = int(amount[1])
        elif tag.startswith("@"):
            owner = tag
        else:
            raise MarkupError(f"unknown tag {tag!r} in {tags!r}")
    if "label" not in values:
        raise MarkupError(f"{tags!r} names no hotel, place or concept")
    return Mention(start, end, **values), owner


def _with_owner(mention: Mention, owner: str | None, found: list[tuple[Mention, str | None]]) -> Mention:
    if owner is None or mention.relation is None:
        return mention
    starts = [other.start for other, tag in found if tag == owner and other.label == m.HOTEL]
    if not starts:
        raise MarkupError(f"no hotel is marked {owner}")
    return replace(mention, of=max((s for s in starts if s < mention.start), default=starts[0]))
