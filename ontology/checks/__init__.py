"""Checks of a materialised graph, which they read from the view `triples(s, p, o, inferred)`."""

from ontology.checks.consistency import inconsistencies
from ontology.checks.shapes import shape_violations
from ontology.checks.violation import Violation

__all__ = ["Violation", "inconsistencies", "shape_violations"]
