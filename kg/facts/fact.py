"""A fact about one subject, the words that state it, and what happens when facts contradict each other."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.facts import terms

MIN_CONFIDENCE = 0.5
FIELD, DESCRIPTION, REVIEW = 3, 2, 1
"""Ranks of sources: the higher one wins."""
ASSERTED, OVERRULED, UNCERTAIN, REJECTED = "Asserted", "Overruled", "Uncertain", "Rejected"


class Quote(NamedTuple):
    record: str
    field: str
    text: str
    start: int
    end: int
    rank: int = FIELD
    confidence: float = 1.0
    mention: str | None = None
    """The words within `text` that name the thing."""
    item: int | None = None
    """Which review of the record, from 0."""


@dataclass(slots=True)
class Fact:
    predicate: str
    object: str
    details: tuple[tuple[str, str], ...] = ()
    """Predicates and objects that describe `object`, where it is a node of the subject's own."""
    quotes: list[Quote] = field(default_factory=list)
    status: str = ASSERTED
    rival: "Fact | None" = None

    @property
    def stands(self) -> bool:
        return self.status == ASSERTED and any(quote.confidence >= MIN_CONFIDENCE for quote in self.quotes)

    def best_quotes(self) -> Iterable[Quote]:
        """The surest from each text or field: a repeat within one adds nothing."""
        if len(self.quotes) == 1:
            return self.quotes
        best = sorted(self.quotes, key=lambda quote: (quote.confidence, -quote.start))
        return {(quote.record, quote.field, quote.item): quote for quote in best}.values()


def strength(facts: Iterable[Fact]) -> tuple[int, int]:
    """The best rank of the sources that state these facts, and how many of that rank do."""
    sources = {
        (quote.rank, quote.record, quote.field, quote.item)
        for fact in facts
        for quote in fact.quotes
        if quote.confidence >= MIN_CONFIDENCE
    }
    best = max((source[0] for source in sources), default=0)
    return best, sum(source[0] == best for source in sources)


def contest(one: list[Fact], other: list[Fact], keep_ties: bool = False) -> None:
    """Overrules the weaker of two sides that contradict each other. In a tie neither is known to be true."""
    if one and other:
        strengths = strength(one), strength(other)
        for losers, winners, (own, theirs) in ((one, other, strengths), (other, one, strengths[::-1])):
            if own < theirs or (own == theirs and not keep_ties):
                overrule(losers, winners[0])


def overrule(losers: Iterable[Fact], rival: Fact) -> None:
    for loser in losers:
        loser.status, loser.rival = OVERRULED, rival


class Facts:
    """The facts about one subject, each once."""

    def __init__(self, subject: str, rejected: frozenset[tuple[str, str]] = frozenset()) -> None:
        self.subject = subject
        self.rejected = rejected
        self._facts: dict[tuple[str, str], Fact] = {}

    def add(
        self, predicate: str, value: str, quote: Quote, details: tuple[tuple[str, str], ...] = ()
    ) -> Fact:
        fact = self._facts.get((predicate, value))
        if fact is None:
            is_rejected = (
                self.rejected and (predicate, value.removeprefix(self.subject[:-1])) in self.rejected
            )
            status = REJECTED if is_rejected else ASSERTED
            fact = self._facts[predicate, value] = Fact(predicate, value, details, status=status)
        fact.quotes.append(quote)
        return fact

    def standing(self, predicate: str) -> list[Fact]:
        return [fact for fact in self._facts.values() if fact.predicate == predicate and fact.stands]

    def triples(self) -> list[tuple[str, str, str]]:
        standing = [fact for fact in self._facts.values() if fact.stands]
        return [
            *((self.subject, fact.predicate, fact.object) for fact in standing),
            *((fact.object, *detail) for fact in standing for detail in fact.details),
        ]

    def evidence(self) -> list[tuple[str, ...]]:
        """Rows of `EVIDENCE_COLUMNS`; an empty string is no value."""
        return [
            (
                self.subject,
                fact.predicate,
                fact.object,
                quote.record,
                quote.field,
                "" if quote.item is None else str(quote.item),
                terms.text(quote.text),
                str(quote.start),
                str(quote.end),
                terms.text(quote.mention) if quote.mention else "",
                "1" if quote.confidence == 1 else terms.digits(quote.confidence),
                fact.status if quote.confidence >= MIN_CONFIDENCE else UNCERTAIN,
                fact.rival.predicate if fact.rival else "",
                fact.rival.object if fact.rival else "",
            )
            for fact in self._facts.values()
            for quote in fact.best_quotes()
        ]


EVIDENCE_COLUMNS = (
    "s", "p", "o", "record", "field", "item", "quote", "start", "stop", "mention", "confidence", "status",
    "rival_p", "rival_o",
)  # fmt: skip
