"""The small English that joins the names in a search: "without", "close to", "4 stars"."""

import re

_FILLERS = """a an the and or nor but & with without no not of to for from in on at by near within i m we me
    my us our you it is are be has have having that which where there some any want wants need needs like
    would looking look find show search please book best good great top very also plus stay staying room
    rooms place places somewhere thing things do see visit can should must get what away less than under
    about too"""
FILLERS = frozenset(_FILLERS.split())

NEGATION = re.compile(r"(?:without|w/o|no|not|except|excluding|avoid(?:ing)?|\w+n['’]t)\b")
AWAY = re.compile(r"(?:far(?: away)?|away) from\b")
INSIDE = re.compile(r"(?:in|inside|at|on)\b")
NEAR = re.compile(
    r"(?:near(?:by)?(?: to)?|(?:close|next|adjacent|closest|nearest) to|close by|not (?:too )?far from"
    r"|around|by|beside|opposite)\b"
)
WALKABLE = re.compile(r"(?:(?:with)?in )?(?:easy )?(?:walking distance|walkable|a short walk|steps)\b")
BEFORE_LIMIT = re.compile(r"\b(?:(?:within|under|less than|no more than|at most|up to|max(?:imum)?|an?) )+$")
AFTER_LIMIT = re.compile(
    r"(?:['’]s?)?(?:[ -]+(?:walk\w*|driv\w+|stroll|ride|distance|away|radius|on foot|by \w+)\b)*"
)
FREE_BEFORE = {"free": True, "complimentary": True, "paid": False}
AFTER_FACILITY = frozenset(("allowed", "welcome", "available", "access", "service", "facility"))
FREE_AFTER = re.compile(r"\s+(?:included|for free|free of charge)\b")
ALTERNATIVE = re.compile(r"\s*(?:/|,? or\b(?: an?\b)?)\s*")

_COUNTS = ("one", "two", "three", "four", "five")
_COUNT = rf"[1-5](?:\.5)?|{'|'.join(_COUNTS)}"
_STARS = re.compile(
    rf"(?P<floor>(?:at least|min(?:imum)?(?: of)?) )?(?P<least>{_COUNT})"
    rf"(?: ?(?:-|to|or) ?(?P<most>{_COUNT}))?(?P<plus> ?\+| or more)?[ -]*(?:stars?\b|[*★⭐])"
    r"(?P<above> ?\+| (?:or|and) (?:more|better|above|up|higher)\b)?"
)


def stars_at(lowered: str, start: int) -> tuple[int, float, float | None] | None:
    """Where a number of stars that starts here ends, the least, and the most if there is one.

    >>> stars_at("four-star inn", 0), stars_at("3+ stars", 0)
    ((9, 4.0, 4.0), (8, 3.0, None))
    """
    if not (found := _STARS.match(lowered, start)):
        return None
    counts = (found["least"], found["most"] or found["least"])
    least, most = sorted(float(_COUNTS.index(each) + 1 if each in _COUNTS else each) for each in counts)
    return found.end(), least, None if found["floor"] or found["plus"] or found["above"] else most
