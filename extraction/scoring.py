"""Scores found mentions against labelled ones. docs/model-card.md defines the measures."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from extraction import mentions as m
from extraction.mentions import Mention, Passage


@dataclass(frozen=True, slots=True)
class Tally:
    hits: int = 0
    labelled: int = 0
    found: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.hits + other.hits, self.labelled + other.labelled, self.found + other.found)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(self.labelled + self.found, 1)


class Comparison:
    """The mentions found in a passage, matched one to one with its labels."""

    def __init__(self, passage: Passage, found: Sequence[Mention]) -> None:
        self._labelled, self.found = passage.mentions, found
        self._pairs = _pair_up(passage.mentions, found)
        names = [_fold(passage.text[mention.start : mention.end]) for mention in passage.mentions]
        found_names = [
            names[self._pairs[index]]
            if index in self._pairs
            else _fold(passage.text[mention.start : mention.end])
            for index, mention in enumerate(found)
        ]
        own = _fold(passage.name or "")
        self._claims = _claims(passage.mentions, names, own), _claims(found, found_names, own)

    def tallies(self) -> dict[str, Tally]:
        labelled, found = ({claim["fact"] for claim in claims} - {None} for claims in self._claims)
        measures = ("entity", "exact", "relation", m.LACKS_FACILITY)
        return {
            **{measure: self._tally(measure) for measure in measures},
            "fact": Tally(len(labelled & found), len(labelled), len(found)),
            **{field: self._field_tally(field) for field in ("concept", "fee", "metres", "minutes")},
        }

    def verdicts(self) -> list[bool]:
        """For each found mention, whether it is right in label, relation, owner and concept."""
        labelled, found = self._claims
        return [
            index in self._pairs
            and all(claim[key] == labelled[self._pairs[index]][key] for key in ("relation", "fact"))
            for index, claim in enumerate(found)
        ]

    def _tally(self, measure: str) -> Tally:
        labelled, found = ([claim[measure] for claim in claims] for claims in self._claims)
        hits = sum(found[j] is not None and found[j] == labelled[i] for j, i in self._pairs.items())
        return Tally(hits, len(labelled) - labelled.count(None), len(found) - found.count(None))

    def _field_tally(self, field: str) -> Tally:
        total = Tally()
        for j, i in self._pairs.items():
            right, given = getattr(self._labelled[i], field), getattr(self.found[j], field)
            both = right is not None and given is not None
            hit = both and (abs(right - given) <= 0.03 * right if field == "metres" else right == given)
            total += Tally(hit, right is not None, given is not None)
        return total


def score(comparisons: Iterable[Comparison]) -> dict[str, Tally]:
    totals: dict[str, Tally] = defaultdict(Tally)
    for comparison in comparisons:
        for measure, tally in comparison.tallies().items():
            totals[measure] += tally
    return dict(totals)


def _fold(name: str) -> str:
    return re.sub(r"^the\b|\W", "", name.lower())


def _pair_up(labelled: Sequence[Mention], found: Sequence[Mention]) -> dict[int, int]:
    candidates = []
    for i, a in enumerate(labelled):
        for j, b in enumerate(found):
            share = (min(a.end, b.end) - max(a.start, b.start)) / (max(a.end, b.end) - min(a.start, b.start))
            if a.label == b.label and share >= (0.25 if a.label == m.FACILITY else 0.5):
                candidates.append((share, i, j))
    pairs: dict[int, int] = {}
    for _, i, j in sorted(candidates, reverse=True):
        if j not in pairs and i not in pairs.values():
            pairs[j] = i
    return pairs


def _claims(mentions: Sequence[Mention], names: list[str], own: str) -> list[dict[str, Hashable]]:
    """What each mention claims under each measure; None where it does not count."""
    owners: dict[int | None, str] = {
        h.start: name for h, name in zip(mentions, names, strict=True) if h.label == m.HOTEL
    }
    owners[None] = own
    claims: list[dict[str, Hashable]] = []
    for mention, name in zip(mentions, names, strict=True):
        link = mention.relation and (owners.get(mention.of, "?"), mention.relation)
        is_fact = link and (mention.label == m.LOCATION or mention.concept not in (None, m.OTHER))
        claims.append(
            {
                "entity": mention.label,
                "exact": (mention.start, mention.end),
                "relation": link,
                m.LACKS_FACILITY: link if mention.relation == m.LACKS_FACILITY else None,
                "fact": (link, mention.concept or name) if is_fact else None,
            }
        )
    return claims
