"""From listings to groups: the surest merges first, each checked against the whole of both groups."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from statistics import fmean

import numpy as np

from kg.resolve.hotels.blocking import nearby_pairs, same_door_pairs
from kg.resolve.hotels.conflicts import SAME_SITE_METRES, are_at_one_door, are_distinct, are_elsewhere
from kg.resolve.hotels.features import pair_features
from kg.resolve.hotels.groups import Groups, Pin
from kg.resolve.hotels.listing import Listing
from kg.resolve.hotels.mentions import attach_mentions
from kg.resolve.hotels.model import Model
from kg.resolve.hotels.profile import Profile, read_profiles

# Above even odds, since a wrong merge is worse than a missed one.
MIN_LOG_ODDS = 0.5
# Where the names differ, the mean over all pairs across the two groups must reach this too.
_MIN_MEAN_LOG_ODDS = -0.5
# The least that a pair counts for in that mean, and what a pair that was never compared counts for.
_UNLIKELY = -3.0
_MIN_OWN_WORD_WEIGHT = 0.35
_SAME_SPOT_METRES = 25
# A large group is checked by this many of its members, which keeps the cost of a merge bounded.
_MEMBERS_CHECKED = 12
# A name found at more whereabouts than this is no evidence of identity.
_MOST_WHEREABOUTS = 30


def match_hotels(
    listings: Mapping[str, Listing],
    same: Iterable[Pin] = (),
    different: Iterable[Pin] = (),
    model: Model | None = None,
) -> list[tuple[str, ...]]:
    """Partition the keys into hotels. Pins always win; those with unknown keys are ignored.

    >>> one, other = Listing("Hotel Sol", "x", "3 Calle Feria"), Listing("Sol Hotel", "y", "Feria 3")
    >>> match_hotels({"a": one, "b": other})
    [('a', 'b')]
    """
    groups = Groups(sorted(listings), same, different)
    profiles = read_profiles(listings)
    matcher = _Matcher([profile for profile in profiles if not profile.listing.about_only], groups)
    matcher.merge_nearby(model or Model.load())
    matcher.merge_same_door()
    matcher.merge_namesakes()
    attach_mentions(profiles, groups, {key for key, listing in listings.items() if not listing.about_only})
    return groups.partition()


class _Matcher:
    def __init__(self, profiles: list[Profile], groups: Groups) -> None:
        self._profiles = profiles
        self._groups = groups
        self._by_key = {profile.key: profile for profile in profiles}

    def merge_nearby(self, model: Model) -> None:
        """Both have coordinates: the model decides."""
        pairs = nearby_pairs(self._profiles)
        odds = model.log_odds(pair_features(self._profiles, pairs))
        known = {
            (self._profiles[one].key, self._profiles[other].key): score
            for (one, other), score in zip(pairs.tolist(), odds.tolist(), strict=True)
            if score > _UNLIKELY
        }
        surest_first = np.argsort(-odds, kind="stable")[: np.count_nonzero(odds >= MIN_LOG_ODDS)]
        for first, second in pairs[surest_first].tolist():
            one, other = self._profiles[first], self._profiles[second]
            if not (self._groups.may_merge(one.key, other.key) and _may_trust_model(one, other)):
                continue
            if _share_own_name(one, other) or self._mean_odds(one, other, known) >= _MIN_MEAN_LOG_ODDS:
                self._merge(one, other)

    def _mean_odds(self, one: Profile, other: Profile, known: Mapping[tuple[str, str], float]) -> float:
        """Over all pairs across the two groups, so that one likely rebrand cannot join unrelated hotels."""
        return fmean(
            known.get((a.key, b.key), known.get((b.key, a.key), _UNLIKELY))
            for a, b in product(self._members(one), self._members(other))
        )

    def merge_same_door(self) -> None:
        """Coordinates are missing or wrong: one address, and one name within the other."""
        pairs = (
            (self._profiles[one], self._profiles[other])
            for one, other in same_door_pairs(self._profiles).tolist()
        )
        found = [
            (one, other)
            for one, other in pairs
            if self._groups.may_merge(one.key, other.key)
            and are_at_one_door(one, other)
            and (
                _share_own_name(one, other) if one.point and other.point else one.name.agrees_with(other.name)
            )
        ]
        for one, other in sorted(found, key=lambda pair: pair[0].name.key != pair[1].name.key):
            self._merge(one, other)

    def merge_namesakes(self) -> None:
        """Little but the name is known: merge on one street, then in a city, then anywhere."""
        for scope in (_street, _city, _world):
            namesakes = defaultdict(list)
            for profile in self._profiles:
                if not profile.name.is_advert and (within := scope(profile)):
                    namesakes[profile.name.key, within].append(profile)
            for found in namesakes.values():
                if len(found) > 1 and not all(profile.point for profile in found):
                    self._merge_if_unanimous(found)

    def _merge_if_unanimous(self, namesakes: list[Profile]) -> None:
        """If any two are in different places, there is no telling which of them the others mean."""
        # A group's other members may know where it is, although they go by another name.
        groups = {self._groups.leader(profile.key): profile for profile in namesakes}
        if len(groups) == 1:
            return
        witnesses = {
            replace(member.listing, name=None): (leader, member)
            for leader, profile in groups.items()
            for member in self._members(profile)
        }
        if len(witnesses) <= _MOST_WHEREABOUTS and not any(
            group != other_group and are_elsewhere(one, other)
            for (group, one), (other_group, other) in combinations(witnesses.values(), 2)
        ):
            for profile in namesakes[1:]:
                self._merge(namesakes[0], profile)

    def _merge(self, one: Profile, other: Profile) -> None:
        if self._groups.may_merge(one.key, other.key) and not any(
            are_distinct(*pair) for pair in product(self._members(one), self._members(other))
        ):
            self._groups.merge(one.key, other.key)

    def _members(self, profile: Profile) -> Sequence[Profile]:
        keys = self._groups.members(profile.key)
        sample = keys if len(keys) <= _MEMBERS_CHECKED else [profile.key, *keys[:_MEMBERS_CHECKED]]
        return [self._by_key[key] for key in sample if key in self._by_key]


def _street(profile: Profile) -> tuple[str | None, str] | None:
    city, words = profile.listing.city, profile.address.words
    return (city, words[0]) if words and (city or profile.name.is_distinctive) else None


def _city(profile: Profile) -> str | None:
    return profile.listing.city if profile.name.is_distinctive else None


def _world(profile: Profile) -> bool:
    return profile.name.is_rare


def _share_own_name(one: Profile, other: Profile) -> bool:
    """The names agree, and neither is only a district's name, which would agree with all its hotels."""
    rarest = min(max(profile.name_weights.values()) for profile in (one, other))
    return rarest >= _MIN_OWN_WORD_WEIGHT and one.name.agrees_with(other.name)


def _may_trust_model(one: Profile, other: Profile) -> bool:
    """The model was fitted on two suppliers' hotels with addresses, and is held back elsewhere."""
    same_name = one.name.key == other.name.key
    same_source = one.listing.source == other.listing.source
    same_door = one.address.is_same_door(other.address)
    other_number = one.address.has_other_number(other.address)
    metres = one.metres_to(other) or 0
    apart = metres > SAME_SITE_METRES
    if apart and not same_door and (other_number or not one.name.is_distinctive):
        return False
    if not (one.address.words and other.address.words):
        if same_source:
            return same_name and one.name.is_distinctive and not apart
        return one.name.agrees_with(other.name)
    if same_source and not same_name:
        # A source that lists "Oban Hotel" and "Oban Youth Hostel" on one street means two places.
        on_one_spot = same_door or (metres <= _SAME_SPOT_METRES and not other_number)
        return on_one_spot and any(map(other.name.has_word, one.name.core))
    return True
