"""Facilities, nearby places and reviews, out of lists, objects and cells."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from kg.reading.columns import usual_target
from kg.reading.notes import RowError
from kg.reading.values import MAX_DEPTH, TOO_DEEP, is_nothing, label, text

YES = {"true", "yes", "y", "1", "1.0", "x", "available"}
NO = {"false", "no", "n", "0", "0.0", "not available", "unavailable"}
NAME_KEYS = ("name", "label", "title", "text", "amenity", "facility", "description")
PRESENCE_KEYS = ("available", "isavailable", "present", "value", "enabled")
FEE_KEYS = {"free": True, "isfree": True, "paid": False, "surcharge": False, "fee": False}
BOOKKEEPING_KEYS = ("id", "count", "category", "group", "type", "icon", "url", "distance")
# What a value may say of its key, as in {"parking": "paid"}; any other value is an entry itself.
QUALIFIER = re.compile(
    r"[\d.,]+ ?(k?m|mi|ft|min|met(er|re)|mile|minute)s?\b"
    r"|(free|paid|surcharge|included|nearby|on request|indoor|outdoor)($| (in|for|on|of) )",
    re.IGNORECASE,
)
REVIEW_KEYS = ("positive", "negative", "pros", "cons", "items")
REVIEW_COUNT = re.compile(r"[\d\s.,()]+(reviews?\)?)?", re.IGNORECASE)
# Strongest first: where there are pipes, a comma belongs to its entry. "1,5 km" is never cut.
SEPARATORS = (r"\|", r"[\r\n]", ";", r"(?<!\d),|,(?!\d)")
DECORATED = re.compile(r'^(?:[-•*]\s+|"([^"]*)"$)')
BRACKETED = r'\([^()]*\)|\[[^\[\]]*\]|(?<!\w)"[^"]*"'


def literal(cell: str) -> object:
    """The list or object that a cell spells in JSON or Python; the cell itself if it spells none."""
    source = cell.strip()
    if source[:1] + source[-1:] not in ("[]", "{}", "()"):
        return cell
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                parsed = parse(source)
        except (ValueError, SyntaxError, TypeError):
            continue
        except (RecursionError, MemoryError):
            raise RowError(TOO_DEEP) from None
        if isinstance(parsed, set):  # `{"TV", "Pool"}` has an order in the file but none as a set
            return literal(f"[{source[1:-1]}]")
        return parsed if isinstance(parsed, list | tuple | dict) else cell
    return cell


def entries(value: object) -> tuple[str, ...]:
    """The facilities or nearby places in a cell."""
    if isinstance(value, str):
        value = literal(value)
    if isinstance(value, str):
        value = _split(text(value))
    if not isinstance(value, list | tuple | Mapping):
        raise ValueError("is not a list")
    return tuple(_entries(value, 0))


def reviews(value: object) -> tuple[str, ...]:
    """The reviews in a cell. A plain cell is one review, whatever its punctuation."""
    if isinstance(value, str):
        value = literal(value)
    if not isinstance(value, list | tuple | Mapping) and REVIEW_COUNT.fullmatch(str(value)):
        raise ValueError("is a number, not a text")
    found = tuple(_reviews(value, 0))
    if not found and isinstance(value, list | tuple) and any(isinstance(item, Mapping) for item in value):
        raise ValueError("has no `text`; name its key with --column review=COLUMN.KEY")
    return found


def _split(cell: str) -> list[str]:
    cell = cell.strip()
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        cell = cell[1:-1]
    masked = re.sub(BRACKETED, lambda match: "_" * len(match[0]), cell)
    # A list of commas that is wrapped over lines, or whose entries hold an odd semicolon, is still that.
    wrapped = re.search(r",\s*[\r\n]", masked) or masked.count(",") > 3 * len(re.findall("[;\n]", masked))
    for separator in (SEPARATORS[0], SEPARATORS[-1]) if wrapped else SEPARATORS:
        if cuts := [match.start() for match in re.finditer(separator, masked)]:
            break
    parts = (cell[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, None], strict=True))
    return [DECORATED.sub(r"\1", part) if part[:1] in '-•*"' else part for part in parts]


def _entries(value: object, depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise RowError(TOO_DEEP)
    if isinstance(value, Mapping):
        yield from _object_entries(value, depth + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            if isinstance(item, str):
                if entry := _entry(item):
                    yield entry
            else:
                yield from _entries(item, depth + 1)


@lru_cache(maxsize=4096)
def _entry(item: str) -> str:
    return "" if is_nothing(item) else label(item)


def _object_entries(members: Mapping[Any, object], depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise RowError(TOO_DEEP)
    keyed = _keyed(members)
    if name := next((keyed[key] for key in NAME_KEYS if isinstance(keyed.get(key), str)), None):
        # With a list of its own under a key like `items`, it is the heading of a group.
        groups = [group for key, group in keyed.items() if isinstance(group, list) and _holds_entries(key)]
        yield from _entries(groups, depth) if groups else _described(name, keyed)
        return
    for key, value in members.items():
        name, answer = str(key).replace("_", " "), _answer(value)
        if answer is False or is_nothing(value) or name.lower() in BOOKKEEPING_KEYS:
            continue
        if isinstance(value, Mapping) and _describes(details := _keyed(value)):
            yield from _described(name, details)
        elif isinstance(value, Mapping | list | tuple):
            yield from _entries(value, depth)
        elif answer or not isinstance(value, str):
            yield label(name)
        elif QUALIFIER.match(value.strip()) and len(_split(value)) == 1:
            yield label(f"{name} ({value})")
        else:
            yield from entries(value)


def _described(name: object, details: Mapping[str, object]) -> Iterator[str]:
    """An entry with its fee and distance in brackets, as a list would give them."""
    if is_nothing(name) or any(_answer(details.get(key)) is False for key in PRESENCE_KEYS):
        return
    remarks = [
        "free" if answer == means_free else "surcharge"
        for key, means_free in FEE_KEYS.items()
        if (answer := _answer(details.get(key))) is not None
    ][:1]
    for key, unit in (("distance", details.get("unit") or ""), ("distancekm", "km"), ("distancem", "m")):
        distance = details.get(key)
        if not is_nothing(distance) and (unit or isinstance(distance, str)):
            remarks.append(f"{distance} {unit}".strip())
    yield label(f"{name} ({', '.join(remarks)})" if remarks else name)


def _describes(details: Mapping[str, object]) -> bool:
    said = (*PRESENCE_KEYS, *FEE_KEYS, "distance", "distancekm", "distancem")
    return details.keys().isdisjoint(NAME_KEYS) and any(
        key in details and not isinstance(details[key], list) for key in said
    )


def _holds_entries(key: str) -> bool:
    target = usual_target(key)
    return key in ("items", "values", "list") or bool(target and target.field in ("facility", "nearby"))


def _keyed(members: Mapping[Any, object]) -> dict[str, object]:
    return {str(key).lower().replace("_", ""): value for key, value in members.items()}


def _answer(value: object) -> bool | None:
    word = str(value).strip().lower() if isinstance(value, str | int | float) else ""
    return True if word in YES else False if word in NO else None


def _reviews(value: object, depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise RowError(TOO_DEEP)
    if isinstance(value, Mapping):
        for key, member in value.items():
            target = usual_target(str(key))
            if key in REVIEW_KEYS or (target and target.field in ("description", "review")):
                yield from _reviews(member, depth + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _reviews(item, depth + 1)
    elif isinstance(value, str) and not is_nothing(value):
        yield text(value)
