"""Choose the few pairs worth comparing, in time near linear however many listings share a name or a spot."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from kg.resolve.hotels.profile import Profile

Indices = NDArray[np.int64]

_METRES_PER_DEGREE = 111_195
# Each listing meets at most this many on either side of it in a block.
_WINDOW = 12
_NEXT_DOOR_METRES = 60
_SAME_DOOR_METRES = 150
_SHARED_WORD_METRES = 800
_SAME_NAME_METRES = 10_000


def nearby_pairs(profiles: Sequence[Profile]) -> Indices:
    """Pairs of listings with coordinates: next door, or farther apart with something else in common."""
    located = [(index, profile) for index, profile in enumerate(profiles) if profile.point]
    degrees = np.array([profile.point or (0, 0) for profile in profiles], dtype=float).reshape(-1, 2)
    # Meridians converge; scaling by a rounded latitude keeps the map from shearing far from Greenwich.
    east = degrees[:, 1] * np.cos(np.radians(degrees[:, 0].round()))
    metres = np.stack([east, degrees[:, 0]], axis=1) * _METRES_PER_DEGREE

    next_door = _within(_NEXT_DOOR_METRES, metres, ((index, None) for index, _ in located))
    by_word = _within(
        _SHARED_WORD_METRES, metres, ((index, stem) for index, profile in located for stem in _stems(profile))
    )
    by_name = _within(_SAME_NAME_METRES, metres, ((index, profile.name.key) for index, profile in located))
    by_door = _within(
        _SAME_DOOR_METRES,
        metres,
        (
            (index, door)
            for index, p in located
            for door in (p.address.numbers[:1], p.address.words[:2])
            if door
        ),
    )
    return _unique(np.concatenate([next_door, by_word, by_name, by_door]), len(profiles))


def same_door_pairs(profiles: Sequence[Profile]) -> Indices:
    """Pairs that share a house number and a word of their names."""
    members, blocks = _number_blocks(
        (index, (number, word))
        for index, profile in enumerate(profiles)
        for number in profile.address.numbers[:2]
        for word in list(profile.name.core)[:3]
    )
    streets = np.array([" ".join(profile.address.words[:2])[:24] for profile in profiles], dtype=str)
    order = np.lexsort((members, streets[members], blocks))
    return _unique(_windows(members[order], blocks[order]), len(profiles))


def _stems(profile: Profile) -> list[str]:
    """The openings of the name's first word and of its rarest, which survive most respellings."""
    weights = profile.name_weights
    return sorted({next(iter(weights))[:4], max(weights, key=weights.__getitem__)[:4]})


def _within(radius: float, metres: NDArray[np.float64], entries: Iterable[tuple[int, Hashable]]) -> Indices:
    """Pairs in one block and within the radius: neighbours from south to north in overlapping strips."""
    members, blocks = _number_blocks(entries)
    found = []
    for offset in (0, 0.5):
        strips = np.floor(metres[members, 0] / (2 * radius) + offset).astype(np.int64)
        cells = (blocks << 32) + strips
        order = np.lexsort((members, metres[members, 1], cells))
        found.append(_windows(members[order], cells[order], metres, radius))
    return _unique(np.concatenate(found), len(metres))


def _number_blocks(entries: Iterable[tuple[int, Hashable]]) -> tuple[Indices, Indices]:
    numbers: dict[Hashable, int] = {}
    rows = [(index, numbers.setdefault(block, len(numbers))) for index, block in entries]
    table = np.array(rows, dtype=np.int64).reshape(-1, 2)
    return table[:, 0], table[:, 1]


def _windows(
    members: Indices, blocks: Indices, metres: NDArray[np.float64] | None = None, radius: float = 0
) -> Indices:
    found = []
    for step in range(1, _WINDOW + 1):
        pairs = np.stack([members[:-step], members[step:]], axis=1)[blocks[:-step] == blocks[step:]]
        if metres is not None:
            pairs = pairs[np.hypot(*(metres[pairs[:, 0]] - metres[pairs[:, 1]]).T) <= radius]
        found.append(pairs)
    return np.concatenate(found)


def _unique(pairs: Indices, size: int) -> Indices:
    pairs = np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1)
    return np.stack(np.divmod(np.unique(pairs[:, 0] * size + pairs[:, 1]), size), axis=1)
