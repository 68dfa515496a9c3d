"""Listings made ready for comparison: parsed, with each word weighted by how rare it is in the area."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from kg.resolve.geo import Point, metres_between, point_at
from kg.resolve.hotels.address import Address, read_address
from kg.resolve.hotels.listing import Listing
from kg.resolve.hotels.name import Name, read_name

_MOST_AT_ONE_POINT = 8


class Profile(NamedTuple):
    key: str
    listing: Listing
    name: Name
    address: Address
    point: Point | None
    name_weights: dict[str, float]
    address_weights: dict[str, float]

    def metres_to(self, other: "Profile") -> float | None:
        return metres_between(self.point, other.point) if self.point and other.point else None


def read_profiles(listings: Mapping[str, Listing]) -> list[Profile]:
    """The listings that have a name, in an order that does not depend on the order given."""
    names = {text: read_name(text or "") for text in {listing.name for listing in listings.values()}}
    addresses = {
        text: read_address(text or "") for text in {listing.address for listing in listings.values()}
    }
    profiles = [
        Profile(
            key,
            listing,
            names[listing.name],
            addresses[listing.address],
            point_at(listing.latitude, listing.longitude),
            {},
            {},
        )
        for key, listing in listings.items()
        if names[listing.name].words
    ]
    profiles = _drop_stock_points(_mark_adverts(profiles))
    # Keys come last, so that renaming a source's ids changes as little as possible.
    profiles.sort(key=lambda profile: (profile.name.key, profile.address.words, profile.key))
    areas = defaultdict(list)
    for profile in profiles:
        if profile.point and not profile.listing.about_only:
            areas[round(profile.point[0]), round(profile.point[1])].append(profile)
    for area in areas.values():
        _weigh_words(area)
    return profiles


def _mark_adverts(profiles: list[Profile]) -> list[Profile]:
    """Where most of a source's names advertise a flat, so do the rest ("Walk to the park!")."""
    names = Counter(profile.listing.source for profile in profiles)
    adverts = Counter(profile.listing.source for profile in profiles if profile.name.is_advert)
    sources = {source for source, count in adverts.items() if count >= max(10, names[source] / 2)}
    return [
        profile._replace(name=profile.name._replace(is_advert=True))
        if profile.listing.source in sources
        else profile
        for profile in profiles
    ]


def _drop_stock_points(profiles: list[Profile]) -> list[Profile]:
    """A point that many different hotels share is a geocoder's default for the town, and locates none."""
    names = Counter(point for point, _ in {(profile.point, profile.name.letters) for profile in profiles})
    return [
        profile._replace(point=None)
        if profile.point and names[profile.point] > _MOST_AT_ONE_POINT
        else profile
        for profile in profiles
    ]


def _weigh_words(area: list[Profile]) -> None:
    """Uses are counts, not shares, so that three records leave every word near its prior weight."""
    uses = Counter(word for core in {tuple(profile.name.core) for profile in area} for word in core)
    # Addresses show which words are districts and streets.
    uses.update(word for profile in area for word in profile.address.words if word not in profile.name.core)
    rarity = defaultdict(lambda: 1.0, {word: 1 / math.sqrt(1 + count / 8) for word, count in uses.items()})
    for profile in area:
        profile.name_weights.update({word: prior * rarity[word] for word, prior in profile.name.core.items()})
        profile.address_weights.update({word: rarity[word] for word in profile.address.words})
