"""From listings to groups."""

from collections.abc import Iterable, Mapping

from kg.resolve.hotels.groups import Groups, Pin
from kg.resolve.hotels.listing import Listing


def match_hotels(
    listings: Mapping[str, Listing], same: Iterable[Pin] = (), different: Iterable[Pin] = ()
) -> list[tuple[str, ...]]:
    """Partition the keys into hotels. Pins always win; those with unknown keys are ignored."""
    groups = Groups(sorted(listings), same, different)
    first: dict[object, str] = {}
    for key, listing in sorted(listings.items()):
        words = frozenset((listing.name or "").casefold().split()) - {"hotel", "the"}
        if words:
            groups.merge(first.setdefault((words, listing.city, listing.address), key), key)
    return groups.partition()
