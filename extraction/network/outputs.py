"""What the network says of each word. Training and decoding both read it through this module."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from extraction import mentions as m
from extraction.network.inputs import Ints

TAGS = 1 + 2 * len(m.LABELS)
"""0 is outside any mention; 2n + 1 begins and 2n + 2 continues a mention of label n."""
RELATIONS = (None, m.IS_LOCATED, m.IS_NEAR, m.HAS_FACILITY, m.LACKS_FACILITY)
FEES = (None, m.FREE, m.PAID)

_REACH = 3
_POSITIONS = 4 * _REACH
_KEY_WIDTH = 24
_POINTER_WIDTH = 2 * _KEY_WIDTH + _POSITIONS + 1

_WIDTHS = (TAGS, len(RELATIONS), len(m.CONCEPTS), len(FEES), *[_POINTER_WIDTH] * 3)
WIDTH = sum(_WIDTHS)
TAG, RELATION, CONCEPT, FEE, OWNER, DISTANCE, TIME = (
    slice(*bounds) for bounds in pairwise(accumulate(_WIDTHS, initial=0))
)
VOTED = slice(TAG.start, FEE.stop)
"""The outputs that can be averaged over networks. A pointer's vectors mean something only to their own."""


@dataclass(frozen=True, slots=True)
class Spans:
    """Runs of words in text order, each with the mean of its words' outputs (NumPy or PyTorch)."""

    bounds: Ints
    sentences: Ints
    outputs: Any

    def __len__(self) -> int:
        return len(self.bounds)

    def select(self, indexes: Any) -> "Spans":
        return Spans(self.bounds[indexes], self.sentences[indexes], self.outputs[indexes])


def pool(outputs: Any, bounds: Ints, sentences: Ints) -> Spans:
    words = np.arange(len(sentences))
    inside = ((bounds[:, :1] <= words) & (words < bounds[:, 1:])).astype(np.float32)
    weights = inside / inside.sum(axis=1, keepdims=True)
    means = (weights if isinstance(outputs, np.ndarray) else outputs.new_tensor(weights)) @ outputs
    return Spans(bounds, sentences[bounds[:, 0]], means)


def pointer_scores(head: slice, sources: Spans, targets: Spans) -> Any:
    """How well each target suits each source, as logits. Column 0 stands for "none of them".

    A score adds how the two spans' vectors agree and the source's liking for where the target lies: how many
    targets before or after it, in its sentence or not.
    """
    rank = np.arange(len(targets)) - targets.bounds[:, 0].searchsorted(sources.bounds[:, :1])
    same_sentence = sources.sentences[:, None] == targets.sentences
    positions = np.zeros((len(sources), len(targets) + 1), dtype=np.int64)
    positions[:, 1:] = 1 + _REACH + rank.clip(-_REACH, _REACH - 1) + 2 * _REACH * same_sentence
    source, target = sources.outputs[:, head], targets.outputs[:, head]
    scores = source[np.arange(len(sources))[:, None], 2 * _KEY_WIDTH + positions]
    scores[:, 1:] += source[:, :_KEY_WIDTH] @ target[:, _KEY_WIDTH : 2 * _KEY_WIDTH].T / _KEY_WIDTH**0.5
    return scores
