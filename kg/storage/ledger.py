"""The durable part of a graph: records, what was extracted from them, and the user's decisions."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import orjson

from extraction.mentions import Extraction, Mention
from kg.records import Record, RecordKey
from ontology.errors import StaygraphError

FORMAT_VERSION = 1
_WAIT_SECONDS = 120  # readers and the writer hold each other up only while a commit is written
_TABLES = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE sources (name TEXT PRIMARY KEY, origin TEXT NOT NULL);
CREATE TABLE records (
    source TEXT, id TEXT, body TEXT NOT NULL, texts TEXT NOT NULL, PRIMARY KEY (source, id)
);
CREATE TABLE extractions (text TEXT PRIMARY KEY, mentions TEXT NOT NULL, not_english INTEGER NOT NULL);
CREATE TABLE extensions (name TEXT PRIMARY KEY, turtle TEXT NOT NULL);
CREATE TABLE pins (first TEXT, second TEXT, same INTEGER NOT NULL, PRIMARY KEY (first, second));
CREATE TABLE rejections (subject TEXT, predicate TEXT, object TEXT, PRIMARY KEY (subject, predicate, object));
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class FormatError(StaygraphError):
    pass


@dataclass(frozen=True, slots=True)
class StoredRecord:
    key: RecordKey
    record: Record
    texts: tuple[str, ...]
    """The key of the extraction of each of `record.passages()`."""


@dataclass(frozen=True, slots=True)
class Pin:
    first: RecordKey
    second: RecordKey
    same: bool


Rejection = tuple[str, str, str]
"""The local name of a subject, a predicate, and an object in one of the forms of kg.decisions."""


class Ledger:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        (self._version,) = self._db.execute("PRAGMA user_version").fetchone()
        if self._version > FORMAT_VERSION:
            self.close()
            raise FormatError(
                f"{path.parent} has format version {self._version}, and this staygraph reads up to "
                f"{FORMAT_VERSION}; upgrade staygraph"
            )
        # Changes stay in memory until the commit, so readers are not locked out while a build runs.
        self._db.execute("PRAGMA cache_spill = OFF")

    def close(self) -> None:
        self._db.close()

    def create_tables(self) -> None:
        if not self._version:
            self._db.executescript(_TABLES)
            self._version = FORMAT_VERSION

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """No commit falls within the block, so the current generation is not swept away meanwhile."""
        self._db.execute("BEGIN")
        with self._db:
            yield

    @property
    def changes(self) -> int:
        """How many rows this connection has changed."""
        return self._db.total_changes

    def setting(self, name: str) -> str | None:
        return self._value("SELECT value FROM settings WHERE name = ?", name) if self._version else None

    def set_setting(self, name: str, value: str) -> None:
        self._put("settings", name, "value", value)

    def origin(self, source: str) -> str | None:
        """The file that the source was last read from."""
        return self._value("SELECT origin FROM sources WHERE name = ?", source)

    def is_origin(self, path: str) -> bool:
        return self._value("SELECT name FROM sources WHERE origin = ?", path) is not None

    def set_origin(self, source: str, origin: str) -> None:
        self._put("sources", source, "origin", origin)

    def extensions(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT name, turtle FROM extensions ORDER BY turtle"))

    def set_extension(self, name: str, turtle: str) -> None:
        self._put("extensions", name, "turtle", turtle)

    def remove_extension(self, name: str) -> None:
        self._db.execute("DELETE FROM extensions WHERE name = ?", [name])

    def records(self, source: str | None = None) -> Iterator[StoredRecord]:
        where, values = ("", []) if source is None else ("WHERE source = ?", [source])
        for *key, body, texts in self._db.execute(
            f"SELECT * FROM records {where} ORDER BY source, id", values
        ):
            yield StoredRecord(
                RecordKey(*key), Record.from_json(orjson.loads(body)), tuple(orjson.loads(texts))
            )

    def sources_with(self, record_id: str) -> list[str]:
        query = (
            "SELECT source FROM records WHERE source IN (SELECT name FROM sources) AND id = ? ORDER BY source"
        )
        return [source for (source,) in self._db.execute(query, [record_id])]

    def put_records(self, records: Iterable[StoredRecord]) -> None:
        rows = ((*stored.key, _json(stored.record.to_json()), _json(stored.texts)) for stored in records)
        self._db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", rows)

    def remove_records(self, keys: Iterable[RecordKey]) -> None:
        self._db.executemany("DELETE FROM records WHERE source = ? AND id = ?", keys)

    def forget_unused(self) -> None:
        self._db.execute("DELETE FROM sources WHERE NOT EXISTS (SELECT 1 FROM records WHERE source = name)")
        self._db.execute(
            "DELETE FROM extractions WHERE text NOT IN (SELECT value FROM records, json_each(texts))"
        )

    def is_foreign(self, text: str) -> bool | None:
        """None where the text has not been extracted."""
        found = self._value("SELECT not_english FROM extractions WHERE text = ?", text)
        return None if found is None else bool(found)

    def mentions(self, text: str) -> list[Mention]:
        stored = self._value("SELECT mentions FROM extractions WHERE text = ?", text)
        return [Mention.from_json(values) for values in orjson.loads(stored or "[]")]

    def put_extractions(self, extractions: Iterable[tuple[str, Extraction]]) -> None:
        rows = [
            (text, _json([m.to_json() for m in found.mentions]), found.foreign) for text, found in extractions
        ]
        with self.transaction():
            self._db.executemany("INSERT OR REPLACE INTO extractions VALUES (?, ?, ?)", rows)

    def pins(self) -> list[Pin]:
        return [
            Pin(RecordKey(*orjson.loads(first)), RecordKey(*orjson.loads(second)), bool(same))
            for first, second, same in self._db.execute("SELECT * FROM pins ORDER BY first, second")
        ]

    def set_pin(self, first: RecordKey, second: RecordKey, same: bool | None) -> None:
        pair = sorted(_json(list(key)) for key in (first, second))
        self._db.execute("DELETE FROM pins WHERE first = ? AND second = ?", pair)
        if same is not None:
            self._db.execute("INSERT INTO pins VALUES (?, ?, ?)", [*pair, same])

    def rejections(self) -> list[Rejection]:
        return self._db.execute("SELECT * FROM rejections ORDER BY subject, predicate, object").fetchall()

    def add_rejections(self, triples: Iterable[Rejection]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO rejections VALUES (?, ?, ?)", triples)

    def remove_rejections(self, triples: Iterable[Rejection]) -> None:
        self._db.executemany(
            "DELETE FROM rejections WHERE subject = ? AND predicate = ? AND object = ?", triples
        )

    def _value(self, query: str, key: str) -> str | None:
        row = self._db.execute(query, [key]).fetchone()
        return row[0] if row else None

    def _put(self, table: str, name: str, column: str, value: str) -> None:
        """Counts as a change only if the value is new."""
        self._db.execute(
            f"INSERT INTO {table} VALUES (:name, :value) "
            f"ON CONFLICT DO UPDATE SET {column} = :value WHERE {column} != :value",
            {"name": name, "value": value},
        )


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
