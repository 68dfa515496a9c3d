"""One record for each id of a source."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kg.reading.columns import FIELDS
from kg.reading.notes import InputError, Notes
from kg.records import Record

OF_A_REVIEW = ("rating", "title", "date")
"""In a file with a review per row, these may describe the review and not the hotel."""


def distinct(numbered: Iterable[tuple[int, Record]], source: str, notes: Notes) -> list[Record]:
    """The records in order of first appearance, with repeats dropped and each hotel's reviews gathered."""
    groups: dict[str, dict[Record, int]] = {}
    ids: dict[str, str | int] = {}
    for number, record in numbered:
        key = str(record.id)
        if isinstance(record.id, int):
            ids[key] = record.id
            record = replace(record, id=key)
        rows = groups.setdefault(key, {})
        notes.repeated += record in rows
        rows.setdefault(record, number)
    merged = ((key, _merged(rows, source, notes)) for key, rows in groups.items())
    return [replace(record, id=ids[key]) if key in ids else record for key, record in merged]


def _merged(rows: dict[Record, int], source: str, notes: Notes) -> Record:
    first, *others = rows
    if not others:
        return first
    reviews = tuple(sorted({review for row in rows for review in row.review}))
    one_per_row = len({row.review for row in rows}) > 1
    dropped: dict[str, Any] = {}
    for other in others:
        for field in FIELDS:
            if field == "review" or getattr(first, field) == getattr(other, field):
                continue
            if not (one_per_row and field in OF_A_REVIEW):
                raise InputError(
                    source,
                    f"lines (or items) {rows[first]} and {rows[other]} have the id {first.id!r} but differ "
                    f"in {field}; give each its own id, or choose another column with --column id=COLUMN",
                )
            dropped[field] = None
    if dropped:
        notes.warn(source, f"{', '.join(sorted(dropped))} of {first.id!r} left out: its reviews differ in it")
    return replace(first, review=reviews, **dropped)
