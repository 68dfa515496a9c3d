"""Reasons why two listings cannot be one hotel, however alike they are otherwise."""

from kg.resolve.hotels.profile import Profile

SAME_SITE_METRES = 300
# Suppliers' coordinates for one hotel can be streets apart; beyond this the address has to agree.
_FARTHEST_METRES = 2_000
_CITY_METRES = 30_000


def are_distinct(one: Profile, other: Profile) -> bool:
    """No group may hold both, so neither can a chain of merges join them."""
    if one.name.is_advert and other.name.is_advert and one.listing.source == other.listing.source:
        return True
    if one.name.chain and other.name.chain and one.name.chain != other.name.chain:
        return True
    if _are_sisters(one, other):
        return True
    metres = one.metres_to(other)
    if metres is None:
        return _in_other_towns(one, other)
    return metres > _FARTHEST_METRES and not _share_address(one, other, metres)


def _share_address(one: Profile, other: Profile, metres: float) -> bool:
    return (
        metres < _CITY_METRES and one.address.shares_street(other.address) and not _in_other_towns(one, other)
    )


def _are_sisters(one: Profile, other: Profile) -> bool:
    """Named like two units of one owner: "Sol 2" and "Sol 3", "Casa Ana Dahlia" and "Casa Ana Tulip"."""
    a, b = one.name, other.name
    if a.numbers and b.numbers and a.numbers.isdisjoint(b.numbers):
        return True
    if a.is_advert and b.is_advert:
        return a.key != b.key or not a.is_distinctive
    if a.words[:-1] != b.words[:-1] or not any(word in a.core for word in a.words[:-1]):
        return False
    return _ends_in_own_word(one, other) and _ends_in_own_word(other, one)


def _ends_in_own_word(one: Profile, other: Profile) -> bool:
    """Not a respelling, nor a place that either address has."""
    word = one.name.words[-1]
    return word in one.name.core and not (
        other.name.has_word(word) or word in one.address.words + other.address.words
    )


def _in_other_towns(one: Profile, other: Profile) -> bool:
    a, b = one.listing, other.listing
    return bool(
        (a.city and b.city and a.city != b.city) or (a.country and b.country and a.country != b.country)
    )


def in_same_town(one: Profile, other: Profile) -> bool:
    metres = one.metres_to(other)
    same_city = one.listing.city is not None and one.listing.city == other.listing.city
    return same_city or (metres is not None and metres <= SAME_SITE_METRES)


def are_at_one_door(one: Profile, other: Profile) -> bool:
    """Many towns have a 1 High Street, so another postcode is forgiven only within one town."""
    if not one.address.is_same_door(other.address):
        return False
    return not one.address.has_other_postcode(other.address) or in_same_town(one, other)


def are_elsewhere(one: Profile, other: Profile) -> bool:
    """Whether anything puts them in two places: the strict test, for merges on the name alone."""
    metres = one.metres_to(other)
    if metres is not None:
        return metres > SAME_SITE_METRES
    if _in_other_towns(one, other):
        return True
    if are_at_one_door(one, other):
        return False
    if one.address.contradicts(other.address):
        return True
    a, b = one.listing, other.listing
    # In one city, two sources may well name a hotel's street and its district, with nothing in common.
    if in_same_town(one, other) and a.source != b.source:
        return False
    if a.stars and b.stars and abs(a.stars - b.stars) >= 2:
        return True
    return bool(a.places and b.places) and a.places.isdisjoint(b.places)
