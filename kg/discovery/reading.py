"""The extractor's reading of a search."""

from functools import cache

from extraction.extractor import Extractor
from extraction.mentions import FACILITY, LOCATION
from extraction.text.quantities import find_quantities
from ontology.schema import SG
from queries.search.nearness import Limit
from queries.search.sentence import Distance, Reading, Span

# A facility becomes a constraint, so a wrong one would hide the right hotels.
_SURE_OF_FACILITY = 0.9


def read(words: str) -> Reading:
    spans = []
    for mention in _extractor().extract(words, name="hotel").mentions:
        if mention.label == LOCATION:
            spans.append(Span(mention.start, mention.end))
        elif (
            mention.label == FACILITY
            and mention.finest_class
            and (mention.confidence or 0) >= _SURE_OF_FACILITY
        ):
            spans.append(Span(mention.start, mention.end, SG + mention.finest_class))
    lengths, times = find_quantities(words)
    distances = [Distance(each.start, each.end, Limit(each.value)) for each in lengths]
    distances += [Distance(each.start, each.end, Limit.of_time(each.value, each.mode)) for each in times]
    return Reading(tuple(spans), tuple(distances))


@cache
def _extractor() -> Extractor:
    return Extractor()
