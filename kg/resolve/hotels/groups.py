"""A partition of listings that only ever grows by merging, and that keeps the users' pins."""

from collections.abc import Iterable

from ontology.errors import StaygraphError

Pin = tuple[str, str]


class ContradictoryPinsError(StaygraphError):
    def __init__(self, different: Pin, same: list[Pin]) -> None:
        self.different, self.same = different, same
        links = ", ".join(f"{one} = {other}" for one, other in same)
        cause = f"also as the same ({links})" if same else "they are one record"
        super().__init__(
            f"{different[0]} and {different[1]} are pinned as different, but {cause}: remove a pin"
        )


class Groups:
    """Starts from the `same` pins; refuses any later merge that would join a `different` pair."""

    def __init__(self, keys: Iterable[str], same: Iterable[Pin], different: Iterable[Pin]) -> None:
        self._members = {key: [key] for key in keys}
        self._leader = {key: key for key in self._members}
        self._barred: dict[str, set[str]] = {}
        same = self._known(same)
        for one, other in same:
            self.merge(one, other)
        for one, other in self._known(different):
            if self.leader(one) == self.leader(other):
                raise ContradictoryPinsError((one, other), _chain(same, one, other))
            self._barred.setdefault(self.leader(one), set()).add(other)
            self._barred.setdefault(self.leader(other), set()).add(one)

    def _known(self, pins: Iterable[Pin]) -> list[Pin]:
        return sorted({(min(pin), max(pin)) for pin in pins if all(key in self._leader for key in pin)})

    def leader(self, key: str) -> str:
        """The key that stands for the group, until the next merge."""
        return self._leader[key]

    def members(self, key: str) -> list[str]:
        return self._members[self._leader[key]]

    def may_merge(self, one: str, other: str) -> bool:
        """False if the two are together already, or pinned apart."""
        one, other = self.leader(one), self.leader(other)
        return one != other and other not in map(self.leader, self._barred.get(one, ()))

    def merge(self, one: str, other: str) -> None:
        if not self.may_merge(one, other):
            return
        small, large = sorted((self.leader(one), self.leader(other)), key=lambda key: len(self._members[key]))
        for key in self._members.pop(small):
            self._leader[key] = large
            self._members[large].append(key)
        if small in self._barred:
            self._barred.setdefault(large, set()).update(self._barred.pop(small))

    def partition(self) -> list[tuple[str, ...]]:
        return sorted(tuple(sorted(members)) for members in self._members.values())


def _chain(pins: list[Pin], start: str, end: str) -> list[Pin]:
    """The fewest pins that lead from `start` to `end`."""
    chains: dict[str, list[Pin]] = {start: []}
    while end not in chains:
        chains = {
            there: [*chains[here], pin] for pin in pins for here, there in (pin, pin[::-1]) if here in chains
        } | chains
    return chains[end]
