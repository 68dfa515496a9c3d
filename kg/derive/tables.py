"""Writes a generation's tables: unchanged parts are copied, the others made, and all reasoned over."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from duckdb import DuckDBPyConnection
from pyoxigraph import Triple

from kg.facts.fact import EVIDENCE_COLUMNS
from kg.facts.parts import Part
from kg.facts.terms import LABEL, TYPE, Minter
from kg.storage.generation import Generation, as_pattern
from ontology.reasoning import Ruleset, materialise

_PART_TABLES = ("stated", "evidence", "records")
_COLUMNS = {
    "stated": ("s", "p", "o"),
    "evidence": EVIDENCE_COLUMNS,
    "records": ("record", "body"),
    "kept": (),
}
_LONGEST_LINE = 20_000_000


def write_tables(
    db: DuckDBPyConnection,
    parts: Iterable[Part],
    schema: Sequence[Triple],
    generation: Generation,
    known: set[str],
    minter: Minter,
) -> None:
    """`known` are the fingerprints in the previous generation's tables, whose views begin with old_."""
    paths = {table: generation.scratch / f"{table}.tsv" for table in _COLUMNS}
    with ExitStack() as stack:
        files = {
            t: stack.enter_context(path.open("w", encoding="utf-8", newline="\n"))
            for t, path in paths.items()
        }
        files["stated"].write(
            _lines("schema", [(str(t.subject), str(t.predicate), str(t.object)) for t in schema])
        )
        for part in parts:
            if part.fingerprint in known:
                files["kept"].write(f"{part.fingerprint}\n")
                continue
            rows = part.make()
            for table in _PART_TABLES:
                files[table].write(_lines(part.fingerprint, getattr(rows, table)))
    for table, path in paths.items():
        _read_tsv(db, path, f"new_{table}", ["part", *_COLUMNS[table]])
    # An evidence node is named after all that it says, so one that changes in any way is another node.
    content = ", ".join(column for column in EVIDENCE_COLUMNS if not column.startswith("rival"))
    prefix = minter.node("evidence-")[:-1].replace("'", "''")
    node = f"'{prefix}' || left(md5(concat_ws(chr(9), {content})), 20) || '>' AS node"
    for table in _PART_TABLES:
        new = f"SELECT *, {node} FROM new_evidence" if table == "evidence" else f"FROM new_{table}"
        kept = f"UNION ALL FROM old_{table} SEMI JOIN new_kept USING (part)" if known else ""
        _copy(db, f"{new} {kept}", generation.table(table))


def write_closure(db: DuckDBPyConnection, rules: Ruleset, generation: Generation) -> None:
    generation.allow_memory(db)
    db.read_parquet(as_pattern(generation.table("stated")), hive_partitioning=False).create_view("stated")
    db.execute("CREATE TEMP TABLE asserted AS SELECT DISTINCT s, p, o FROM stated")
    materialise(db, rules)
    query = "SELECT *, false AS inferred FROM asserted UNION ALL SELECT s, p, o, true FROM inferred"
    # As a reader of the dump would want it: a hotel before its own nodes, a type and a label before the rest.
    order = f"rtrim(s, '>'), p != '{TYPE}', p != '{LABEL}', p, o"
    _copy(db, f"FROM ({query}) ORDER BY {order}", generation.table("triples"))


def _lines(part: str, rows: Iterable[tuple[str, ...]]) -> str:
    """N-Triples escapes tabs and line breaks, so the terms need no quoting."""
    return "".join([part + "\t" + "\t".join(row) + "\n" for row in rows])


def _read_tsv(db: DuckDBPyConnection, path: Path, view: str, columns: list[str]) -> None:
    types = dict.fromkeys(columns, "VARCHAR")
    db.read_csv(
        as_pattern(path), sep="\t", quotechar="", escapechar="", header=False, columns=types,
        auto_detect=False, max_line_size=_LONGEST_LINE, hive_partitioning=False,
    ).create_view(view)  # fmt: skip


def _copy(db: DuckDBPyConnection, query: str, path: Path) -> None:
    db.execute(f"COPY ({query}) TO $path (FORMAT parquet)", {"path": str(path)})
