"""The extractor as a spaCy pipeline component: `nlp.add_pipe("staygraph")`."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from extraction.extractor import Extractor
from extraction.mentions import HOTEL
from extraction.model_files import SHIPPED_MODEL

SPANS_KEY = "staygraph"
_ATTRIBUTES = ("relation", "concept", "finest_class", "fee", "metres", "minutes", "mode", "confidence")


@Language.factory("staygraph", default_config={"model": None})
class StaygraphComponent:
    """Puts mentions into `doc.spans["staygraph"]` and `doc.ents`, with their fields under `span._`.

    Set `doc._.hotel_name` first where the text is about one accommodation.
    """

    def __init__(self, nlp: Language, name: str, model: str | None) -> None:
        self._model = Path(model) if model else SHIPPED_MODEL
        self._load()

    def __call__(self, doc: Doc) -> Doc:
        spans: dict[int, Span] = {}
        mentions = self._extractor.extract(doc.text, doc._.hotel_name).mentions
        for mention in mentions:
            if span := doc.char_span(mention.start, mention.end, mention.label, alignment_mode="expand"):
                spans[mention.start] = span
                for attribute in _ATTRIBUTES:
                    span._.set(attribute, getattr(mention, attribute))
        for mention in mentions:
            if mention.start in spans and mention.of in spans:
                # Tokens, not a Span, so that the Doc can still be saved.
                spans[mention.start]._.owner_tokens = (spans[mention.of].start, spans[mention.of].end)
        doc.spans[SPANS_KEY] = list(spans.values())
        ours = filter_spans(spans.values())
        taken = {token.i for span in ours for token in span}
        doc.set_ents([*ours, *(ent for ent in doc.ents if taken.isdisjoint(range(ent.start, ent.end)))])
        return doc

    def __getstate__(self) -> Path:
        return self._model

    def __setstate__(self, model: Path) -> None:
        self._model = model
        self._load()

    def _load(self) -> None:
        self._extractor = Extractor(self._model)
        Doc.set_extension("hotel_name", default=None, force=True)
        for attribute in (*_ATTRIBUTES, "owner_tokens"):
            Span.set_extension(attribute, default=None, force=True)
        Span.set_extension("owner", getter=_owner, force=True)


def _owner(span: Span) -> Span | None:
    """The hotel whose fact it is; None for the text's own."""
    if not span._.owner_tokens:
        return None
    start, end = span._.owner_tokens
    return Span(span.doc, start, end, HOTEL)
