"""Where a hotel or destination is, what it is near, and how near."""

from collections import defaultdict
from itertools import combinations

from kg.facts import terms
from kg.facts.atlas import Anchor, Atlas
from kg.facts.fact import REJECTED, Fact, Facts, Quote, contest, overrule, strength
from kg.facts.statements import PlaceStatement
from kg.facts.terms import HAS_PROXIMITY, IS_LOCATED, IS_NEAR, Minter, term


def add_locations(facts: Facts, statements: list[PlaceStatement], atlas: Atlas, minter: Minter) -> None:
    located = {
        s.place: facts.add(IS_LOCATED, minter.place(s.place), s.quote) for s in statements if s.is_inside
    }
    sides: dict[Anchor, list[Fact]] = defaultdict(list)
    for place, fact in located.items():
        if any((IS_LOCATED, minter.place(above)) in facts.rejected for above in atlas.lineage(place)):
            fact.status = REJECTED  # or the rejected fact would come back by inference
        if fact.stands:
            sides[atlas.anchor(place)].append(fact)
    for one, other in combinations(sides, 2):
        if one.excludes(other):
            contest(sides[one], sides[other])


def add_neighbours(facts: Facts, statements: list[PlaceStatement], minter: Minter) -> None:
    measures: dict[tuple[str, bool, str | None], dict[str, Fact]] = defaultdict(dict)
    for statement in statements:
        place = minter.place(statement.place)
        if statement.is_inside or place == facts.subject:
            continue
        nearness = facts.add(IS_NEAR, place, statement.quote)
        if statement.metres is not None or statement.minutes is not None:
            proximity = _add_proximity(facts, statement, place)
            if nearness.status == REJECTED:
                proximity.status = REJECTED
            is_distance = statement.metres is not None
            measures[place, is_distance, None if is_distance else statement.mode][proximity.object] = (
                proximity
            )
    for figures in measures.values():
        if len(figures) > 1 and (standing := [fact for fact in figures.values() if fact.stands]):
            # Figures are rough, so equal sources may differ; only a lower rank gives way.
            best = max(standing, key=lambda fact: strength([fact]))
            overrule((fact for fact in standing if strength([fact])[0] < strength([best])[0]), best)


def _add_proximity(facts: Facts, statement: PlaceStatement, place: str) -> Fact:
    name = f"to-{statement.place}"
    details = [(terms.TYPE, term("sg:Proximity")), (term("sg:toPlace"), place)]
    for amount, predicate, unit in (
        (statement.metres, "sg:metres", "m"),
        (statement.minutes, "sg:minutes", "min"),
    ):
        if amount is not None:
            name += f"-{amount}{unit}"
            details.append((term(predicate), terms.integer(amount)))
    if mode := statement.mode:
        name += f"-{mode}"
        details.append((term("sg:travelMode"), term(f"sg:{mode[0].upper()}{mode[1:]}")))
    return facts.add(HAS_PROXIMITY, terms.below(facts.subject, name), statement.quote, tuple(details))


def add_point(facts: Facts, latitude: float, longitude: float, quote: Quote) -> list[tuple[str, str, str]]:
    """A GeoSPARQL point. Returns the plain coordinates too, which rest on the same evidence."""
    wkt = f'"POINT({terms.digits(longitude)} {terms.digits(latitude)})"^^{term("geo:wktLiteral")}'
    details = (terms.TYPE, term("geo:Geometry")), (term("geo:asWKT"), wkt)
    if not facts.add(term("geo:hasGeometry"), terms.below(facts.subject, "point"), quote, details).stands:
        return []
    return [
        (facts.subject, term("sg:latitude"), terms.decimal(latitude)),
        (facts.subject, term("sg:longitude"), terms.decimal(longitude)),
    ]
