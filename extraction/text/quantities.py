"""Finds distances and travel times. Which place each belongs to is the network's decision."""

import re
from dataclasses import dataclass

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_VALUES = (
    {word: float(value) for value, word in enumerate(_SMALL.split(), 1)}
    | {word: value * 10.0 for value, word in enumerate(_TENS.split(), 2)}
)  # fmt: skip
_FRACTIONS = {"half": 0.5, "½": 0.5, "quarter": 0.25, "quarters": 0.25, "¼": 0.25, "¾": 0.75, "third": 1 / 3}
_METRES = {
    r"kms?|kilomet(?:er|re)s?|k\.m": 1000.0,
    r"m|met(?:er|re)s?|mtrs?|mts?": 1.0,
    r"mi|miles?": 1609.344,
    r"ft|feet|foot": 0.3048,
    r"yds?|yards?": 0.9144,
}
_MINUTES = {r"min(?:u[a-z]{1,4})?s?|mns?": 1.0, r"h|hrs?|hours?": 60.0}
_TRANSIT = "(?:bus|train|tram|metro|subway|tube|rail|t|public|shuttle)"
_MODES = {
    "walking": r"walk(?:s|ing|able)?|stroll(?:ing)?|(?:on|by) foot|hike|wander|amble",
    "driving": r"driv(?:es?|ing)|car|taxi|cab|uber|lyft|by road|tuk.?tuk",
    "publicTransport": rf"(?:by|via|on) (?:the |an? )?{_TRANSIT}|{_TRANSIT} (?:ride|journey|trip)",
    "cycling": r"cycl\w+|bike|biking|bicycle",
    "boat": r"by (?:speed)?(?:boat|ferry)|(?:speed)?(?:boat|ferry) (?:ride|trip|journey)",
}

_NUMBER_WORD = "|".join(sorted(_WORD_VALUES, key=len, reverse=True))
_AMOUNT = rf"""
      (?:\d+\s+)? \d/\d+ (?:\s+of)? (?:\s+an?)?
    | \d{{1,3}}(?:,\d{{3}})+(?:\.\d+)? | (?<!\d)\d\ \d{{3}} | \d*\s?[½¼¾] | \d+(?:[.,]\d+)? | (?<![\w.])\.\d+
    | \b(?: (?:(?:{_NUMBER_WORD}|a)[\s-]+(?:and[\s-]+a[\s-]+)?)? (?:half|quarters?|third)
            (?:\s+of)? (?:[\s-]+an?)?
          | (?:(?:{_NUMBER_WORD}|a)[\s-]+)? hundred (?:(?:\s+and)?(?:[\s-](?:{_NUMBER_WORD})){{1,2}})?
          | (?:{_NUMBER_WORD})(?:[\s-](?:{_NUMBER_WORD}))? | an? )\b
"""
_UNIT = "|".join((*_METRES, *_MINUTES))
# A unit is rare and quick to find; the amount is then read backwards from it.
_UNIT_PATTERN = re.compile(rf"(?<![a-z'’])(?:{_UNIT})(?![a-z²])(?!2\b)")
_AMOUNT_BEFORE = re.compile(rf"({_AMOUNT}) \+? (?:\s+(?:short|quick|easy))? [\s-]* $", re.VERBOSE)
_FIRST_OF_PAIR = re.compile(r"(\d+(?:\.\d+)?) (?:and|&) $")
_VAGUE = ("several ", "few ", "couple ", "couple of ")
_AND_A_HALF = " and a half"
_REST_OF_HOUR = re.compile(r"\s*(?:(?:and )?(\d\d?)\s*min\w*|(?<=h)(\d\d)\b)")
_MODE = re.compile("|".join(rf"\b(?P<{mode}>{pattern})\b" for mode, pattern in _MODES.items()))
_NAME = re.compile(r"(?!Walking|Driving)[A-Z][a-z]+(?: [A-Z][a-z]+)+")  # "Rodeo Drive" is no drive
_CLAUSE_BREAK = re.compile(r"[.;,!\n(]|\d| and | or | while ")


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    value: int
    """Metres or minutes."""
    mode: str | None = None


def find_quantities(masked: str) -> tuple[list[Quantity], list[Quantity]]:
    """The distances and the travel times of a text, each in text order. A range gives its upper end."""
    text = masked.replace("İ", "i").lower()  # the one letter whose lower case is longer
    distances: list[Quantity] = []
    times: list[Quantity] = []
    position = 0
    for unit in _UNIT_PATTERN.finditer(text):
        amount = _AMOUNT_BEFORE.search(text, max(position, unit.start() - 36), unit.start())
        if unit.start() < position or not amount or text.endswith(_VAGUE, 0, amount.start()):
            continue
        start, position = amount.start(), unit.end()
        found, factor = (
            (distances, f) if (f := _factor(unit[0], _METRES)) else (times, _factor(unit[0], _MINUTES))
        )
        value = _value(amount[1], thousands=factor < 2) * factor
        if text.startswith(_AND_A_HALF, position):
            value, position = value + factor / 2, position + len(_AND_A_HALF)
        elif factor == 60 and (rest := _REST_OF_HOUR.match(text, position)):
            value, position = value + int(rest[1] or rest[2]), rest.end()
        mode = _mode(masked, start, position)
        if first := _FIRST_OF_PAIR.search(text, max(0, start - 12), start):  # "2 and 5 km respectively"
            found.append(Quantity(*first.span(1), round(float(first[1]) * factor), mode))
        if unit[0] == "m" and mode and value <= 30:  # "a 5m walk"
            found = times
        found.append(Quantity(start, position, round(value), mode))
    return _without_conversions(distances, text), times


def _factor(unit: str, units: dict[str, float]) -> float:
    return next((factor for pattern, factor in units.items() if re.fullmatch(pattern, unit)), 0.0)


def _value(amount: str, thousands: bool) -> float:
    """`thousands`: in metres "1.200" has a thousands mark; in kilometres it has a decimal one."""
    if re.fullmatch(r"[1-9]\d{0,2}([ ,.]\d{3})+" if thousands else r"[1-9]\d{0,2}(,\d{3})+", amount):
        return float(re.sub(r"\D", "", amount))
    if re.fullmatch(r"[\d,]+,\d{3}\.\d+", amount):
        return float(amount.replace(",", ""))
    if re.fullmatch(r"\d \d{3}", amount):  # in kilometres, the digit belongs to what stands before
        return float(amount[2:])
    total, adding = 0.0, False
    for part in re.findall(r"\d+/\d+|\d*[.,]?\d+|[a-z]+|[½¼¾]", amount):
        if "/" in part:
            numerator, denominator = map(int, part.split("/"))
            total += numerator / max(denominator, 1)
        elif part in _FRACTIONS:
            total = total + _FRACTIONS[part] if adding or len(part) == 1 else (total or 1) * _FRACTIONS[part]
        elif part == "hundred":
            total = (total or 1) * 100
        elif part[-1].isdigit():
            total += float(part.replace(",", "."))
        else:
            total, adding = total + _WORD_VALUES.get(part, 0), adding or part == "and"
    return total if total or amount[-1].isdigit() else 1.0


def _mode(masked: str, start: int, end: int) -> str | None:
    after = _CLAUSE_BREAK.split(masked[end : end + 45].lstrip("."), 1)[0]
    before = _CLAUSE_BREAK.split(masked[max(0, start - 25) : start])[-1]
    cue = _MODE.search(_NAME.sub("", after).lower()) or _MODE.search(_NAME.sub("", before).lower())
    return cue.lastgroup if cue else None


def _without_conversions(distances: list[Quantity], text: str) -> list[Quantity]:
    """Of "1.2 km / 0.7 mi" only the metric figure counts."""
    kept: list[Quantity] = []
    for distance in distances:
        if kept and re.fullmatch(r"\.?\s*(?:[(/]|or)\s*", text[kept[-1].end : distance.start]):
            previous = kept[-1]
            if abs(previous.value - distance.value) <= 0.25 * distance.value + 80:
                imperial = re.search(r"(mi|miles?|f\w*t|y\w*ds?)$", text[previous.start : previous.end])
                value = distance.value if imperial else previous.value
                kept[-1] = Quantity(previous.start, distance.end, value, distance.mode or previous.mode)
                continue
        kept.append(distance)
    return kept
