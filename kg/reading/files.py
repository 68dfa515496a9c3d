"""Records out of a file, by its extension."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kg.reading.columns import Columns
from kg.reading.decoding import read_lines
from kg.reading.documents import document_rows, line_rows
from kg.reading.notes import InputError, Notes
from kg.reading.rows import RowReader
from kg.reading.tables import table_rows
from kg.records import Record


def read_file(
    path: Path, columns: Mapping[str, str], notes: Notes, encoding: str | None = None
) -> Iterator[tuple[int, Record]]:
    """Each record with its line, or in a JSON document its item number. `columns` maps fields to columns.

    An `InputError` can follow good records, so read to the end before changing anything.
    """
    source = str(path)
    known, lines = Columns(columns, source), read_lines(path, encoding, notes)
    match path.suffix.lower():
        case ".jsonl" | ".ndjson":
            unit, rows = "line", line_rows(lines, source)
        case ".json":
            unit, rows = "item", document_rows(lines, source, known)
        case ".csv" | ".tsv":
            unit, rows = "line", table_rows(lines, source, known, notes)
        case _:
            raise InputError(
                source, "this kind of file is not read; give a .json, .jsonl, .ndjson, .csv or .tsv file"
            )
    return RowReader(source, unit, known, notes).read(rows)
