"""A place: what it lies in, and the hotels in and near it."""

from kg.server.views.nodes import Model, Node, PlaceNode, find, place_node, places_around, select, values
from kg.server.views.sources import SourceRecord, records_of
from kg.snapshot import Snapshot


class NearHotel(Node):
    metres: int | None
    """The shortest distance stated."""


class Hotels(Model):
    total: int
    hotels: list[NearHotel]


class Place(PlaceNode):
    other_names: list[str]
    latitude: float | None
    longitude: float | None
    located_in: list[PlaceNode]
    """From the smallest place outwards."""
    hotels_in: Hotels
    """By name."""
    hotels_near: Hotels
    """The nearest first."""
    records: list[SourceRecord]


def describe_place(snapshot: Snapshot, name: str, limit: int, offset: int) -> Place:
    iri = find(snapshot, name, "Place", "place")
    query = f"""SELECT ?hotel ?metres {{
        ?proximity sg:toPlace <{iri}> ; sg:metres ?metres . ?hotel sg:hasProximity ?proximity
    }} ORDER BY DESC(?metres)"""
    shortest = {hotel: int(metres) for hotel, metres in select(snapshot, query)}

    def hotels(relation: str, distances: dict[str, int]) -> Hotels:
        pattern = f"?hotel {relation} <{iri}> ; a sg:Accommodation ; rdfs:label ?label"
        rows = select(snapshot, f"SELECT ?hotel ?label {{ {pattern} }}")
        rows.sort(key=lambda row: (distances.get(row[0], float("inf")), row[1].casefold(), row[0]))
        page = rows[offset : offset + limit]
        shown = [NearHotel(iri=hotel, label=label, metres=distances.get(hotel)) for hotel, label in page]
        return Hotels(total=len(rows), hotels=shown)

    def coordinate(predicate: str) -> float | None:
        return next(map(float, values(snapshot, iri, predicate)), None)

    return Place(
        **dict(place_node(snapshot, iri)),
        other_names=values(snapshot, iri, "skos:altLabel"),
        latitude=coordinate("sg:latitude"),
        longitude=coordinate("sg:longitude"),
        located_in=places_around(snapshot, iri),
        hotels_in=hotels("sg:isLocated", {}),
        hotels_near=hotels("sg:isNear", shortest),
        records=records_of(snapshot, iri),
    )
