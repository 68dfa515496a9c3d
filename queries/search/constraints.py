"""What a hit must be, have or lie near. Each constraint says what it means, who meets it, and how."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ontology.schema import SG
from queries.search.catalogue import Catalogue
from queries.search.nearness import Limit, Nearness
from queries.search.results import Role, Understood
from queries.search.tables import Mask, Numbers

_ACCOMMODATION = SG + "Accommodation"
_NEAR_METRES, _NEAR_AIRPORT_METRES, _NEAR_TOWN_METRES = 2000, 10_000, 15_000
_NEAR_STATION_METRES = 1000


@dataclass(frozen=True, slots=True)
class Constraint:
    role: Role
    meaning: str
    iris: tuple[str, ...]
    mask: Mask
    how: Callable[[int], str]
    """How a row of the mask meets it."""
    merit: Numbers | Mask | float = 0.0
    """From 0 to 1: some rows meet it better than others."""
    is_vague: bool = False
    """Every hotel meets it."""

    def explain(self, words: str) -> Understood:
        return Understood(words, self.role, self.meaning, self.iris, int(self.mask.sum()))


@dataclass(frozen=True, slots=True)
class Filters:
    """Classes and places are IRIs."""

    facilities: tuple[str, ...] = ()
    place: str | None = None
    classes: tuple[str, ...] = ()
    min_stars: float | None = None


class Constraints:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._schema = catalogue.schema
        self._nearness = Nearness(catalogue)

    def of_filters(self, filters: Filters) -> list[Constraint]:
        found = [*map(self.facility, filters.facilities), *map(self.type, filters.classes)]
        if filters.place:
            found.append(self.at([self._catalogue.row_of[filters.place]]))
        if filters.min_stars is not None:
            found.append(self.stars(filters.min_stars))
        return found

    def passing(self, filters: Filters) -> Mask:
        return meeting_all(self.of_filters(filters), self._catalogue.is_hotel)

    def facility(self, cls: str, free: bool | None = None, ideal: str | None = None) -> Constraint:
        """Hotels with `ideal`, a finer class, come first."""
        catalogue = self._catalogue
        relation = {None: catalogue.has, True: catalogue.has_free, False: catalogue.has_paid}[free]
        fee = {None: "", True: ", free", False: ", paid"}[free]

        def how(row: int) -> str:
            own = (catalogue.classes[each] for each in {*catalogue.stated.of(row)} & {*relation.of(row)})
            below = sorted(each for each in own if cls in self._schema.ancestors(each))
            return self._schema.label(max(below, key=self._depth, default=cls)) + fee

        merit = catalogue.has.having(*catalogue.columns(ideal or cls)) / 4
        meaning = f"has {self._schema.label(cls)}{fee}"
        return Constraint("facility", meaning, (cls,), relation.having(*catalogue.columns(cls)), how, merit)

    def without(self, cls: str, free: bool | None = None) -> Constraint:
        """Unknown is not absent, so hotels whose sources deny the facility come first."""
        catalogue, having = self._catalogue, self.facility(cls, free)
        name = having.meaning.removeprefix("has ")
        denied = catalogue.lacks.having(*catalogue.columns(*self._schema.ancestors(cls)))

        def how(row: int) -> str:
            return f"lacks {name}" if denied[row] else f"not known to have {name}"

        meaning = f"lacks, or is not known to have, {name}"
        return Constraint("without", meaning, (cls,), catalogue.is_hotel & ~having.mask, how, denied)

    def type(self, cls: str) -> Constraint:
        label, mask = self._schema.label(cls), self._catalogue.types.having(*self._catalogue.columns(cls))
        return Constraint("type", f"type {label}", (cls,), mask, lambda _: label)

    def type_or_called(self, cls: str, word: str, users: Mask) -> Constraint:
        """Many sources give no type. Then it is enough to be among the `users` of the word."""
        catalogue, typed = self._catalogue, self.type(cls)
        types = self._schema.descendants(_ACCOMMODATION) - self._schema.defined_classes - {_ACCOMMODATION}
        called = users & catalogue.is_hotel & ~catalogue.types.having(*catalogue.columns(*types))

        def how(row: int) -> str:
            return f'no type stated, but its text says "{word}"' if called[row] else typed.how(row)

        meaning = f"{typed.meaning}, or of no stated type and described so"
        return Constraint("type", meaning, (cls,), typed.mask | called, how, typed.mask)

    def any_accommodation(self, ideal: str) -> Constraint:
        """People say "hotel" for any place to stay, and many sources give no type."""
        catalogue = self._catalogue
        first = "" if ideal == _ACCOMMODATION else f", {self._schema.label(ideal)} first"
        merit = self.type(ideal).mask / 4
        return Constraint(
            "type",
            f"any accommodation{first}",
            (ideal,),
            catalogue.is_hotel,
            catalogue.type_label,
            merit,
            True,
        )

    def stars(self, least: float, most: float | None = None) -> Constraint:
        """Half stars count with the whole star below them."""
        stars = self._catalogue.stars
        if most is None:
            meaning, mask = f"{least:g} stars or more", stars >= least
        else:
            meaning = f"{least:g} stars" if least == most else f"{least:g} to {most:g} stars"
            mask = (stars >= least) & (stars < int(most) + 1)
        return Constraint("stars", meaning, (), mask, lambda row: f"{stars[row]:g} stars")

    def at(self, places: Sequence[int]) -> Constraint:
        """In an area, or near anything else."""
        if any(self._catalogue.is_a(place, "Country", "Region", "City", "District") for place in places):
            return self.inside(places)
        return self.near(places, None)

    def inside(self, places: Sequence[int]) -> Constraint:
        catalogue = self._catalogue
        if all(catalogue.is_a(place, "PointOfInterest") for place in places):
            return self.near(places, None)
        mask, best_known = catalogue.located.having(*places), catalogue.located.having(places[0]) / 4
        how = f"in {self._label(places)}"
        return Constraint(
            "in", f"in {self._named(places)}", self._iris(places), mask, lambda _: how, best_known
        )

    def near(self, places: Sequence[int], limit: Limit | None) -> Constraint:
        catalogue = self._catalogue
        limit = limit or self._usual_limit({catalogue.classes[cls] for cls in catalogue.types.of(places[0])})
        targets = np.zeros(catalogue.size, np.bool_)
        targets[list(places)] = True
        # To lie in a town says little of the distance to its centre.
        inside = catalogue.located.having(*(() if limit.strict else places))
        label = f"in {self._label(places)}"
        return self._within(targets, limit, self._named(places), self._iris(places), inside, label)

    def near_any(self, cls: str, limit: Limit | None) -> Constraint:
        limit = limit or self._usual_limit(self._schema.ancestors(cls))
        defined = f"{cls}Accommodation"  # a private beach is near a beach, though no place is named
        members = self.type(defined).mask & (not limit.strict)
        name = f"any {self._schema.label(cls).lower()}"
        return self._within(self.type(cls).mask, limit, name, (cls,), members, self._schema.label(defined))

    def _within(
        self, targets: Mask, limit: Limit, name: str, iris: tuple[str, ...], others: Mask, how_others: str
    ) -> Constraint:
        reach = self._nearness.reach(targets, limit)

        def how(row: int) -> str:
            return self._nearness.describe(reach, row) if reach.mask[row] else how_others

        meaning = f"within {limit} of {name}" + ("" if limit.strict else ", or said to be near it")
        merit = np.maximum(reach.closeness, others * 0.75)
        return Constraint("near", meaning, iris, reach.mask | others, how, merit)

    def _usual_limit(self, classes: set[str] | frozenset[str]) -> Limit:
        limits = {
            "Airport": _NEAR_AIRPORT_METRES,
            "Station": _NEAR_STATION_METRES,
            **dict.fromkeys(("City", "Region", "Country"), _NEAR_TOWN_METRES),
        }
        metres = next((metres for name, metres in limits.items() if SG + name in classes), _NEAR_METRES)
        return Limit(metres, strict=False)

    def _named(self, places: Sequence[int]) -> str:
        label, location = self._label(places), self._catalogue.location(places[0])
        if len(places) > 1:
            return f"{label} ({len(places)} places of this name)"
        return f"{label} ({location})" if location else label

    def _label(self, places: Sequence[int]) -> str:
        return min((self._catalogue.labels[place] for place in places), key=len)

    def _iris(self, places: Sequence[int]) -> tuple[str, ...]:
        return tuple(self._catalogue.iris[place] for place in places)

    def _depth(self, cls: str) -> int:
        return len(self._schema.ancestors(cls))


def either(first: Constraint, second: Constraint) -> Constraint:
    return Constraint(
        first.role,
        f"{first.meaning}, or {second.meaning}",
        first.iris + second.iris,
        first.mask | second.mask,
        lambda row: (first if first.mask[row] else second).how(row),
        np.maximum(first.mask * first.merit, second.mask * second.merit).astype(np.float64),
    )


def opposite(constraint: Constraint) -> Constraint:
    meaning = f"not {constraint.meaning.replace(', or said', ', nor said')}"
    return Constraint("without", meaning, constraint.iris, ~constraint.mask, lambda _: meaning)


def meeting_all(constraints: Sequence[Constraint], among: Mask) -> Mask:
    mask = among.copy()
    for constraint in constraints:
        mask &= constraint.mask
    return mask
