"""What a search returns. `dataclasses.asdict` turns each of these into JSON."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["hotel", "place", "article"]
Role = Literal[
    "facility", "without", "type", "stars", "in", "near", "name", "text", "unknown place", "unused"
]


@dataclass(frozen=True, slots=True)
class Understood:
    """How some of the words, or a filter, were read."""

    words: str
    """As typed; empty for a filter."""
    role: Role
    meaning: str
    """Such as "has Parking, free" or "within 2 km of Wat Arun"."""
    iris: tuple[str, ...] = ()
    matches: int | None = None
    """How many meet this constraint alone, which shows why a search finds little."""


@dataclass(frozen=True, slots=True)
class Hit:
    iri: str
    """An article's is that of its record."""
    label: str
    kind: Kind
    type: str
    """The label of its finest class, such as "Hostel" or "Museum"."""
    location: str
    """From the district to the country, with commas; may be empty."""
    stars: float | None
    score: float
    met: tuple[str, ...]
    """How it meets each constraint: "Rooftop pool", "650 m from Wat Arun"."""
    snippet: str
    """Plain text."""


@dataclass(frozen=True, slots=True)
class FacetCount:
    value: str
    """What to give the filter: an IRI or, for `min_stars`, a number."""
    label: str
    count: int


@dataclass(frozen=True, slots=True)
class Facets:
    """Counts among all matching hotels, for the filters `facilities`, `place`, `classes` and `min_stars`."""

    facilities: tuple[FacetCount, ...]
    cities: tuple[FacetCount, ...]
    types: tuple[FacetCount, ...]
    stars: tuple[FacetCount, ...]


@dataclass(frozen=True, slots=True)
class SearchResults:
    understood: tuple[Understood, ...]
    hits: tuple[Hit, ...]
    total: int
    facets: Facets
