"""A hotel's names, type, stars, price and the other plain fields of its records."""

from collections import Counter
from collections.abc import Sequence

from kg.facts import terms
from kg.facts.fact import Facts, overrule, strength
from kg.facts.statements import StatementReader, Statements
from kg.facts.stays import Stay
from kg.facts.surroundings import add_point
from kg.facts.terms import LABEL, OTHER_NAME, TYPE, term
from ontology.schema import SG

# "Villa", "Lodge" or "Inn" in a name says little about what the place is.
_TYPES_THAT_NAMES_TELL = frozenset(
    SG + name
    for name in (
        "Hotel",
        "Hostel",
        "Motel",
        "GuestHouse",
        "BedAndBreakfast",
        "ApartHotel",
        "Resort",
        "Campsite",
    )
)


def add_names(
    facts: Facts, stays: Sequence[Stay], said: Sequence[Statements], reader: StatementReader
) -> str:
    """Returns the label: the name that most listings use, and of those the best written."""
    votes = Counter((stay.is_listing, stay.name) for stay in stays if stay.name)
    if not votes:
        record = stays[0].stored.record
        return record.title or f"Unnamed accommodation ({record.id})"
    _, label = max(
        votes, key=lambda v: (v[0], not (v[1].islower() or v[1].isupper()), votes[v], len(v[1]), v[1])
    )
    for stay, statements in zip(stays, said, strict=True):
        field = stay.stored.record.name if stay.is_own else None
        quote = reader.field_quote(stay, "name", field) if field else statements.naming
        if stay.name and quote:
            facts.add(LABEL if stay.name == label else OTHER_NAME, terms.text(stay.name), quote)
            named_type = reader.vocabulary.accommodation_type(stay.name)
            if named_type in _TYPES_THAT_NAMES_TELL and not any(
                s.is_own and s.stored.record.type for s in stays
            ):
                facts.add(TYPE, f"<{named_type}>", quote)
    return label


def add_fields(facts: Facts, stays: Sequence[Stay], reader: StatementReader) -> list[tuple[str, str, str]]:
    """Returns the triples that share another fact's evidence."""
    own = [stay for stay in stays if stay.is_own]
    for stay in own:
        record = stay.stored.record
        if record.type and (cls := reader.vocabulary.accommodation_type(record.type)):
            facts.add(TYPE, f"<{cls}>", reader.field_quote(stay, "type", record.type))
        if record.address:
            quote = reader.field_quote(stay, "address", record.address)
            facts.add(term("sg:address"), terms.text(" ".join(record.address.split())), quote)
        if record.stars is not None and stay.is_listing:  # a review's stars are its writer's verdict
            facts.add(
                term("sg:stars"), terms.decimal(record.stars), reader.field_quote(stay, "stars", record.stars)
            )
        if record.url and stay.is_listing:
            facts.add(term("sg:url"), terms.text(record.url), reader.field_quote(stay, "url", record.url))
    if len(ratings := facts.standing(term("sg:stars"))) > 1:
        # The most sources win, and in a tie the lower claim, which promises less.
        best = max(
            sorted(ratings, key=lambda fact: float(fact.quotes[0].text)), key=lambda fact: strength([fact])
        )
        overrule((fact for fact in ratings if fact is not best), best)
    return _add_from_first_that_has_them(facts, own, reader)


def _add_from_first_that_has_them(
    facts: Facts, stays: Sequence[Stay], reader: StatementReader
) -> list[tuple[str, str, str]]:
    """Ratings, prices and points differ without contradicting. One review's rating is not the hotel's."""
    extra = []
    listings = [(stay, stay.stored.record) for stay in stays if stay.is_listing]
    for stay, rating in [(stay, record.rating) for stay, record in listings if record.rating is not None][:1]:
        facts.add(term("sg:guestRating"), terms.decimal(rating), reader.field_quote(stay, "rating", rating))
    for stay, price in [(stay, record.price) for stay, record in listings if record.price is not None][:1]:
        facts.add(term("sg:price"), terms.decimal(price), reader.field_quote(stay, "price", price))
        if currency := stay.stored.record.currency:
            facts.add(
                term("sg:currency"), terms.text(currency), reader.field_quote(stay, "currency", currency)
            )
    for stay in stays:
        record = stay.stored.record
        if record.latitude is not None and record.longitude is not None:
            extra = add_point(facts, record.latitude, record.longitude, reader.point_quote(stay))
            break
    return extra
