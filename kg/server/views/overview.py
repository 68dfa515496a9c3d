"""A graph in numbers."""

from collections.abc import Iterable

from extraction.mentions import CONCEPTS
from kg.facts.terms import HAS_FACILITY, IS_LOCATED, IS_NEAR, TYPE
from kg.server.views.nodes import Counted, Model, node, once_per_build
from kg.size import Size, measure
from kg.snapshot import Snapshot
from ontology.schema import SG

_TOP = 20
_TYPED = f"""CREATE TEMP TABLE typed AS SELECT s, o[2:-2] AS class FROM triples WHERE p = '{TYPE}';
CREATE TEMP TABLE links AS SELECT s AS hotel, p, o FROM triples
WHERE p IN ('{TYPE}', '{IS_LOCATED}', '{IS_NEAR}', '{HAS_FACILITY}')
    AND s IN (SELECT s FROM typed WHERE class = '{SG}Accommodation')"""
_HOTELS_BY_TYPE = f"SELECT o[2:-2], count(*) FROM links WHERE p = '{TYPE}' AND o[2:-2] IN ? GROUP BY o"
_HOTELS_BY_PLACE = """SELECT o[2:-2], count(*) FROM links
WHERE p = ? AND o IN (SELECT s FROM typed WHERE class = ?) GROUP BY o"""
_HOTELS_BY_FACILITY = f"""SELECT class, count(DISTINCT hotel) FROM links JOIN typed ON o = s
WHERE p = '{HAS_FACILITY}' AND class IN ? GROUP BY class"""


class Overview(Model):
    """Each list counts hotels, and has the 20 largest counts."""

    size: Size
    prefixes: dict[str, str]
    """Those that queries need not declare."""
    countries: list[Counted]
    cities: list[Counted]
    types: list[Counted]
    facilities: list[Counted]
    defined_classes: list[Counted]
    sights: list[Counted]


@once_per_build
def overview(snapshot: Snapshot) -> Overview:
    schema = snapshot.schema
    types = schema.descendants(SG + "Accommodation") - {SG + "Accommodation"}
    with snapshot.generation.tables() as db:
        db.execute(_TYPED)

        def top(query: str, *parameters: str | Iterable[str]) -> list[Counted]:
            rows = db.execute(f"{query} ORDER BY 2 DESC, 1 LIMIT {_TOP}", parameters).fetchall()
            return [Counted(**dict(node(snapshot, iri)), count=count) for iri, count in rows]

        return Overview(
            size=measure(snapshot),
            prefixes=snapshot.settings.prefixes,
            countries=top(_HOTELS_BY_PLACE, IS_LOCATED, SG + "Country"),
            cities=top(_HOTELS_BY_PLACE, IS_LOCATED, SG + "City"),
            types=top(_HOTELS_BY_TYPE, list(types - schema.defined_classes)),
            facilities=top(_HOTELS_BY_FACILITY, [SG + concept for concept in CONCEPTS]),
            defined_classes=top(_HOTELS_BY_TYPE, list(schema.defined_classes)),
            sights=top(_HOTELS_BY_PLACE, IS_NEAR, SG + "Sight"),
        )
