"""Makes any number of distinct hotels from the real records."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

_CONSONANTS, _VOWELS = "bcdfgklmnprstvz", "aeiou"


def varied_records(data: Path, count: int) -> Iterator[dict[str, Any]]:
    """The real records in a fixed random order, then copies of them with other names, figures and points."""
    lines = [line for path in sorted(data.glob("hotels/*.jsonl")) for line in path.open(encoding="utf-8")]
    random = Random(0)
    random.shuffle(lines)
    for number in range(count):
        record = json.loads(lines[number % len(lines)])
        yield (record if number < len(lines) else vary(record, random)) | {"id": number}


def vary(record: dict[str, Any], random: Random) -> dict[str, Any]:
    """The text keeps its length, so offsets into the original still fit."""
    record = dict(record)
    text = re.sub(r"[1-9]", lambda _: str(random.randint(1, 9)), record["description"])
    if name := record.get("name"):
        words = sorted({word for word in re.findall(r"[A-Za-z]{4,}", name) if word.lower() != "hotel"})
        for word in sorted(words, key=len)[-2:]:
            name = name.replace(word, _invented(len(word), random))
        if name == record["name"]:
            record["name"] = f"{name} {_invented(7, random)}"
        else:
            text = re.sub(re.escape(record["name"]), lambda _: name, text, flags=re.IGNORECASE | re.ASCII)
            record["name"] = name
    if address := record.get("address"):
        record["address"] = re.sub(r"\b\d{1,4}\b", lambda _: str(random.randint(1, 999)), address)
    for axis in ("latitude", "longitude"):
        if record.get(axis) is not None:
            record[axis] = round(record[axis] + random.uniform(-0.03, 0.03), 6)
    return record | {"description": text}


def _invented(length: int, random: Random) -> str:
    return "".join(random.choice(_VOWELS if at % 2 else _CONSONANTS) for at in range(length)).capitalize()
