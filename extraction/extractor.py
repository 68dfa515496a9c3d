"""The extractor: a text in, its mentions out."""

from dataclasses import replace
from itertools import chain
from math import exp, log
from pathlib import Path

import numpy as np

from extraction import mentions as m
from extraction import model_files
from extraction.classes import finest_class
from extraction.mentions import Extraction, Mention
from extraction.model_files import SHIPPED_MODEL, Settings
from extraction.names import is_short_form
from extraction.network.decode import Context, decode
from extraction.network.inputs import Words
from extraction.network.runtime import Network, Pieces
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
        found = (
            mention for section in sections if len(section) for mention in self._cascade(section, context)
        )
        return Extraction(tuple(self._finish(mention, masked) for mention in found), len(words) < total / 2)

    def _cascade(self, words: Words, context: Context) -> list[Mention]:
        """The small network reads everything; the large one rereads the sentences that it was unsure of."""
        if self._settings.sure_above is None or context.name is None:
            return self._reread(words, context)
        draft = decode(self._small.run(words), words, context)
        doubtful = np.isin(words.sentences, words.sentences[draft.certainty < self._settings.sure_above])
        if _names_other_hotels(draft.mentions, context):  # whose fact it is depends on the whole text
            return self._reread(words, context)
        if not doubtful.any():
            return draft.mentions
        second = self._reread(words.select(np.flatnonzero(doubtful)), context)
        if _names_other_hotels(second, context) and not doubtful.all():
            return self._reread(words, context)
        spans = words.covering([(mention.start, mention.end) for mention in draft.mentions]).tolist()
        kept = [
            mention for mention, (a, b) in zip(draft.mentions, spans, strict=True) if not doubtful[a:b].any()
        ]
        return sorted(kept + second, key=lambda mention: mention.start)

    def _reread(self, words: Words, context: Context) -> list[Mention]:
        return decode(self._large.run(words), words, context).mentions

    def _finish(self, mention: Mention, masked: str) -> Mention:
        odds = log_odds(mention.confidence or 0.0) * self._settings.slope + self._settings.intercept
        confidence = round(1 / (1 + exp(-odds)), 3)
        if mention.label != m.FACILITY:
            return replace(mention, confidence=confidence)
        finest = finest_class(plain(masked[mention.start : mention.end]), mention, self._vocabulary)
        return replace(mention, confidence=confidence, finest_class=finest and finest.removeprefix(SG))


def log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return log(chance / (1 - chance))


def _names_other_hotels(mentions: list[Mention], context: Context) -> bool:
    names = (context.text[hotel.start : hotel.end] for hotel in mentions if hotel.label == m.HOTEL)
    return not all(is_short_form(name, context.name or "") for name in names)
