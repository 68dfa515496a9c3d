"""Rows out of CSV and TSV."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from kg.reading.columns import Columns
from kg.reading.decoding import MAX_LINE
from kg.reading.notes import InputError, Notes

DELIMITERS = [",", ";", "\t", "|"]
HEADER_WITHIN = 30


@dataclass(frozen=True, slots=True)
class Header:
    lines_above: int
    delimiter: str
    cells: list[str]


def table_rows(
    lines: Iterator[str], source: str, columns: Columns, notes: Notes
) -> Iterator[tuple[int, object]]:
    """Each row under the header, with the line on which it starts."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    head = list(islice(lines, HEADER_WITHIN))
    if not (header := _find_header(head, columns)):
        if any(line.strip() for line in lines):
            raise InputError(source, f"there is no header in the first {HEADER_WITHIN} lines; move it up")
        return
    if any(line.strip(f"{header.delimiter} \r\n") for line in head[: header.lines_above]):
        notes.warn(source, f"what stands above the header on line {header.lines_above + 1} was skipped")
    padded = len(header.cells) > 1 and all(cell.startswith(" ") for cell in header.cells[1:])
    reader = csv.reader(
        chain(head[header.lines_above :], lines),
        delimiter=header.delimiter,
        skipinitialspace=padded,
        strict=True,
    )
    number = header.lines_above + 1
    try:
        titles = next(reader)
        names = _names(titles, f"{source}, line {number}", columns)
        columns.check(names)
        number = header.lines_above + reader.line_num + 1
        for cells in reader:
            if cells == titles or not any(map(str.strip, cells)):
                yield number, None
            elif len(cells) == len(names):
                yield number, dict(zip(names, cells, strict=True))
            else:
                raise InputError(
                    f"{source}, line {number}",
                    f"the header has {len(names)} cells and this row {len(cells)}; give it one per column, "
                    f"and put those that hold {header.delimiter!r} or a line break in double quotes",
                )
            number = header.lines_above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, line {number}",
            f'a quoted cell does not close properly ({error}); close it, and write a quote inside it as ""',
        ) from None


def _find_header(head: list[str], columns: Columns) -> Header | None:
    """The first of the lines that name the most fields."""
    from clevercsv import Detector

    best, best_score, widest = None, (0, 0), 0
    for index, line in enumerate(head):
        if not line.strip(",;| \t\r\n"):
            continue
        dialect = Detector().detect(line[:2000], delimiters=DELIMITERS)
        delimiter = dialect.delimiter if dialect and dialect.delimiter else ","
        cells = next(csv.reader(head[index:], delimiter=delimiter))
        named, width = len(columns.fields(cells)), sum(map(bool, cells))
        # A row of data can have one cell like "Hotel", but then it is no wider than the header above it.
        if (named > 1 or width > widest) and (named, min(width, 2)) > best_score:
            best, best_score = Header(index, delimiter, cells), (named, min(width, 2))
        if named > 2:
            break
        widest = max(widest, width)
    return best


def _names(titles: list[str], where: str, columns: Columns) -> list[str]:
    names: dict[str, None] = {}
    for position, title in enumerate(map(str.strip, titles), 1):
        if title in names and columns.targets(title):
            raise InputError(where, f"two columns are called {title!r}; rename one of them")
        names[title if title and title not in names else f"{title} (column {position})".strip()] = None
    return list(names)
