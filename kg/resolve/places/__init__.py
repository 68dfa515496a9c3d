"""Place names and addresses in, one hierarchy of places out. docs/places.md gives the rules."""

from kg.resolve.places.resolution import resolve_places
from kg.resolve.places.values import Containment, FieldPlace, Geography, Links, Place, Whereabouts

__all__ = ["Containment", "FieldPlace", "Geography", "Links", "Place", "Whereabouts", "resolve_places"]
