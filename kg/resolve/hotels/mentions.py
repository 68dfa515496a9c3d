"""Attach reviews, and hotels named in articles, to the listed hotel that they are about."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence, Set
from itertools import combinations, pairwise

from kg.resolve.hotels.conflicts import are_at_one_door, are_elsewhere, in_same_town
from kg.resolve.hotels.groups import Groups
from kg.resolve.hotels.name import Name
from kg.resolve.hotels.profile import Profile

# A word that more hotels than this have in their names points to none of them.
_MOST_CANDIDATES = 300
_ANY_CITY, _NO_CITY = "*", ""


def attach_mentions(profiles: Sequence[Profile], groups: Groups, listed: Set[str]) -> None:
    """`listed` holds the keys that are not mentions. Two groups that each have one are never joined."""
    mentions = [profile for profile in profiles if profile.listing.about_only]
    if not mentions:
        return
    hotels = _Hotels((profile for profile in profiles if not profile.listing.about_only), groups)
    attached = {key for leader in {groups.leader(key) for key in listed} for key in groups.members(leader)}
    alike: dict[Hashable, list[Profile]] = defaultdict(list)
    for mention in mentions:
        alike[_subject(mention), mention.address, mention.point].append(mention)
    for batch in alike.values():
        hotel = hotels.only_fit(batch[0])
        for mention in batch:
            if hotel and mention.key not in attached and groups.may_merge(mention.key, hotel):
                attached.update(groups.members(mention.key))
                groups.merge(mention.key, hotel)
    _gather(
        [[mention for mention in batch if mention.key not in attached] for batch in alike.values()], groups
    )


def _subject(mention: Profile) -> Hashable:
    listing = mention.listing
    return mention.name.key, listing.city or (listing.source, listing.country)


def _gather(batches: list[list[Profile]], groups: Groups) -> None:
    """Mentions of a hotel that nobody lists form a node of their own, or one for each of its addresses."""
    subjects = defaultdict(list)
    for batch in filter(None, batches):
        subjects[_subject(batch[0])].append(batch)
    for parts in subjects.values():
        split = len(parts) > _MOST_CANDIDATES or any(
            are_elsewhere(a[0], b[0]) for a, b in combinations(parts, 2)
        )
        for batch in parts if split else [[mention for part in parts for mention in part]]:
            for mention in batch[1:]:
                groups.merge(batch[0].key, mention.key)


class _Hotels:
    """Listed hotels, by the words of their names."""

    def __init__(self, profiles: Iterable[Profile], groups: Groups) -> None:
        self._index: dict[tuple[str, str], list[Profile]] = defaultdict(list)
        self._cities: dict[str, set[str]] = defaultdict(set)
        self._hotel: dict[str, str] = {}
        for profile in profiles:
            hotel = self._hotel[profile.key] = groups.leader(profile.key)
            if profile.listing.city:
                self._cities[hotel].add(profile.listing.city)
            for term in _terms(profile.name):
                self._index[_ANY_CITY, term].append(profile)
                self._index[profile.listing.city or _NO_CITY, term].append(profile)

    def only_fit(self, mention: Profile) -> str | None:
        """A key of the one hotel that the mention can mean."""
        name = mention.name
        fits = [hotel for hotel in self._candidates(mention) if self._fits(mention, hotel)]
        # "Hilton Tokyo" means the hotel of just that name, although "Hilton Tokyo Bay" contains it too.
        exact = [hotel for hotel in fits if hotel.name.key == name.key and name.is_distinctive]
        fits = exact or fits
        if len({self._hotel[hotel.key] for hotel in fits}) != 1:
            return None
        sister = len(name.core) > 1 and all(hotel.name.branch.difference(name.words) for hotel in fits)
        return None if sister else fits[0].key

    def _candidates(self, mention: Profile) -> list[Profile]:
        city = mention.listing.city
        found: list[Profile] = []
        for scope in (city, _NO_CITY) if city else (_ANY_CITY,):
            rarest = min((self._index.get((scope, word), []) for word in mention.name.core), key=len)
            if len(rarest) <= _MOST_CANDIDATES:
                found += rarest
            elif scope != _NO_CITY:
                return []
        return found

    def _fits(self, mention: Profile, hotel: Profile) -> bool:
        name, city = mention.name, mention.listing.city
        if not _terms(hotel.name).issuperset(name.core) or are_elsewhere(mention, hotel):
            return False
        if hotel.name.is_advert and name.key != hotel.name.key:
            return False
        cities = self._cities.get(self._hotel[hotel.key], ())
        if city in cities or in_same_town(mention, hotel) or are_at_one_door(mention, hotel):
            return True
        if city and cities:
            return False
        if name.key == hotel.name.key:
            return name.is_rare or not city or mention.listing.source == hotel.listing.source
        return name.is_distinctive and len(name.core) > 1


def _terms(name: Name) -> set[str]:
    """Its words, and its neighbouring words run together: "hardrock" finds the Hard Rock Hotel."""
    return {*name.words, *(first + second for first, second in pairwise(name.words))}
