"""Rows out of JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from kg.reading.columns import ESSENTIAL_FIELDS, Columns, words
from kg.reading.notes import InputError
from kg.reading.values import MAX_DEPTH, TOO_DEEP

WRAPPERS = {"hotel", "accommodation", "property", "listing", "record", "result", "data"}
NOT_SPACE = re.compile(r"\S")


def line_rows(lines: Iterator[str], source: str) -> Iterator[tuple[int, object]]:
    decoder = json.JSONDecoder(strict=False)
    for number, line in enumerate(lines, 1):
        with _explained(source, number, "put each record on one line, or name the file .json"):
            row = decoder.decode(line.rstrip()) if line.strip() else None
        yield number, row


def document_rows(lines: Iterator[str], source: str, columns: Columns) -> Iterator[tuple[int, object]]:
    """The items of a document, or of several in a row, as when JSON Lines is saved as .json."""
    decoder, document = json.JSONDecoder(strict=False), "".join(lines)
    rows: list[object] = []
    end = 0
    while start := NOT_SPACE.search(document, end):
        with _explained(source, None, "correct the JSON there"):
            value, end = decoder.raw_decode(document, start.start())
        rows += _unwrapped(value, source, columns, 0) or ([] if value == [] else [value])
    return enumerate(rows, 1)


def _unwrapped(value: object, source: str, columns: Columns, depth: int) -> list[object]:
    """The records in a list, in an object around a list, or in an object keyed by id; else none."""
    if depth > MAX_DEPTH:
        raise InputError(source, TOO_DEEP)
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    is_record = _is_record(value, columns)
    inner = {
        key: rows
        for key, member in value.items()
        # A hotel has lists of objects too, such as its rooms, and they are no records.
        if not is_record or "".join(words(key)) in WRAPPERS
        for rows in [_unwrapped(member, source, columns, depth + 1)]
        if any(isinstance(row, dict) for row in rows)
    }
    if len(inner) > 1:
        inner = {key: rows for key, rows in inner.items() if "".join(words(key)) in WRAPPERS} or inner
    if len(inner) > 1:
        raise InputError(source, f"there are several lists ({', '.join(inner)}); save each as its own file")
    if inner:
        return inner.popitem()[1]
    if not is_record and all(_is_record(member, columns) for member in value.values()):
        return [row if "id" in columns.fields(row) else {"id": key, **row} for key, row in value.items()]
    return []


def _is_record(value: object, columns: Columns) -> bool:
    return isinstance(value, dict) and any(
        not columns.fields([key]).isdisjoint(ESSENTIAL_FIELDS)
        for key, member in value.items()
        if isinstance(member, str)
    )


@contextmanager
def _explained(source: str, line: int | None, remedy: str) -> Iterator[None]:
    where = f"{source}, line {line}" if line else source
    try:
        yield
    except json.JSONDecodeError as error:
        problem = f"this is not JSON ({error.msg}: column {error.colno}); {remedy}"
        raise InputError(f"{source}, line {line or error.lineno}", problem) from None
    except RecursionError:
        raise InputError(where, TOO_DEEP) from None
    except ValueError:
        raise InputError(where, "a number has thousands of digits; put it in quotes") from None
