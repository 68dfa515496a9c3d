"""The steps of place resolution, in order."""

from collections.abc import Mapping

from kg.resolve.places.gazetteer import CITY, DISTRICT, NAMESAKE_REGION, PLACE, Site, load_gazetteer
from kg.resolve.places.hierarchy import (
    Parents,
    find_homes,
    nest_towns,
    place_the_unlisted,
    place_towns_in_regions,
)
from kg.resolve.places.identity import Identities
from kg.resolve.places.lexicon import Lexicon
from kg.resolve.places.linking import link_to_gazetteer
from kg.resolve.places.naming import Usage, assign_ids, gather_usage
from kg.resolve.places.reading import Node, Reader, Reading, Unlisted
from kg.resolve.places.values import Containment, FieldPlace, Geography, Links, Place, Whereabouts
from kg.resolve.places.vicinity import find_vicinities
from ontology.vocabulary import Vocabulary


def resolve_places(whereabouts: Mapping[str, Whereabouts], vocabulary: Vocabulary) -> Geography:
    """The places that the whereabouts name, each once, with what each lies in. Order does not matter."""
    gazetteer = load_gazetteer()
    reader = Reader(Lexicon(gazetteer, vocabulary))
    readings = [reader.read(key, whereabouts[key]) for key in sorted(whereabouts)]
    find_vicinities(readings, gazetteer)
    link_to_gazetteer(readings, gazetteer)
    identities = Identities(readings)
    identities.settle_distinctive_names()
    parents = nest_towns(readings)
    find_homes(readings, parents)
    place_towns_in_regions(readings, parents)
    identities.settle_local_names()
    usage = gather_usage(readings)
    place_the_unlisted(readings, usage, parents, gazetteer)

    ids: dict[Node, str] = dict(assign_ids(usage).items())
    by_point = [reading.country for reading in readings if reading.is_placed_by_point]
    for node in (*usage, *(parent for found in parents.values() for parent in found), *by_point):
        if isinstance(node, Site):
            ids |= {site: site.id for site in node.lineage()}
    places = [_place(node, usage.get(node) or Usage(), parents, ids) for node in ids]
    return Geography(
        places={place.id: place for place in sorted(places, key=lambda place: place.id)},
        links={reading.key: _links(reading, ids) for reading in readings},
    )


def _place(node: Node, usage: Usage, parents: Parents, ids: dict[Node, str]) -> Place:
    found = parents.get(node, {})
    containments = tuple(Containment(ids[parent], witness) for parent, witness in found.items())
    is_in_town = any(isinstance(p, Unlisted) or p.kind in (CITY, DISTRICT) for p in found)
    if isinstance(node, Unlisted):
        label, *others = usage.labels
        # A place of no known kind that accommodations are in, more than near, is a district of its town.
        is_district = (
            usage.kind == PLACE and is_in_town and 3 * usage.as_landmark <= 2 * sum(usage.names.values())
        )
        kind = DISTRICT if is_district else usage.kind
        return Place(ids[node], label, tuple(sorted(others)), kind, None, None, None, containments)
    latitude, longitude = node.point or (None, None)
    label = usage.label_for(node)
    return Place(
        id=node.id,
        label=label,
        other_names=tuple(sorted({*usage.labels, node.label.removesuffix(NAMESAKE_REGION)} - {label})),
        kind=DISTRICT if is_in_town else node.kind,
        geonames_id=node.geonames_id,
        latitude=latitude,
        longitude=longitude,
        parents=containments + ((Containment(node.parent.id, None),) if node.parent else ()),
    )


def _links(reading: Reading, ids: dict[Node, str]) -> Links:
    named: dict[str, str] = {}
    fields: dict[tuple[str, Node], FieldPlace] = {}
    for mention in reading.mentions:
        role, source, place = mention.role, mention.source, mention.place
        if place is None or source is None:
            continue
        if isinstance(source, str):
            named.setdefault(source, ids[place])
        elif role == "address" or role == "city" or role == "country":
            fields.setdefault((role, place), FieldPlace(role, *source, ids[place]))
    if reading.is_placed_by_point and reading.country:
        fields["coordinates", reading.country] = FieldPlace("coordinates", 0, 0, reading.country.id)
    return Links(named, tuple(fields.values()))
