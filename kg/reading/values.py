"""Single values out of cells. A `ValueError` says why a cell is left out."""

import re
import unicodedata
from collections.abc import Mapping

from kg.reading.notes import RowError
from kg.records import KINDS

MAX_TEXT = 1_000_000
MAX_DEPTH = 32
TOO_DEEP = f"the data is nested more than {MAX_DEPTH} levels deep; flatten it"

# By case, because Nan is a province of Thailand and NA the code of Namibia.
NOTHING = {"", "-", "--", "–", "—", "?", "nan", "NaN", "NAN", "NaT", "<NA>", "\\N", "[]", "{}"}
NOTHING_IN_ANY_CASE = {"null", "none", "nil", "n/a", "#n/a", "n.a.", "undefined"}
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\0-\x1f\x7f]")
NUMBER = r"\d+(?:[.,]\d+)?"
COORDINATE = re.compile(r"([-+]?\d*[.,]?\d+(?:E[-+]?\d+)?)\s*°?\s*([NSEW]?)", re.IGNORECASE)
SCORE = re.compile(rf"[^\d-]*({NUMBER})(?:\s*(?:/|of|out of)\s*\d+(?:\.0)?)?\D*")
PRICE = re.compile(r"([^\d-]*)(\d(?:[\d.,'’\s]*\d)?)(?![kKmM]\b)(\D*)")
AMOUNT = re.compile(r"(\d{1,3}(?:([.,'’\s])\d{2,3})?(?:\2\d{2,3})*(?<=\d{3})|\d+)(?:(?!\2)[.,](\d+))?")
STAR_WORDS = ("one", "two", "three", "four", "five")
CURRENCY_SIGNS = {"€": "EUR", "£": "GBP", "฿": "THB", "₹": "INR", "₩": "KRW", "₦": "NGN", "US$": "USD"}


def is_nothing(value: object, field: str = "") -> bool:
    if isinstance(value, str):
        cell = value.strip()
        if cell == "NA":
            return field != "country"
        return len(cell) < 10 and (cell in NOTHING or cell.lower() in NOTHING_IN_ANY_CASE)
    if isinstance(value, float):
        return value != value
    if isinstance(value, list | tuple | Mapping):
        return not value
    return value is None or str(value) in NOTHING


def text(value: object) -> str:
    """The text as it is, but for NULs and lone surrogates, replaced one for one so that offsets hold."""
    if not isinstance(value, str):
        if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
            return text("\n".join(value))
        if isinstance(value, list | tuple | Mapping | bool | bytes):
            raise ValueError("is not a text")
        return str(value)
    if len(value) > MAX_TEXT:
        raise RowError(f"a text has {len(value):,} characters and the limit is {MAX_TEXT:,}; split it")
    return value if value.isascii() and "\0" not in value else UNSTORABLE.sub("\ufffd", value)


def label(value: object) -> str:
    """A short value on one line, without control characters or spaces around it."""
    if isinstance(value, str) and not value.isprintable():
        value = CONTROLS.sub(" ", value)
    return " ".join(text(value).split())


def identifier(value: object) -> str | int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # pandas turns a column of integers into floats when one is missing
    return value if type(value) is int and abs(value) < 2**63 else text(value)


def kind(value: object) -> str:
    if (word := label(value).lower()) not in KINDS:
        raise ValueError(f"is none of {', '.join(KINDS)}")
    return word


def latitude(value: object) -> float:
    return _degrees(value, 90, "NS")


def longitude(value: object) -> float:
    return _degrees(value, 180, "EW")


def _degrees(value: object, limit: int, hemispheres: str) -> float:
    if isinstance(value, float):
        degrees = value
    elif (match := COORDINATE.fullmatch(_figure(value))) and match[2].upper() in hemispheres:
        degrees = float(match[1].replace(",", "."))
        if match[2].upper() == hemispheres[1]:
            degrees = -abs(degrees)
    else:
        raise ValueError("is not in decimal degrees")
    if abs(degrees) > limit:
        raise ValueError(f"is not between -{limit} and {limit}")
    return degrees


def pair(value: object) -> tuple[object, object] | None:
    """The halves of a "(latitude, longitude)" cell; None if it holds something else, such as an address."""
    if isinstance(value, str):
        inside = value.strip().strip("()[]")
        splits = (inside.split(separator) for separator in (";", ", ", ",", None))
        value = next(([half.strip(" '\"") for half in split] for split in splits if len(split) == 2), None)
    if not isinstance(value, list | tuple) or len(value) != 2:
        return None
    if any(isinstance(half, list | Mapping) for half in value):
        return None
    numeric = all(is_nothing(half) or COORDINATE.fullmatch(str(half)[:60]) for half in value)
    return (value[0], value[1]) if numeric else None


def rating(value: object) -> float:
    if not (match := SCORE.fullmatch(_figure(value))):
        raise ValueError("is not one number")
    return float(match[1].replace(",", "."))


def stars(value: object) -> float | None:
    cell = _figure(value).lower()
    word = re.split("[ -]", cell)[0]
    if word in STAR_WORDS:
        return STAR_WORDS.index(word) + 1.0
    drawn = not cell.strip("*★⭐☆\ufe0f ")
    count = float(sum(map(cell.count, "*★⭐"))) if drawn else rating(cell)
    if count > 5:
        raise ValueError("is more than 5")
    return count or None  # feeds write 0 for unclassified


def price(value: object) -> float:
    cell = _figure(value)
    if not isinstance(value, str):
        return rating(cell)
    if not (match := PRICE.fullmatch(cell)) or not (amount := AMOUNT.fullmatch(match[2])):
        raise ValueError("is not one amount")
    if re.fullmatch(r"\d{1,3}\.\d{3}", cell):
        raise ValueError(
            f"could have a decimal point or a thousands separator; write {cell}0 or drop the point"
        )
    return float(re.sub(r"\D", "", amount[1]) + "." + (amount[3] or "0"))


def currency_of(price_cell: str) -> str | None:
    """The currency written beside an amount, where that leaves no doubt: `$` does."""
    match = PRICE.fullmatch(_figure(price_cell))
    marks = f"{match[1]} {match[3]}".replace("/", " ").split() if match else []
    codes = (CURRENCY_SIGNS.get(mark, mark) for mark in marks)
    return next((code for code in codes if re.fullmatch("[A-Z]{3}", code) and code != "PER"), None)


def _figure(value: object) -> str:
    if len(cell := label(value)) > 60:
        raise ValueError("is not a number")
    if cell.isascii():
        return cell
    return unicodedata.normalize("NFKC", cell.replace("−", "-").replace("½", ".5").replace("º", "°"))
