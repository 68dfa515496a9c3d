"""Reads mentions, with their relations, owners and amounts, off a network's outputs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from extraction import mentions as m
from extraction.mentions import Mention
from extraction.names import is_short_form
from extraction.network import outputs as out
from extraction.network.inputs import Floats, Ints, Words
from extraction.text.quantities import Quantity

_HOTEL, _LOCATION, _FACILITY = range(3)
# Which relations each label can have, in the order of outputs.RELATIONS.
_POSSIBLE = np.array([[1, 0, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1]], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Context:
    """What decoding needs to know of a text besides the network's outputs."""

    text: str
    name: str | None
    distances: list[Quantity]
    times: list[Quantity]


@dataclass(frozen=True, slots=True)
class Decoded:
    mentions: list[Mention]
    """Their confidence is the product of the network's own probabilities, not yet calibrated."""
    certainty: Floats
    """For each word, the probability of the least sure decision that it took part in."""
    owner_certainty: float = 1.0
    """The probability of the least sure choice of an owner."""


def decode(outputs: Floats, words: Words, context: Context) -> Decoded:
    tags = _softmax(outputs[:, out.TAG])
    bounds, labels, label_chances = _find_spans(tags, words)
    certainty = tags.max(axis=1)
    if not len(bounds):
        return Decoded([], certainty)
    spans = out.pool(outputs, bounds, words.sentences)
    starts, ends = words.starts[bounds[:, 0]].tolist(), words.ends[bounds[:, 1] - 1].tolist()
    relations, relation_chances = _best(_softmax(spans.outputs[:, out.RELATION]) * _POSSIBLE[labels])
    concepts, concept_chances = _best(_softmax(spans.outputs[:, out.CONCEPT]))
    fees, fee_chances = _best(_softmax(spans.outputs[:, out.FEE]))
    hotels = np.flatnonzero(labels == _HOTEL)
    names = [context.text[starts[hotel] : ends[hotel]] for hotel in hotels]
    owners, owner_chances = _owners(spans, hotels, names, context.name)
    near = relations == out.RELATIONS.index(m.IS_NEAR)
    (distances, distance_chances), (times, time_chances) = _amounts(spans, near, outputs, words, context)

    facility = labels == _FACILITY
    confidences = label_chances * relation_chances
    confidences *= np.where(facility, concept_chances, 1) * np.where(relations > 0, owner_chances, 1)
    details = np.where(facility, fee_chances, np.minimum(distance_chances, time_chances))
    certainty[bounds[:, 0]] = np.minimum(certainty[bounds[:, 0]], np.minimum(confidences, details))

    mentions = []
    columns = (labels, relations, owners, concepts, fees, confidences)
    rows = zip(starts, ends, distances, times, *(column.tolist() for column in columns), strict=True)
    for start, end, distance, time, label, relation, owner, concept, fee, confidence in rows:
        mentions.append(
            Mention(
                start,
                end,
                m.LABELS[label],
                out.RELATIONS[relation],
                of=starts[owner] if relation and owner >= 0 else None,
                concept=m.CONCEPTS[concept] if label == _FACILITY else None,
                fee=out.FEES[fee] if out.RELATIONS[relation] == m.HAS_FACILITY else None,
                metres=distance and distance.value,
                minutes=time and time.value,
                mode=(time and time.mode) or (distance and distance.mode),
                confidence=confidence,
            )
        )
    return Decoded(mentions, certainty, float(owner_chances[relations > 0].min(initial=1)))


def _softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _best(chances: Floats) -> tuple[Ints, Floats]:
    return chances.argmax(axis=1), chances.max(axis=1) / chances.sum(axis=1).clip(min=1e-30)


def _find_spans(tags: Floats, words: Words) -> tuple[Ints, Ints, Floats]:
    """Settles a mention's extent before its label, so that doubt over the label cannot split a name."""
    beginning, continuing = tags[:, 1::2], tags[:, 2::2]
    inside = np.concatenate([[False], tags[:, 0] < 0.5, [False]])
    joined = inside[1:] & inside[:-1] & np.append(continuing.sum(axis=1) > beginning.sum(axis=1), False)
    joined[1:-1] &= np.diff(words.sentences) <= 1  # never across sentences that were left out
    firsts, lasts = np.flatnonzero(inside[1:] & ~joined), np.flatnonzero(inside[:-1] & ~joined)
    sums = np.concatenate(
        [np.zeros((1, len(m.LABELS))), (beginning + continuing).cumsum(axis=0, dtype=float)]
    )
    means = (sums[lasts] - sums[firsts]) / (lasts - firsts)[:, None]
    return np.stack([firsts, lasts], axis=1), means.argmax(axis=1), means.max(axis=1).astype(np.float32)


def _owners(spans: out.Spans, hotels: Ints, names: list[str], own_name: str | None) -> tuple[Ints, Floats]:
    """For each span, the index of its owner's span, or -1 for the record's own accommodation."""
    keys = [None, *(None if own_name and is_short_form(name, own_name) else name.lower() for name in names)]
    if not any(keys):
        return np.full(len(spans), -1), np.ones(len(spans), dtype=np.float32)
    chances = _softmax(out.pointer_scores(out.OWNER, spans, spans.select(hotels)))
    groups = np.array([keys.index(key) for key in keys])
    same = groups[:, None] == groups
    totals = chances @ same.astype(np.float32)  # mentions of one hotel vote together
    best = (chances * same[totals.argmax(axis=1)]).argmax(axis=1)
    return np.where(groups[best] == 0, -1, hotels[best - 1]), totals.max(axis=1)


def _amounts(
    spans: out.Spans, near: NDArray[np.bool_], outputs: Floats, words: Words, context: Context
) -> Iterator[tuple[list[Any], Floats]]:
    """For each span that is near, the distance that goes with it, if any does; then the travel time."""
    both = (context.distances, context.times) if near.any() else ([], [])
    bounds = [words.covering([(quantity.start, quantity.end) for quantity in found]) for found in both]
    for head, quantities, own in zip((out.DISTANCE, out.TIME), both, bounds, strict=True):
        shown = np.flatnonzero(own[:, 0] < own[:, 1])  # `words` may be only a part of the text
        if not len(shown):
            yield [None] * len(spans), np.ones(len(spans), dtype=np.float32)
            continue
        scores = out.pointer_scores(head, spans, out.pool(outputs, own[shown], words.sentences))
        if "respectively" not in context.text:
            # A place never reaches past both another place and another figure for its own.
            ends = spans.bounds[:, :1], own[shown, 0]
            figures = np.sort(np.concatenate(bounds)[:, 0])
            scores[:, 1:][_any_between(spans.bounds[near, 0], *ends) & _any_between(figures, *ends)] = -np.inf
        best, chances = _best(_softmax(scores))
        options = [None, *(quantities[index] for index in shown)]
        yield [options[index] for index in (best * near).tolist()], np.where(near, chances, np.float32(1))


def _any_between(positions: Ints, one: Ints, other: Ints) -> NDArray[np.bool_]:
    low, high = np.minimum(one, other), np.maximum(one, other)
    return positions.searchsorted(high) > positions.searchsorted(low, "right")
