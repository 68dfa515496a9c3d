"""Records in, the same records with their mentions out, with no graph."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from extraction.mentions import Extraction
from extraction.model_files import Model
from extraction.workers import extract_all
from kg.records import Record
from kg.summary import Summary


def extract_records(
    records: Iterable[Record], model: Model, workers: int | None, summary: Summary
) -> Iterator[dict[str, Any]]:
    """Each record as JSON values, in order, with `mentions` and, if it has reviews, `review_mentions`."""
    ahead, behind = tee(records)
    found = extract_all((passage for record in ahead for passage in record.passages()), model, workers)
    for record in behind:
        passages = record.passages()
        description, *reviews = extractions = [next(found) for _ in passages]
        summary.read += 1
        summary.without_text += not (record.description or record.review)
        summary.extracted += sum(bool(passage.text) for passage in passages)
        summary.not_english += sum(extraction.foreign for extraction in extractions)
        row = record.to_json() | {"description": passages[0].text, "mentions": _mentions(description)}
        yield row | {"review_mentions": list(map(_mentions, reviews))} if reviews else row


def _mentions(extraction: Extraction) -> list[dict[str, Any]]:
    return [mention.to_json() for mention in extraction.mentions]
