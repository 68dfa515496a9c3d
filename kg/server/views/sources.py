"""The records that a hotel or a place comes from."""

import json

from kg.records import Record
from kg.server.views.nodes import Model, select
from kg.snapshot import Snapshot


class SourceRecord(Model):
    iri: str
    source: str
    record: Record


def records_of(snapshot: Snapshot, iri: str) -> list[SourceRecord]:
    query = f"SELECT ?record ?source {{ <{iri}> sg:fromRecord ?record . ?record sg:source ?source }}"
    sources = {f"<{record}>": source for record, source in select(snapshot, query)}
    if not sources:
        return []
    with snapshot.generation.tables() as db:
        rows = db.execute("SELECT record, body FROM records WHERE record IN ?", [list(sources)]).fetchall()
    found = (
        SourceRecord(iri=record[1:-1], source=sources[record], record=Record.from_json(json.loads(body)))
        for record, body in rows
    )
    return sorted(found, key=lambda each: (each.source, str(each.record.id)))
