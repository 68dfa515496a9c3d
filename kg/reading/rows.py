"""From rows of named cells, flat or nested, to records."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from kg.reading import lists, values
from kg.reading.columns import ESSENTIAL_FIELDS, LIST_FIELDS, POINT, Columns, Target
from kg.reading.notes import InputError, Notes, RowError
from kg.records import Record, digest

PARSERS: dict[str, Callable[[object], Any]] = {
    "id": values.identifier,
    "description": values.text,
    "latitude": values.latitude,
    "longitude": values.longitude,
    "stars": values.stars,
    "rating": values.rating,
    "price": values.price,
    "facility": lists.entries,
    "nearby": lists.entries,
    "review": lists.reviews,
    "kind": values.kind,
}
LAST_RESORT = 1000
Cell = tuple[Target, str, object]


def read_mappings(
    rows: Iterable[Mapping[str, object]], source: str, columns: Mapping[str, str], notes: Notes
) -> Iterator[tuple[int, Record]]:
    """Records from Python mappings, numbered from 1."""
    return RowReader(source, "row", Columns(columns, source), notes).read(enumerate(rows, 1))


class RowReader:
    """Reads the rows of one source. `unit` is what their numbers count: lines, items or rows."""

    def __init__(self, source: str, unit: str, columns: Columns, notes: Notes) -> None:
        self._source, self._unit, self._columns, self._notes = source, unit, columns, notes
        self._targets: dict[str, tuple[Target, ...]] = {}
        self._number = 0

    def read(self, rows: Iterable[tuple[int, object]]) -> Iterator[tuple[int, Record]]:
        found = False
        for self._number, row in rows:
            try:
                record = self._record(row)
            except RowError as error:
                raise InputError(self._where(), str(error)) from None
            if record:
                found = True
                yield self._number, record
            else:
                self._notes.blank += 1
        # Rows need not share their keys, so only the end shows that a column is missing.
        if self._targets:
            self._columns.check(list(self._targets))
        if not found:
            self._notes.warn(self._source, "there are no records in it")

    def _record(self, row: object) -> Record | None:
        if not isinstance(row, Mapping):
            if values.is_nothing(row):
                return None
            raise RowError(f'{reprlib.repr(row)} is not a record; write it as {{"name": ..., "text": ...}}')
        cells: list[Cell] = []
        self._collect(row, "", 0, cells)
        fields = self._fields(cells)
        if fields.keys().isdisjoint(ESSENTIAL_FIELDS):
            return None
        # Half a point is none, and feeds write (0, 0) for an unknown one.
        point = fields.pop("latitude", None), fields.pop("longitude", None)
        if None not in point and any(point):
            fields["latitude"], fields["longitude"] = point
        if "id" not in fields:
            fields["id"] = digest(Record("", **fields).to_json())
        return Record(**fields)

    def _collect(self, row: Mapping[Any, object], prefix: str, depth: int, cells: list[Cell]) -> None:
        """Add to `cells` each filled cell that has a field, nested ones under dotted names."""
        if depth > values.MAX_DEPTH:
            raise RowError(values.TOO_DEEP)
        for key, value in row.items():
            column = f"{prefix}{key}"
            if (targets := self._targets.get(column)) is None:
                targets = self._columns.targets(column)
            if type(value) is not str or value.startswith("{"):
                value = _plain(value, targets)
                if (nested := self._nested(column, value, targets)) is not None:
                    self._collect(nested, f"{column}.", depth + 1, cells)
                    continue
            self._targets[column] = targets
            if not targets and not values.is_nothing(value):
                self._unused(column)
            for target in targets:
                if values.is_nothing(value, target.field):
                    continue
                if target.field == POINT:
                    cells += _located(column, value)
                else:
                    cells.append((target, column, {target.member: value} if target.member else value))

    def _nested(self, column: str, value: object, targets: tuple[Target, ...]) -> Mapping[Any, object] | None:
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            if self._columns.reaches_into(column):
                objects = [item for item in value if isinstance(item, Mapping)]
                keys = dict.fromkeys(key for item in objects for key in item)
                return {key: [item[key] for item in objects if item.get(key) is not None] for key in keys}
        elif isinstance(value, dict | Mapping) and value:
            point = value.get("coordinates")
            if value.get("type") == "Point" and isinstance(point, list) and len(point) > 1:
                # GeoJSON gives the longitude first.
                return {"longitude": point[0], "latitude": point[1]}
            if not any(target.field in LIST_FIELDS for target in targets):
                return value
        return None

    def _fields(self, cells: list[Cell]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        cells.sort(key=_precedence)
        for target, column, value in cells:
            field = target.field
            if field in fields and field not in LIST_FIELDS:
                self._unused(column)
                continue
            try:
                parsed = PARSERS.get(field, values.label)(value)
            except ValueError as error:
                self._notes.warn(self._where(), f"{column} left out: {reprlib.repr(value)} {error}")
                continue
            if parsed not in (None, (), ""):
                fields[field] = fields[field] + parsed if field in fields else parsed
                if field == "price" and isinstance(value, str) and (code := values.currency_of(value)):
                    fields.setdefault("currency", code)
        return fields

    def _unused(self, column: str) -> None:
        self._notes.unused_columns.setdefault(self._source, set()).add(values.label(column))

    def _where(self) -> str:
        return f"{self._source}, {self._unit} {self._number}"


def _precedence(cell: Cell) -> tuple[bool, int]:
    """Lists keep the order of their columns; a currency column comes before the sign in a price."""
    target = cell[0]
    return target.field == "price", 0 if target.field in LIST_FIELDS else target.rank


def _plain(value: object, targets: tuple[Target, ...]) -> object:
    """NumPy values and sets as plain Python, and an object that was saved into a cell as that object."""
    if isinstance(value, str):
        is_text = any(target.field in ESSENTIAL_FIELDS for target in targets)
        return value if is_text else lists.literal(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else value


def _located(column: str, value: object) -> list[Cell]:
    """A column like `location` holds coordinates in some files and an address in others."""
    if halves := values.pair(value):
        named = zip(("latitude", "longitude"), halves, strict=True)
        return [(Target(f, LAST_RESORT), column, half) for f, half in named if not values.is_nothing(half)]
    return [(Target("address" if "location" in column.lower() else "latitude", LAST_RESORT), column, value)]
