"""The extractor: a text in, its mentions out."""

from dataclasses import replace
from itertools import chain, pairwise
from math import exp, log
from pathlib import Path

import numpy as np

from extraction import mentions as m
from extraction import model_files
from extraction.classes import finest_class
from extraction.mentions import Extraction, Mention
from extraction.model_files import SHIPPED_MODEL, Settings
from extraction.network.decode import Context, decode
from extraction.network.inputs import Floats, Words
from extraction.network.outputs import VOTED
from extraction.network.runtime import Network, Pieces
from extraction.text.fees import with_stated_fee
from extraction.text.html import mask_html, plain
from extraction.text.language import LanguageGate
from extraction.text.quantities import find_quantities
from extraction.text.sentences import sentence_starts
from ontology.errors import StaygraphError
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary

MAX_TEXT_LENGTH = 1_000_000
# Every mention is compared with every hotel and distance of its section, so sections bound time and memory.
_SECTION_PIECES = 3000
_SURE_OF_OWNERS = 0.995
_WORTH_REPORTING = 0.45
_WORTH_BOTH_WORDS = 40  # a short text is cheap, and gives the small network little to go on
_LARGE_SHARE = 0.6


class TextTooLongError(StaygraphError):
    def __init__(self, length: int) -> None:
        super().__init__(
            f"a text of {length:,} characters is over the limit of {MAX_TEXT_LENGTH:,}; split it into records"
        )


class Extractor:
    """Load it once, then call `extract` for each text.

    >>> text = "Sol is 2 km from Wat Arun."
    >>> place = Extractor().extract(text, name="Sol").mentions[-1]
    >>> text[place.start : place.end], place.relation, place.metres
    ('Wat Arun', 'isNear', 2000)
    """

    def __init__(self, model: Path = SHIPPED_MODEL, settings: Settings | None = None) -> None:
        self._settings = settings or Settings.read(model)
        self._pieces = Pieces(model)
        self._large = Network(model / model_files.LARGE, self._pieces)
        self._small = Network(model / model_files.SMALL, self._pieces)
        self._vocabulary = Vocabulary(Schema.load())
        self._gate = LanguageGate(
            chain.from_iterable(self._pieces.terms.values()), self._pieces.reader.is_one_piece
        )

    def extract(self, text: str, name: str | None = None) -> Extraction:
        """`name` is the accommodation that the text is about, if it is about one."""
        if len(text) > MAX_TEXT_LENGTH:
            raise TextTooLongError(len(text))
        masked = mask_html(text)
        starts = sentence_starts(masked)
        words = self._pieces.reader.read(masked, starts, name)
        total = len(words)
        if any(foreign := self._gate.foreign_sentences(masked, starts)):
            words = words.select(np.flatnonzero(~np.array(foreign)[words.sentences]))
        context = Context(masked, name, *find_quantities(masked))
        sections = (words.select(np.arange(*cut)) for cut in words.cuts(_SECTION_PIECES))
        mentions = tuple(
            self._finish(mention, masked)
            for section in sections
            if len(section)
            for mention in self._cascade(section, context)
            if mention.label == m.HOTEL
            or (mention.confidence or 0) >= _WORTH_REPORTING  # hotels may be owners
        )
        return Extraction(mentions, len(words) < total / 2)

    def _cascade(self, words: Words, context: Context) -> list[Mention]:
        """The small network reads everything. Where it is unsure the large one reads too, and both vote."""
        sure_above = self._settings.sure_above
        if sure_above is None:
            return decode(self._large.run(words), words, context).mentions
        first = self._small.run(words)
        read = decode(first, words, context)
        if not sure_above:
            return read.mentions
        if len(words) > _WORTH_BOTH_WORDS and read.owner_certainty > _SURE_OF_OWNERS:
            unsure = read.certainty < sure_above
            unsure[words.covering(_relative_clauses(read.mentions, context.text))[:, 0]] = True
            doubtful = np.flatnonzero(np.isin(words.sentences, words.sentences[unsure]))
            if not len(doubtful):
                return read.mentions
            voted = first.copy()
            voted[doubtful, VOTED] = _vote(first[doubtful], self._large.run(words.select(doubtful)))
            read = decode(voted, words, context)
            if read.owner_certainty > _SURE_OF_OWNERS:
                return read.mentions
        # Whose fact it is depends on the whole text, and the large network is the better judge of it.
        second = self._large.run(words)
        second[:, VOTED] = _vote(first, second)
        return decode(second, words, context).mentions

    def _finish(self, mention: Mention, masked: str) -> Mention:
        odds = log_odds(mention.confidence or 0.0) * self._settings.slope + self._settings.intercept
        confidence = round(1 / (1 + exp(-odds)), 3)
        if mention.label != m.FACILITY:
            return replace(mention, confidence=confidence)
        mention = with_stated_fee(mention, masked)
        finest = finest_class(plain(masked[mention.start : mention.end]), mention, self._vocabulary)
        return replace(mention, confidence=confidence, finest_class=finest and finest.removeprefix(SG))


def _vote(small: Floats, large: Floats) -> Floats:
    voted: Floats = (1 - _LARGE_SHARE) * small[:, VOTED] + _LARGE_SHARE * large[:, VOTED]
    return voted


def _relative_clauses(mentions: list[Mention], text: str) -> list[tuple[int, int]]:
    """In "opposite Luna, which has a pool" the small network is often sure of the owner, and wrong."""
    return [
        (name.start, name.end)
        for name, following in pairwise(mentions)
        if name.label != following.label == m.FACILITY and text.startswith((", which", ", whose"), name.end)
    ]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))
