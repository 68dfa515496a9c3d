"""Runs an extractor over labelled passages, and reports how it did."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from extraction.extractor import Extractor
from extraction.mentions import Passage
from extraction.scoring import Comparison, score

_BINS = 10


def compare(extractor: Extractor, passages: Iterable[Passage]) -> list[Comparison]:
    return [Comparison(p, extractor.extract(p.text, p.name).mentions) for p in passages]


def judged(comparisons: Sequence[Comparison]) -> tuple[list[float], list[bool]]:
    """The confidence of each mention found, and whether it is right."""
    confidences = [mention.confidence or 0.0 for each in comparisons for mention in each.found]
    return confidences, [verdict for each in comparisons for verdict in each.verdicts()]


def calibration_error(comparisons: Sequence[Comparison]) -> float:
    """The mean gap between confidence and the share that is right, over ten bins of equal width."""
    confidences, verdicts = map(np.array, judged(comparisons))
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - verdicts)).sum() / max(len(bins), 1))


def score_table(sets: Mapping[str, Sequence[Comparison]]) -> str:
    """F1 by each measure, as Markdown."""
    scores = {name: score(comparisons) for name, comparisons in sets.items()}
    measures = list(next(iter(scores.values())))
    rows = [["text", "facts", *measures, "calibration error"], ["---"] * (len(measures) + 3)]
    for name, tallies in scores.items():
        figures = [f"{tally.f1:.3f}" if tally.labelled else "" for tally in tallies.values()]
        rows.append([name, str(tallies["fact"].labelled), *figures, f"{calibration_error(sets[name]):.3f}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
