"""Reads one entry of a facility list, such as "Breakfast (surcharge)" or "Restaurant & bar"."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from extraction.fields import facility_wording as wording
from extraction.mentions import FREE, PAID
from ontology.schema import SG
from ontology.vocabulary import QUALIFIER, Vocabulary

_LONGEST_ITEM = 200
"""In characters. Anything longer is prose."""
_MOST_WORDS_IN_NAME = 6

_BOLD_HEADING = re.compile(r"<(b|strong|h\d)>([^<:]*):?</\1>(?=\s*\w)")
_LINE_TAG = re.compile(r"</?(?:br|li|p)\b[^<>]*>|[|•\n]")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BETWEEN_ITEMS = re.compile(r"(?:[,;]|(?<=[)\]!]) (?:&|and)) (?![^(\[]{0,80}[)\]])")
_CONJUNCTION = re.compile(r" ?(?:,? ?\b(?:and|or)\b|[&+,]|(?<!\d)/|/(?!\d)) ?", re.IGNORECASE)
_WITH = re.compile(r" (?:with|including) ", re.IGNORECASE)
_FILLER = re.compile(
    r"^(?:number of|has|guests are provided with) |\b(?:is|are) (?=available|provided|allowed)"
    r"| \d+$|[(\[] ?[)\]]",
    re.IGNORECASE,
)
_OFFERED = re.compile(r" (?:available|provided|offered|on[- ]?site)$", re.IGNORECASE)
_ACCESSIBLE = re.compile(r"(?:wheelchair[- ])?accessible\b", re.IGNORECASE)
_EDGES = " -–—:,;.!*·✓✔\"'"


@dataclass(frozen=True, slots=True)
class ListedFacility:
    label: str
    """The words that name it, without those for its fee or its absence."""
    facility_class: str | None
    present: bool
    fee: str | None


@lru_cache(1 << 15)
def read_facility_entry(entry: str, vocabulary: Vocabulary) -> tuple[ListedFacility, ...]:
    """What the entry says that the accommodation has or lacks; nothing if it is about anything else."""
    found: dict[tuple[str, bool, str | None], ListedFacility] = {}
    for item in _items(entry, vocabulary):
        for each in _read_item(item, vocabulary):
            found.setdefault((each.facility_class or each.label, each.present, each.fee), each)
    return tuple(found.values())


def _items(entry: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Some suppliers put a whole section into one entry: "Getting around: Taxi service, Valet parking"."""
    text = _BOLD_HEADING.sub(r"\2:", html.unescape(entry).replace("''", "'"))
    for line in _LINE_TAG.split(text):
        line = " ".join(_TAG.sub(" ", line).replace("_", " ").split())
        heading, _, rest = line.partition(": ")
        if not rest or wording.ABSENT.search(line):
            heading, rest = "", line
        if _is_beside_the_point(heading):
            continue
        items = _BETWEEN_ITEMS.split(rest)
        named = sum(vocabulary.facility_class(item) is not None for item in items)
        if heading:
            # In "Game console: PS5" the rest only describes the heading.
            is_list = named > (1 if vocabulary.facility_class(heading) else 0)
        else:
            is_list = named > 1 and not _WITH.search(items[0]) and not _names_one(line, vocabulary)
        yield from items if is_list else [line]


def _names_one(text: str, vocabulary: Vocabulary) -> bool:
    return vocabulary.exact_facility_class(text) is not None


def _is_beside_the_point(text: str) -> bool:
    return bool(wording.ELSEWHERE.search(text) or wording.NO_FACILITY.search(text))


def _read_item(item: str, vocabulary: Vocabulary) -> list[ListedFacility]:
    if len(item) > _LONGEST_ITEM or _is_beside_the_point(item.strip(_EDGES)):
        return []
    text, fee = _without_fee(item)
    text, denials = wording.ABSENT.subn(" ", text)
    label = " ".join(_FILLER.sub(" ", text).split()).strip(_EDGES)
    if denials:
        # "No accessible shuttle" does not deny a shuttle, so only a class's own name is taken.
        label = _OFFERED.sub("", label)
        parts = [label] if _names_one(label, vocabulary) else _parts(label, vocabulary)
        classes = ((part, vocabulary.exact_facility_class(part)) for part in parts)
        return [ListedFacility(part, cls, False, None) for part, cls in classes if cls]
    main, *extras = [label] if _names_one(label, vocabulary) else _WITH.split(label, 1)
    found = [ListedFacility(part, cls, True, fee) for part, cls in _classify(main, vocabulary)]
    if not found and _could_be_facility(main, vocabulary):
        found.append(ListedFacility(label, None, True, fee))
    for extra in extras:
        if not wording.ABSENT.search(extra):
            found += [ListedFacility(part, cls, True, None) for part, cls in _classify(extra, vocabulary)]
    return found


def _without_fee(item: str) -> tuple[str, str | None]:
    """An entry that says both, such as "Free and paid parking", has no one fee."""
    text = wording.POSSIBLE_FEE.sub("", item)
    text, not_free = wording.NOT_FREE.subn(" ", text)
    text, free = wording.FREE.subn(" ", text)
    text, paid = wording.PAID.subn(" ", text)
    return text.strip(), None if bool(free) == bool(paid or not_free) else FREE if free else PAID


def _classify(label: str, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each facility that the label names, with its words."""
    head = QUALIFIER.split(label, 1)[0]
    parts = [] if _names_one(head, vocabulary) or _names_one(label, vocabulary) else _parts(head, vocabulary)
    if parts in ([], [head.strip()]):
        cls = vocabulary.facility_class(label)
        if cls is None and (accessible := _ACCESSIBLE.match(label)):
            cls = vocabulary.facility_class(accessible[0])
        return [(label, cls)] if cls else []
    named = [(part, cls) for part in parts if (cls := vocabulary.facility_class(part))]
    ancestors = [vocabulary.schema.ancestors(cls) for _, cls in named]
    if named and " or " in head.lower():
        # "Patio or balcony" promises neither: only what the two have in common.
        shared = frozenset.intersection(*ancestors) - {SG + "Facility"}
        finest = max(sorted(shared), key=lambda cls: len(vocabulary.schema.ancestors(cls)), default=None)
        return [(label, finest)] if finest else []
    if "/" in head:
        # Nor does "Kitchen/kitchenette" promise the finer of the two.
        classes = {cls for _, cls in named}
        return [each for each, above in zip(named, ancestors, strict=True) if len(above & classes) == 1]
    return named


def _parts(text: str, vocabulary: Vocabulary) -> list[str]:
    """Splits at conjunctions, sharing out the last noun: "Car/bike rental" is two rentals."""
    *earlier, last = [part for piece in _CONJUNCTION.split(text) if (part := piece.strip())] or [text]
    noun = last.partition(" ")[2]
    completed = [(part, f"{part} {noun}".strip()) for part in earlier]
    parts = [whole if _names_one(whole, vocabulary) else part for part, whole in completed]
    # In "Tour/excursion planning desk" the last part is another such desk, not a desk to work at.
    if parts != earlier and vocabulary.facility_class(last) == vocabulary.facility_class(noun):
        return parts
    return [*parts, last]


def _could_be_facility(label: str, vocabulary: Vocabulary) -> bool:
    """Whether a label that fits no class is worth keeping. A kind of place ("Museum") is the surroundings."""
    head = _OFFERED.sub("", QUALIFIER.split(label, 1)[0].strip())
    return (
        sum(map(str.isalpha, head)) > 1
        and len(head.split()) <= _MOST_WORDS_IN_NAME
        and not any(map(wording.NO_FACILITY_UNLESS_NAMED.search, (head, label)))
        and vocabulary.accommodation_type(head) is None
        and vocabulary.place_kind(head) is None
    )
