"""A labelled passage as the network's inputs and targets, and the loss of a batch of them."""

from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from extraction import mentions as m
from extraction.mentions import Mention, Passage
from extraction.names import name_words
from extraction.network import outputs as out
from extraction.network.inputs import Ints, Window, WordReader, Words
from extraction.text.html import mask_html
from extraction.text.quantities import Quantity, find_quantities
from extraction.text.sentences import sentence_starts

_NO_TARGET = -100
_WORD_HEADS = ((out.TAG, 1.0), (out.RELATION, 1.0), (out.CONCEPT, 0.7), (out.FEE, 1.0))
_POINTER_WEIGHT = 1.5
_LABEL_SMOOTHING = 0.01


@dataclass(frozen=True, slots=True)
class Pointing:
    """The right answers of one pointer head: for each source, the targets (0 is none) that would do."""

    head: slice
    sources: Ints
    targets: Ints
    right: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Example:
    windows: list[Window]
    sentences: Ints
    targets: Ints
    """One row a word, one column for each of the word heads."""
    pointings: list[Pointing]


def make_example(passage: Passage, reader: WordReader) -> Example:
    masked = mask_html(passage.text)
    words = reader.read(masked, sentence_starts(masked), passage.name)
    bounds = words.covering([(mention.start, mention.end) for mention in passage.mentions]).tolist()
    targets = np.full((len(words), len(_WORD_HEADS)), _NO_TARGET)
    targets[:, 0] = 0
    mentions = []
    for mention, (first, last) in zip(passage.mentions, bounds, strict=True):
        if first == last:  # only HTML
            continue
        mentions.append(mention)
        targets[first:last, 0] = 2 * m.LABELS.index(mention.label) + 2
        targets[first, 0] -= 1
        if mention.label != m.HOTEL:
            targets[first:last, 1] = out.RELATIONS.index(mention.relation)
        if mention.label == m.FACILITY:
            targets[first:last, 2:] = (
                m.CONCEPTS.index(mention.concept or m.OTHER),
                out.FEES.index(mention.fee),
            )
    distances, times = find_quantities(masked)
    near = [mention for mention in mentions if mention.relation == m.IS_NEAR]
    pointings = [
        _owners(mentions, masked, words),
        _pointing(out.DISTANCE, near, distances, [_amounts(p.metres, distances, 0.03) for p in near], words),
        _pointing(out.TIME, near, times, [_amounts(p.minutes, times, 0) for p in near], words),
    ]
    return Example(reader.windows(words), words.sentences, targets, [p for p in pointings if p])


def _owners(mentions: list[Mention], text: str, words: Words) -> Pointing | None:
    hotels = [mention for mention in mentions if mention.label == m.HOTEL]
    names: dict[int | None, tuple[str, ...]] = {h.start: name_words(text[h.start : h.end]) for h in hotels}
    related = [mention for mention in mentions if mention.relation]
    right = [[r.of is None, *(names[h.start] == names.get(r.of) for h in hotels)] for r in related]
    return _pointing(out.OWNER, related, hotels, right, words)


def _amounts(value: int | None, found: list[Quantity], tolerance: float) -> list[bool]:
    return [value is None, *(value is not None and abs(q.value - value) <= tolerance * value for q in found)]


def _pointing(
    head: slice,
    sources: list[Mention],
    targets: list[Mention] | list[Quantity],
    right: list[list[bool]],
    words: Words,
) -> Pointing | None:
    answerable = [index for index, row in enumerate(right) if any(row)]
    if not answerable or not targets:
        return None
    source_bounds = words.covering([(source.start, source.end) for source in sources])
    target_bounds = words.covering([(target.start, target.end) for target in targets])
    return Pointing(head, source_bounds[answerable], target_bounds, np.array(right)[answerable])


def batch_loss(network: nn.Module, piece_vectors: Tensor, batch: list[Example]) -> Tensor:
    """The summed loss of all heads."""
    device = piece_vectors.device
    windows = [window for example in batch for window in example.windows]
    closing = float(windows[0].pieces[-1])
    pieces = pad_sequence([torch.from_numpy(w.pieces) for w in windows], True, closing).to(device)
    features = pad_sequence([torch.from_numpy(w.features) for w in windows], True).to(device)
    mask = pad_sequence([torch.ones(len(w.pieces), dtype=torch.bool) for w in windows], True).to(device)
    first_pieces = np.concatenate([row * pieces.shape[1] + w.first_pieces for row, w in enumerate(windows)])
    outputs = network(piece_vectors[pieces], features, mask).flatten(0, 1)[first_pieces]

    targets = torch.from_numpy(np.concatenate([example.targets for example in batch])).to(device)
    losses = [
        weight * cross_entropy(outputs[:, head], column, reduction="sum", label_smoothing=_LABEL_SMOOTHING)
        for (head, weight), column in zip(_WORD_HEADS, targets.T, strict=True)
    ]
    for example, own in zip(batch, outputs.split([len(example.targets) for example in batch]), strict=True):
        for pointing in example.pointings:
            spans = (
                out.pool(own, bounds, example.sentences) for bounds in (pointing.sources, pointing.targets)
            )
            scores = out.pointer_scores(pointing.head, *spans).log_softmax(dim=1)
            wrong = torch.from_numpy(~pointing.right).to(device)
            losses.append(-_POINTER_WEIGHT * scores.masked_fill(wrong, -1e9).logsumexp(dim=1).sum())
    return torch.stack(losses).sum()
