"""What place resolution takes and gives."""

from dataclasses import dataclass
from typing import Literal

Field = Literal["address", "city", "country", "coordinates"]


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """What one record says about where one accommodation or destination is."""

    address: str | None = None
    city: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    located: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    name: str | None = None
    """The accommodation's own name, which often holds its town's."""


@dataclass(frozen=True, slots=True)
class Containment:
    """A place lies in `parent`. The witness is a whereabouts' key, or None where the gazetteer says so."""

    parent: str
    witness: str | None


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    label: str
    other_names: tuple[str, ...]
    kind: str
    geonames_id: int | None
    latitude: float | None
    longitude: float | None
    parents: tuple[Containment, ...]


@dataclass(frozen=True, slots=True)
class FieldPlace:
    """A place that a field puts the accommodation in. The offsets are into its value; 0 for coordinates."""

    field: Field
    start: int
    end: int
    place: str


@dataclass(frozen=True, slots=True)
class Links:
    """The place ids of one whereabouts: by name as written in `located` and `near`, and by field."""

    named: dict[str, str]
    fields: tuple[FieldPlace, ...]


@dataclass(frozen=True, slots=True)
class Geography:
    places: dict[str, Place]
    links: dict[str, Links]
