"""Varies a labelled passage, so that the network learns from wording and not from names or layout."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from extraction import mentions as m
from extraction.mentions import Mention, Passage
from extraction.names import is_short_form
from extraction.text.html import mask_html
from extraction.text.sentences import sentence_starts

Edit = tuple[int, int, str]
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\. (?=[A-Z])")
_SENTENCE_JOINS = (".", ".\n", "\n", ".<br />", "\n- ", " ", "! ", ".  ", ".\n\n")


class Augmenter:
    def __init__(self, passages: Iterable[Passage], synonyms: Mapping[str, Sequence[str]]) -> None:
        """Replacements come from the passages' own mentions, and from `synonyms` of each concept."""
        pools: dict[object, set[str]] = defaultdict(set)
        for passage in passages:
            for mention in passage.mentions:
                written = _written(passage, mention)
                pools[_pool_key(mention, written)].add(written)
        for concept, names in synonyms.items():
            pools[m.FACILITY, concept, False].update(names)
        self._pools = {key: sorted(pool) for key, pool in pools.items()}

    def vary(self, passage: Passage, random: Random) -> Passage:
        steps: tuple[tuple[float, Callable[[Passage, Random], Passage]], ...] = (
            (0.25, _drop_sentences),
            (0.4, self._swap_hotels),
            (0.6, self._swap_places_and_facilities),
            (0.08, _drop_name),
            (0.06, _garble_name),
            (0.15, _change_layout),
            (0.1, _add_typos),
            (0.12, _change_case),
        )
        for share, step in steps:
            if random.random() < share:
                passage = step(passage, random)
        return passage

    def _another(self, mention: Mention, written: str, random: Random) -> str:
        return random.choice(self._pools.get(_pool_key(mention, written), [written]))

    def _swap_hotels(self, passage: Passage, random: Random) -> Passage:
        """Each hotel gets another's name; its short forms become that name or its longest word."""
        hotels = [(h, _written(passage, h)) for h in passage.mentions if h.label == m.HOTEL]
        if not hotels:
            return passage
        new_names: dict[str, str] = {}

        def renamed(old: str) -> str:
            for known, new in new_names.items():
                if is_short_form(old, known) or is_short_form(known, old):
                    shorten = len(old.split()) < len(known.split()) and random.random() < 0.5
                    return max(new.replace("Hotel", "").split() or [new], key=len) if shorten else new
            return new_names.setdefault(old, self._another(hotels[0][0], old, random))

        name = passage.name and renamed(passage.name)
        return replace(apply_edits(passage, [(h.start, h.end, renamed(old)) for h, old in hotels]), name=name)

    def _swap_places_and_facilities(self, passage: Passage, random: Random) -> Passage:
        edits = []
        for mention in passage.mentions:
            if random.random() < {m.HOTEL: 0, m.LOCATION: 0.5, m.FACILITY: 0.12}[mention.label]:
                written = _written(passage, mention)
                if mention.concept != "PetsAllowed" and not written.endswith("ed"):  # these bend the sentence
                    edits.append((mention.start, mention.end, self._another(mention, written, random)))
        return apply_edits(passage, edits)


def apply_edits(passage: Passage, edits: Sequence[Edit]) -> Passage:
    """Replaces spans, in text order, and moves the mentions with them. Mentions that are deleted go."""

    def moved(offset: int) -> int:
        return offset + sum(len(new) - (end - start) for start, end, new in edits if end <= offset)

    text = passage.text
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    mentions = (
        replace(old, start=moved(old.start), end=moved(old.end), of=None if old.of is None else moved(old.of))
        for old in passage.mentions
        if not any(start <= old.start and old.end <= end and not new for start, end, new in edits)
    )
    return Passage(text, passage.name, tuple(mentions))


def _written(passage: Passage, mention: Mention) -> str:
    return " ".join(passage.text[mention.start : mention.end].split())


def _pool_key(mention: Mention, written: str) -> object:
    if mention.label == m.FACILITY:
        return m.FACILITY, mention.concept, written[:1].isupper()
    return mention.label, mention.label == m.LOCATION and mention.relation == m.IS_NEAR


def _outside_mentions(passage: Passage, offset: int) -> bool:
    return not any(mention.start < offset < mention.end for mention in passage.mentions)


def _drop_sentences(passage: Passage, random: Random) -> Passage:
    """The cascade shows the large network only some sentences of a text."""
    if any(mention.of is not None for mention in passage.mentions):
        return passage
    starts = [s for s in sentence_starts(mask_html(passage.text)) if _outside_mentions(passage, s)]
    edits = [
        (start, end, "") for start, end in pairwise([*starts, len(passage.text)]) if random.random() < 0.4
    ]
    return apply_edits(passage, edits) if len(edits) < len(starts) else passage


def _drop_name(passage: Passage, random: Random) -> Passage:
    hotels = [mention for mention in passage.mentions if mention.label == m.HOTEL]
    own = [h.start for h in hotels if passage.name and is_short_form(_written(passage, h), passage.name)]
    if hotels and not own:
        return passage
    mentions = (
        replace(old, of=max((start for start in own if start < old.start), default=own[0]))
        if own and old.relation and old.of is None
        else old
        for old in passage.mentions
    )
    return Passage(passage.text, None, tuple(mentions))


def _garble_name(passage: Passage, random: Random) -> Passage:
    """A record's name can be a key or an advert's title, and then the text's own name must still be found."""
    if not passage.name or any(mention.of is not None for mention in passage.mentions):
        return passage
    return replace(passage, name=random.choice([*passage.name.split(), "listing"]))


def _change_layout(passage: Passage, random: Random) -> Passage:
    style = random.random()
    if style < 0.25:
        wrap = "\n" + " " * random.choice((0, 4, 8))
        edits = [(line.end() - 1, line.end(), wrap) for line in re.finditer(r".{55,70} ", passage.text)]
    elif style < 0.5:
        edits = [(*gap.span(), " ") for gap in re.finditer(r"\s{2,}|\n", passage.text)]
    else:
        join = random.choice(_SENTENCE_JOINS)
        stops = _FULL_STOP.finditer(passage.text)
        edits = [(*stop.span(), join) for stop in stops if _outside_mentions(passage, stop.start())]
    return apply_edits(passage, edits)


def _add_typos(passage: Passage, random: Random) -> Passage:
    edits = []
    for word in re.finditer(r"[a-z]{6,}", passage.text):
        if random.random() < 0.08:
            at = random.randrange(word.start() + 1, word.end() - 2)
            pair = passage.text[at : at + 2]
            edits.append((at, at + 2, random.choice((pair[::-1], pair[0], pair + pair[1]))))
    return apply_edits(passage, edits)


def _change_case(passage: Passage, random: Random) -> Passage:
    text = random.choices((str.lower, str.upper, str.title), (6, 1, 1))[0](passage.text)
    return replace(passage, text=text) if len(text) == len(passage.text) else passage
