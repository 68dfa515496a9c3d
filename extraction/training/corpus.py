"""Gathers labelled and unlabelled passages from the public data and the project's own corpus."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from extraction.mentions import Mention, Passage
from extraction.training.inline_labels import read_markup

FRESH_SOURCE = "opener-reviews"
"""Labelled only to be scored: no model ever trains on it."""


@dataclass(frozen=True, slots=True)
class Corpus:
    """Passages by source."""

    labelled: dict[str, list[Passage]]
    unlabelled: dict[str, list[Passage]]
    dev: dict[str, list[Passage]]
    fresh: list[Passage]


def load_corpus(data: Path, own: Path) -> Corpus:
    """`data` holds hotels/, labelled/ and text/; `own` is the project's corpus/ folder."""
    records = {row["id"]: row for path in sorted(data.glob("hotels/*.jsonl")) for row in _rows(path)}
    dev_rows = list(_rows(data / "labelled/dev.jsonl"))
    label_rows = list(_rows(data / "labelled/train.jsonl"))
    for path in sorted(own.glob("labels/*.jsonl")):
        if (data / "hotels" / path.name).exists():
            label_rows += [records[row["id"]] | row for row in _rows(path)]
    labelled = _by_source(label_rows)
    for path in sorted(own.glob("written/*.txt")):
        labelled.setdefault(f"written-{path.stem.rsplit('-', 1)[0]}", []).extend(read_markup(path))

    # Hosts reuse their adverts, so a dev text can stand under another id too.
    taken = {_opening(row) for row in (*dev_rows, *label_rows)}
    unlabelled = {_opening(row): row for row in records.values() if _opening(row) not in taken}
    return Corpus(labelled, _by_source(list(unlabelled.values())), _by_source(dev_rows), _fresh(data, own))


def _fresh(data: Path, own: Path) -> list[Passage]:
    sentences = defaultdict(list)
    for split in ("train", "dev"):
        for row in _rows(data / f"text/opener-en-hotel/{split}.jsonl"):
            sentences[row["review_id"]].append(row["text"])
    # These reviews come without their hotel's name; each is still about one hotel.
    labels = _rows(own / f"labels/{FRESH_SOURCE}.jsonl")
    passages = (
        _passage({"name": "unnamed", "description": " ".join(sentences[row["id"]])} | row) for row in labels
    )
    return list({passage.text: passage for passage in passages}.values())


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _opening(row: dict[str, Any]) -> str:
    return " ".join(row["description"].lower().split())[:200]


def _passage(row: dict[str, Any]) -> Passage:
    return Passage(
        row["description"], row.get("name"), tuple(map(Mention.from_json, row.get("mentions", ())))
    )


def _by_source(rows: list[dict[str, Any]]) -> dict[str, list[Passage]]:
    sources = defaultdict(list)
    for row in rows:
        sources[row["id"].rstrip("0123456789-")].append(_passage(row))
    return dict(sources)
