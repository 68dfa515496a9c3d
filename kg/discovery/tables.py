"""Reads what search and recommending need out of a generation's tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import orjson
from duckdb import DuckDBPyConnection

from extraction.mentions import CONCEPTS
from extraction.text.html import plain
from kg.facts.terms import term
from kg.records import ARTICLE, Record
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary
from queries.search.tables import MODES, Records, Tables

_PREFIXED = re.compile(r"<(\w+:\w+)>")
_DENIAL = re.compile(r"\b(?:no|not|non|without|or)\b", re.IGNORECASE)
_LONGEST_WORDING = 8
_TITLE_LENGTH = 60

# A prefixed name in angle brackets stands for its term.
_PREPARE = """
CREATE TEMP MACRO words(literal) AS regexp_extract(literal, '^".*"')::JSON ->> '$';
CREATE TEMP MACRO amount(literal) AS TRY_CAST(split_part(literal, '"', 2) AS DOUBLE);
CREATE TEMP TABLE typed AS SELECT s, o, inferred FROM triples WHERE p = <rdf:type> AND o LIKE '<%';
CREATE TEMP TABLE nodes AS
    SELECT s, kind, (row_number() OVER (ORDER BY kind, s) - 1)::INT AS n FROM (
        SELECT s, min(kind) AS kind FROM (
            SELECT s, (o = <sg:Place>)::INT AS kind FROM typed WHERE o IN (<sg:Accommodation>, <sg:Place>)
            UNION ALL SELECT s, 2 FROM triples WHERE p = <sg:kind> AND o = '"article"'
        ) WHERE s LIKE '<%' GROUP BY s
    );
CREATE TEMP TABLE facts AS SELECT n, kind, s, p, o FROM triples JOIN nodes USING (s) WHERE p != <sg:contains>;
CREATE TEMP TABLE owned AS
    SELECT n, facts.o AS node, fee.o LIKE '"true"%' AS free FROM facts
    LEFT JOIN triples fee ON fee.s = facts.o AND fee.p = <sg:isFree>
    WHERE facts.p = <sg:hasFacility> AND kind = 0;
CREATE TEMP TABLE own_records AS
    SELECT n, f.o AS record FROM facts f WHERE p = <sg:fromRecord> AND (
        kind = 1 OR EXISTS (
            FROM facts a WHERE a.n = f.n AND a.p = <sg:alias> AND right(a.o, 17) = right(f.o, 17)
        ) OR right(s, 17) = right(f.o, 17)
    )
    UNION ALL SELECT n, s FROM nodes WHERE kind = 2;
"""
_FACILITIES = """
SELECT n AS row, c AS cls, coalesce(bool_or(free), false) AS free, coalesce(bool_or(NOT free), false) AS paid,
    bool_or(stated) AS stated
FROM (
    SELECT n, o, free, NOT inferred AS stated FROM owned JOIN typed ON s = node
    UNION ALL SELECT n, extra, free, false FROM owned JOIN worded USING (node) JOIN cued USING (wording, cls)
) JOIN classes USING (o) GROUP BY ALL ORDER BY ALL
"""
_WORDED = """
CREATE TEMP TABLE worded AS
    SELECT DISTINCT e.o AS node, typed.o AS cls, words(coalesce(mention, quote)) AS wording
    FROM evidence e JOIN typed ON typed.s = e.o AND NOT inferred
    WHERE e.p = <sg:hasFacility> AND status = 'Asserted' AND coalesce(mention, quote) LIKE '% % %'
"""
_NEAR = """
WITH figures AS (
    SELECT s AS o, any_value(o) FILTER (p = <sg:toPlace>) AS target,
        min(amount(o)) FILTER (p = <sg:metres>) AS metres,
        min(amount(o)) FILTER (p = <sg:minutes>) AS minutes,
        any_value(o) FILTER (p = <sg:travelMode>) AS mode
    FROM triples WHERE p IN (<sg:toPlace>, <sg:metres>, <sg:minutes>, <sg:travelMode>) GROUP BY s
), stated AS (SELECT n, figures.* FROM facts JOIN figures USING (o) WHERE p = <sg:hasProximity>)
SELECT facts.n AS row, nodes.n AS place, coalesce(metres, 'nan') AS metres,
    coalesce(minutes, 'nan') AS minutes, (coalesce(list_position($modes, mode), 0) - 1)::INT AS mode
FROM facts JOIN nodes ON nodes.s = facts.o LEFT JOIN stated ON stated.n = facts.n AND target = facts.o
WHERE p = <sg:isNear> ORDER BY ALL
"""
_VALUES = """
SELECT coalesce(max(amount(o)) FILTER (p = <sg:stars>), 'nan') AS stars,
    coalesce(max(amount(o)) FILTER (p = <sg:latitude>), 'nan') AS latitude,
    coalesce(max(amount(o)) FILTER (p = <sg:longitude>), 'nan') AS longitude
FROM nodes LEFT JOIN (FROM facts WHERE p IN (<sg:stars>, <sg:latitude>, <sg:longitude>)) USING (n)
GROUP BY n ORDER BY n
"""
# A hotel that an article or another hotel's text names has no text but the sentences about it.
_QUOTES = """
SELECT n, words(quote) FROM evidence JOIN nodes USING (s) ANTI JOIN own_records USING (n, record)
WHERE kind = 0 AND status = 'Asserted' AND field IN ('description', 'review')
GROUP BY n, quote ORDER BY n, min(record), min(start::INT), quote
"""


class GenerationReader:
    def __init__(self, db: DuckDBPyConnection, schema: Schema) -> None:
        self._db, self._schema = db, schema
        self._run(_PREPARE)
        self._records: dict[int, list[Record]] = defaultdict(list)
        for row, body in self._rows(
            "SELECT n, body FROM own_records JOIN records USING (record) ORDER BY n, record"
        ):
            self._records[row].append(Record.from_json(orjson.loads(body)))

    def tables(self) -> Tables:
        self._find_cued_classes()
        self._run(
            """CREATE TEMP TABLE classes AS SELECT o, (row_number() OVER (ORDER BY o) - 1)::INT AS c FROM (
                SELECT o FROM typed UNION SELECT o FROM facts WHERE p = <sg:lacksFacility>
                UNION SELECT extra FROM cued
            )"""
        )
        nodes = self._rows(
            """SELECT nodes.s[2:-2], nodes.kind, min(words(o)) FROM nodes
            LEFT JOIN (FROM facts WHERE p IN (<rdfs:label>, <dcterms:title>)) USING (n)
            GROUP BY n, nodes.s, nodes.kind ORDER BY n"""
        )
        kinds = [kind for _, kind, _ in nodes]
        classed = """SELECT n AS row, c AS cls FROM facts JOIN classes USING (o)
            WHERE p = <{}> AND kind < 2 ORDER BY ALL"""
        return Tables(
            hotel_count=kinds.count(0),
            place_count=kinds.count(1),
            iris=[iri for iri, _, _ in nodes],
            labels=[label or self._opening(row) or iri for row, (iri, _, label) in enumerate(nodes)],
            other_names=self._rows("SELECT n, words(o) FROM facts WHERE p = <skos:altLabel> ORDER BY ALL"),
            record_ids=self._rows(
                """SELECT n, words(source.o), words(id.o) FROM own_records JOIN nodes USING (n)
                JOIN triples source ON source.s = record AND source.p = <sg:source>
                JOIN triples id ON id.s = record AND id.p = <dcterms:identifier>
                WHERE kind = 0 ORDER BY ALL"""
            ),
            classes=[cls for (cls,) in self._rows("SELECT o[2:-2] FROM classes ORDER BY c")],
            values=self._array(_VALUES),
            types=self._array(classed.format("rdf:type")),
            facilities=self._array(_FACILITIES),
            lacks=self._array(classed.format("sg:lacksFacility")),
            located=self._array(
                """SELECT facts.n AS row, nodes.n AS place FROM facts JOIN nodes ON nodes.s = facts.o
                WHERE p = <sg:isLocated> AND facts.n != nodes.n ORDER BY ALL"""
            ),
            near=self._array(_NEAR, {"modes": [term(f"sg:{m[0].upper()}{m[1:]}") for m in MODES]}),
        )

    def documents(self, tables: Tables) -> Iterator[tuple[list[str], str, str]]:
        """What `FullText.write` takes."""
        names, quotes = _by_row(tables.other_names), _by_row(self._rows(_QUOTES))
        for row, label in enumerate(tables.labels):
            is_article = row >= tables.hotel_count + tables.place_count
            records = [each for each in self._records.get(row, ()) if is_article or each.kind != ARTICLE]
            prose = [text for each in records for text in (each.description, *each.review) if text]
            details = [
                text
                for each in records
                for text in (each.address, each.type, *each.facility, *each.nearby)
                if text
            ]
            yield (
                [label, *names[row]],
                "\n".join(map(plain, dict.fromkeys(prose + quotes[row]))),
                "\n".join(details),
            )

    def _find_cued_classes(self) -> None:
        """A rooftop infinity pool has one class in the graph, but "rooftop pool" should find it too."""
        self._run(_WORDED)
        vocabulary = Vocabulary(self._schema)
        cued = [
            {"wording": wording, "cls": cls, "extra": f"<{extra}>"}
            for wording, cls in self._rows("SELECT DISTINCT wording, cls FROM worded")
            for extra in _cued_classes(wording, cls[1:-1], vocabulary)
        ]
        shape = '[{"wording": "VARCHAR", "cls": "VARCHAR", "extra": "VARCHAR"}]'
        self._run(
            f"CREATE TEMP TABLE cued AS SELECT unnest(from_json($cued, '{shape}'), recursive := true)",
            {"cued": orjson.dumps(cued).decode()},
        )

    def _opening(self, row: int) -> str:
        """Stands in for the title of an article."""
        text = " ".join(plain(each.name or each.description or "") for each in self._records.get(row, ()))
        return text if len(text) <= _TITLE_LENGTH else text[:_TITLE_LENGTH].rsplit(" ", 1)[0] + "…"

    def _run(self, sql: str, parameters: dict[str, object] | None = None) -> DuckDBPyConnection:
        return self._db.execute(_PREFIXED.sub(lambda name: f"'{term(name[1])}'", sql), parameters)

    def _rows(self, sql: str) -> list[Any]:
        return self._run(sql).fetchall()

    def _array(self, sql: str, parameters: dict[str, object] | None = None) -> Records:
        columns = {
            name: np.asarray(values) for name, values in self._run(sql, parameters).fetchnumpy().items()
        }
        array = np.empty(
            len(next(iter(columns.values()))), [(name, each.dtype) for name, each in columns.items()]
        )
        for name, values in columns.items():
            array[name] = values
        return array


def _cued_classes(wording: str, cls: str, vocabulary: Vocabulary) -> set[str]:
    """The other classes, under the same concept as `cls`, that single words of the wording point to."""
    schema, words = vocabulary.schema, wording.split()
    concept = next(
        (each for each in schema.ancestors(cls) - {cls} if each.removeprefix(SG) in CONCEPTS), None
    )
    if not concept or len(words) > _LONGEST_WORDING or _DENIAL.search(wording):
        return set()
    found = {vocabulary.facility_class(f"{word} {schema.label(concept)}", concept) for word in words}
    return {each for finer in found if finer for each in schema.ancestors(finer)} - schema.ancestors(cls)


def _by_row(pairs: list[tuple[int, str]]) -> dict[int, list[str]]:
    grouped = defaultdict(list)
    for row, text in pairs:
        grouped[row].append(text)
    return grouped
