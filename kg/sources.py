"""Which source a batch of records belongs to, and what adding it would change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from rapidfuzz import fuzz

from kg.reading import InputError, Notes, distinct, read_file, read_mappings
from kg.records import Record

Input = str | PathLike[str] | Mapping[str, object] | Iterable[str | PathLike[str] | Mapping[str, object]]
PYTHON_SOURCE = "python"
_SIMILAR_TEXT = 70


@dataclass(frozen=True, slots=True)
class Batch:
    source: str
    origin: str
    """The file's full path; empty for records from Python."""
    claimed: bool
    """Whether the user named the source, and so says that the batch belongs to it."""
    records: dict[str, Record]

    @property
    def title(self) -> str:
        return self.origin or "the records given"


def read_batches(
    inputs: Iterable[Input],
    source: str | None,
    columns: Mapping[str, str],
    encoding: str | None,
    notes: Notes,
) -> list[Batch]:
    """One batch for each source."""
    items = [
        item
        for given in inputs
        for item in ([given] if isinstance(given, str | PathLike | Mapping) else given)
    ]
    paths = [Path(item) for item in items if isinstance(item, str | PathLike)]
    rows = [item for item in items if not isinstance(item, str | PathLike)]
    readings = [
        (
            source or path.name,
            str(path.resolve()),
            distinct(read_file(path, columns, notes, encoding), str(path), notes),
        )
        for path in paths
    ]
    if rows or (source and not paths):
        name = source or PYTHON_SOURCE
        readings.append((name, "", distinct(read_mappings(rows, name, columns, notes), name, notes)))
    batches: dict[str, Batch] = {}
    for name, origin, records in readings:
        batch = Batch(name, origin, bool(source), {str(record.id): record for record in records})
        if earlier := batches.get(name):
            _check_fits(batch, earlier)
            earlier.records.update(batch.records)
        else:
            batches[name] = batch
    return list(batches.values())


def _check_fits(batch: Batch, earlier: Batch) -> None:
    clash = any(earlier.records.get(key, record) != record for key, record in batch.records.items())
    if clash or (not batch.claimed and batch.records != earlier.records):
        raise InputError(
            batch.title,
            f"it would share the source {batch.source!r} with {earlier.title}, whose records differ; "
            "build them one at a time, each with its own --source",
        )


def check_claim(batch: Batch, known_origin: str | None, known: Mapping[str, Record], replace: bool) -> None:
    """Refuses a batch that would overwrite the records of another file."""
    if replace and known and not batch.records:  # more often a failed download than a wish
        raise InputError(
            batch.title,
            "it has no records, so --replace would empty its source; use `staygraph remove` for that",
        )
    is_same_file = batch.claimed or batch.origin == known_origin
    if not is_same_file and any(batch.records.get(key) != record for key, record in known.items()):
        raise InputError(
            batch.title,
            f"the source {batch.source!r} was built from {known_origin or 'Python'}; "
            f"pass --source NEW_NAME to keep both, or --source {batch.source} if this is a new version of it",
        )
    pairs = [(known[key], record) for key, record in batch.records.items() if key in known]
    strangers = [(old, new) for old, new in pairs if _are_unrelated(old, new)]
    if not replace and len(strangers) > max(1, len(pairs) / 2):
        old, new = strangers[0]
        raise InputError(
            batch.title,
            f"{len(strangers)} of its ids stand for other hotels in the source {batch.source!r} "
            f"(id {new.id} was {_title(old)!r}, and is now {_title(new)!r}); "
            "pass --source NEW_NAME to keep both, or --replace to overwrite",
        )


def _title(record: Record) -> str:
    return (record.name or record.description or "")[:50]


def _are_unrelated(old: Record, new: Record) -> bool:
    """A rebrand keeps the address or the text; an edit keeps the name, or else much of the text."""
    telling = ("name", "description", "address", "url", "latitude", "title")
    if any(
        getattr(old, field) is not None and getattr(old, field) == getattr(new, field) for field in telling
    ):
        return False
    return (
        bool(old.name or new.name)
        or fuzz.ratio((old.description or "")[:2000], (new.description or "")[:2000]) < _SIMILAR_TEXT
    )
