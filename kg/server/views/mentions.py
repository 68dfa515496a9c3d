"""What the extractor finds in a text that is not in the graph."""

from pydantic import Field

from extraction import model_files
from extraction.mentions import Passage
from extraction.workers import extract_all
from kg.server.views.nodes import Model


class Text(Model):
    text: str = Field(max_length=50_000)
    name: str | None = Field(None, max_length=500)
    """The accommodation that the text is about, if it is about one."""


class Mention(Model):
    """As `staygraph extract` writes it. Offsets are in code points."""

    start: int
    end: int
    text: str
    label: str
    relation: str | None = None
    of: int | None = None
    """The start of the HOTEL mention that the relation belongs to; null for the text's own subject."""
    concept: str | None = None
    finest_class: str | None = Field(None, alias="class")
    fee: str | None = None
    metres: int | None = None
    minutes: int | None = None
    mode: str | None = None
    confidence: float | None = None


class Mentions(Model):
    mentions: list[Mention]
    foreign: bool
    """Whether most of the text was passed over because it is not English."""


def find_mentions(given: Text) -> Mentions:
    [found] = extract_all([Passage(given.text, given.name or None)], model_files.Model.at(), workers=1)
    mentions = [Mention(**each.to_json(), text=given.text[each.start : each.end]) for each in found.mentions]
    return Mentions(mentions=mentions, foreign=found.foreign)
