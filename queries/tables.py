"""Rows for people: an aligned table for the terminal, and CSV for spreadsheets."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from queries.terms import Cell, is_number, shorten, text_of

Rows = Sequence[Sequence[Cell]]

_WIDEST_PADDING = 60  # a longer cell pushes its own row out of line, instead of widening all of them
_JOINERS = "\u200c\u200d"


def table(columns: Sequence[str], rows: Rows, prefixes: Mapping[str, str]) -> str:
    shown = [[_shown(cell, prefixes) for cell in row] for row in rows]
    widths = [
        max([_width(name), *(width for row in shown if (width := _width(row[at])) <= _WIDEST_PADDING)])
        for at, name in enumerate(columns)
    ]
    numeric = [all(is_number(row[at]) for row in rows if row[at]) for at in range(len(columns))]

    def padded(texts: Sequence[str]) -> Iterator[str]:
        for text, width, is_numeric in zip(texts, widths, numeric, strict=True):
            padding = " " * (width - _width(text))
            yield padding + text if is_numeric else text + padding

    lines = [columns, ["-" * width for width in widths], *shown]
    body = "".join("  ".join(padded(line)).rstrip() + "\n" for line in lines)
    return f"{body}({len(rows):,} row{'' if len(rows) == 1 else 's'})\n"


def spreadsheet(columns: Sequence[str], rows: Rows) -> str:
    """SPARQL's CSV format, but with an apostrophe before text that would be run as a formula."""
    output = StringIO()
    csv.writer(output).writerows([columns, *(map(_inert, row) for row in rows)])
    return output.getvalue()


def _inert(cell: Cell) -> str:
    text = text_of(cell)
    is_risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_risky and not is_number(cell) else text


def _shown(cell: Cell, prefixes: Mapping[str, str]) -> str:
    text = shorten(cell["value"], prefixes) if cell and cell["type"] == "uri" else text_of(cell)
    return (
        text if text.isprintable() else "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))
