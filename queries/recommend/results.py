"""What a recommendation says. `dataclasses.asdict` turns it into JSON."""

from dataclasses import dataclass
from typing import Literal

Link = Literal["facility", "near", "place", "type", "stars"]


@dataclass(frozen=True, slots=True)
class Reason:
    """Something that a recommended hotel shares with the liked ones."""

    kind: Link
    iri: str
    """Of the class or place; empty for stars."""
    label: str
    hotels: int
    """How many hotels of the graph have it: the fewer, the more it counts."""
    weight: float
    """Its part of the score."""


@dataclass(frozen=True, slots=True)
class Recommendation:
    iri: str
    label: str
    type: str
    location: str
    stars: float | None
    score: float
    """From 0 to 1."""
    reasons: tuple[Reason, ...]
    """The weightiest first."""
