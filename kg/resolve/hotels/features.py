"""The evidence for and against a pair of listings with coordinates, as numbers for the model."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kg.resolve.hotels.address import Address
from kg.resolve.hotels.blocking import Indices
from kg.resolve.hotels.name import Name
from kg.resolve.hotels.profile import Profile

# Each feature and the sign that its weight must have, so that a fit cannot learn one city's accidents.
FEATURES = {
    "name_overlap": 1,
    "name_containment": 1,
    "name_shared_weight": 1,
    "name_conflict": -1,
    "same_name": 1,
    "same_first_word": 1,
    "other_branch": -1,
    "log_metres": -1,
    "address_likeness": 1,
    "same_number": 1,
    "other_number": -1,
    "other_postcode": -1,
    "address_overlap": 1,
}


def pair_features(profiles: Sequence[Profile], pairs: Indices) -> NDArray[np.float64]:
    """One row for each pair, in the order of FEATURES."""
    rows = (_compare(profiles[one], profiles[other]) for one, other in pairs.tolist())
    return np.fromiter(rows, dtype=(float, len(FEATURES)), count=len(pairs))


def _compare(one: Profile, other: Profile) -> tuple[float, ...]:
    shared_a, total_a = _found_in(one.name_weights, other.name)
    shared_b, total_b = _found_in(other.name_weights, one.name)
    metres = one.metres_to(other) or 0.0
    return (
        (shared_a + shared_b) / (total_a + total_b),
        max(shared_a / (total_a + 0.2), shared_b / (total_b + 0.2)),
        min(shared_a, shared_b, 1.0),
        min(total_a - shared_a, total_b - shared_b, 1.0),
        one.name.key == other.name.key,
        one.name.letters[:5] == other.name.letters[:5],
        one.name.branch != other.name.branch,
        math.log1p(metres / 20),
        one.address.likeness(other.address),
        _number_overlap(one.address, other.address),
        one.address.has_other_number(other.address),
        one.address.has_other_postcode(other.address),
        _overlap(one.address_weights, other.address_weights),
    )


def _found_in(weights: dict[str, float], name: Name) -> tuple[float, float]:
    return sum([weight for word, weight in weights.items() if name.has_word(word)]), sum(weights.values())


def _number_overlap(one: Address, other: Address) -> float:
    """Sharing "151/543" says more than sharing "1"."""
    if not one.shares_number(other):
        return 0
    return min(sum(map(len, set(one.numbers).intersection(other.numbers))), 3) / 3


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    """The share of the shorter address that the other repeats; a bare city name counts for little."""
    shared = sum([weight for word, weight in one.items() if word in other])
    return shared / (min(sum(one.values()), sum(other.values())) + 0.3)
