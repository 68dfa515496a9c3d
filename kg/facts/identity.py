"""Settles, for all records at once, which places and hotels there are."""

from collections import defaultdict
from dataclasses import dataclass

from kg.facts.atlas import Atlas
from kg.facts.stays import Stay, find_stays, own_stay_key
from kg.resolve.hotels import Listing, match_hotels
from kg.resolve.places import Place, resolve_places
from kg.storage.ledger import Ledger, StoredRecord
from ontology.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Resolved:
    records: list[StoredRecord]
    stays: dict[str, Stay]
    hotels: list[list[Stay]]
    """The stays of each hotel. The first gives it its IRI."""
    places: list[Place]
    """Those that some fact may need."""
    destinations: dict[str, list[Stay]]
    """The records that are about a place, by its id."""
    atlas: Atlas


def resolve(ledger: Ledger, vocabulary: Vocabulary) -> Resolved:
    records = list(ledger.records())
    stays = {
        stay.key: stay
        for stored in records
        for stay in find_stays(stored, [ledger.mentions(text) for text in stored.texts])
    }
    atlas = Atlas(resolve_places({key: stay.whereabouts for key, stay in stays.items()}, vocabulary))
    pins = [(own_stay_key(pin.first), own_stay_key(pin.second), pin.same) for pin in ledger.pins()]
    groups = match_hotels(
        {key: _listing(stay, atlas) for key, stay in stays.items() if not stay.is_destination},
        same=[(first, second) for first, second, same in pins if same],
        different=[(first, second) for first, second, same in pins if not same],
    )
    # A listing comes first, so that a new review never changes a hotel's IRI.
    hotels = [
        sorted((stays[key] for key in group), key=lambda s: (not s.is_listing, s.key)) for group in groups
    ]

    needed: set[str] = set()
    destinations = defaultdict(list)
    for key, stay in stays.items():
        links = atlas.links[key]
        needed.update(links.named[name] for name in stay.sure_places if name in links.named)
        needed.update(found.place for found in links.fields if stay.shares_town)
        if stay.is_destination and stay.name in links.named:
            destinations[links.named[stay.name]].append(stay)
    places = [
        atlas.places[place] for place in sorted({each for place in needed for each in atlas.lineage(place)})
    ]
    return Resolved(records, stays, hotels, places, dict(destinations), atlas)


def _listing(stay: Stay, atlas: Atlas) -> Listing:
    links, where = atlas.links[stay.key], stay.whereabouts
    stated = [links.named[name] for name in where.located if name in links.named]
    by_field = [found.place for found in sorted(links.fields, key=lambda found: found.field != "city")]
    inside = by_field + stated if stay.is_own else stated + by_field
    city = next((anchor.city for anchor in map(atlas.anchor, inside) if anchor.city), None)
    country = next((anchor.country for anchor in map(atlas.anchor, inside) if anchor.country), None)
    return Listing(
        stay.name,
        stay.stored.key.source,
        where.address,
        city,
        country,
        where.latitude,
        where.longitude,
        stay.stored.record.stars if stay.is_listing else None,
        frozenset(inside) - {city, country} - set(atlas.lineage(city) if city else ()),
        about_only=not stay.is_listing,
    )
