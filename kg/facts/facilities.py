"""A hotel's facilities: one node for each finest class and fee."""

from collections import defaultdict
from functools import lru_cache

from extraction.mentions import FREE, PAID
from kg.facts import terms
from kg.facts.fact import MIN_CONFIDENCE, REJECTED, Fact, Facts, contest
from kg.facts.statements import FacilityStatement
from kg.facts.terms import HAS_FACILITY, LABEL, LACKS_FACILITY, TYPE, term
from kg.records import digest
from kg.resolve.names import slug
from ontology.schema import SG, Schema

_UNCLASSIFIED = SG + "Facility"


def add_facilities(facts: Facts, statements: list[FacilityStatement], schema: Schema) -> None:
    kinds: dict[tuple[str, str], list[FacilityStatement]] = defaultdict(list)
    lacks: dict[str, Fact] = {}
    for statement in statements:
        cls = statement.facility_class
        if statement.present:
            kinds[cls or _UNCLASSIFIED, _node_name(cls, statement.label)].append(statement)
        elif cls:  # an absence needs a class to point at
            lacks[cls] = facts.add(LACKS_FACILITY, f"<{cls}>", statement.quote)
    had = [
        (cls, fact)
        for (cls, name), alike in kinds.items()
        for fact in _add_kind(facts, cls, name, alike, schema)
    ]
    standing = [(cls, fact) for cls, fact in had if fact.stands] if lacks else []
    for lacked, absence in lacks.items():
        if absence.stands:
            contest([absence], [fact for cls, fact in standing if lacked in schema.ancestors(cls)])


def _add_kind(
    facts: Facts, cls: str, name: str, statements: list[FacilityStatement], schema: Schema
) -> list[Fact]:
    """A statement without a fee goes with the one fee that others state."""
    fees = {each.fee for each in statements if each.fee and each.quote.confidence >= MIN_CONFIDENCE}
    label = schema.label(cls) if cls != _UNCLASSIFIED else min(each.label for each in statements)
    added: dict[str | None, Fact] = {}

    def add(statement: FacilityStatement, fee: str | None) -> None:
        details = ((TYPE, f"<{cls}>"), (LABEL, terms.text(label)))
        price = ((term("sg:isFree"), terms.boolean(fee == FREE)),) if fee else ()
        node = terms.below(facts.subject, f"{name}-{fee}" if fee else name)
        added[fee] = facts.add(HAS_FACILITY, node, statement.quote, details + price)

    for statement in statements:
        if statement.fee:
            add(statement, statement.fee)
    if len(fees) == 2:  # equal sources can both be right: free in the lobby, paid in the rooms
        contest([added[FREE]], [added[PAID]], keep_ties=True)
    standing = [fee for fee in fees if added[fee].stands]
    for statement in statements:
        if not statement.fee:
            add(statement, standing[0] if len(standing) == 1 else None)
    names = (
        (terms.text(label), *(f"<{ancestor}>" for ancestor in schema.ancestors(cls)))
        if facts.rejected
        else ()
    )
    if any((HAS_FACILITY, each) in facts.rejected for each in names):
        for fact in added.values():
            fact.status = REJECTED
    return list(added.values())


@lru_cache(1 << 15)
def _node_name(cls: str | None, label: str) -> str:
    if cls is None:
        return f"other-{slug(label)[:60].rstrip('-') or digest(label, length=8)}"
    return cls.removeprefix(SG) if cls.startswith(SG) and cls[len(SG) :].isalnum() else digest(cls, length=12)
