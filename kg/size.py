"""How much a graph holds."""

from dataclasses import dataclass

from kg.facts.terms import TYPE, term
from kg.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Size:
    records: int
    hotels: int
    places: int
    facilities: int
    asserted: int
    inferred: int

    def __str__(self) -> str:
        return (
            f"{self.hotels:,} hotels from {self.records:,} records, {self.places:,} places, "
            f"{self.facilities:,} facilities; {self.asserted:,} triples asserted, {self.inferred:,} inferred."
        )


def measure(snapshot: Snapshot) -> Size:
    classes = ("sg:Record", "sg:Accommodation", "sg:Place", "sg:Facility")
    conditions = [*(f"p = '{TYPE}' AND o = '{term(cls)}'" for cls in classes), "NOT inferred", "inferred"]
    with snapshot.generation.tables() as db:
        [counts] = db.execute(
            f"SELECT {', '.join(f'count_if({c})' for c in conditions)} FROM triples"
        ).fetchall()
    return Size(*counts)
