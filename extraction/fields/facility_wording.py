"""How facility lists say that something is free, charged for, missing, or no facility of theirs at all."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_COST = r"(?:charges?|fees?|costs?|surcharges?)"
_FURTHER = r"(?:an? )?(?:extra|additional|small)"
_FREE_OF = "smoke gluten lactose sugar alcohol allergy fragrance sulfate paraben barrier step toll duty hands"

FREE = _any_of(
    r"\b(?:free of charge|for free|complimentary|gratis)\b",
    rf"\b(?:at )?(?:no|without) (?:{_FURTHER} )?{_COST}\b",
    r"(?<!not )\bincluded\b",
    # Not "smoke-free", "gluten free", "free weights" or "free-standing".
    "".join(f"(?<!{word} )" for word in _FREE_OF.split())
    + r"(?<![a-z]-)\bfree\b(?![ -](?:weights|standing|range|form))",
)
NOT_FREE = _any_of(r"^no (?:free|complimentary)\b", r"(?<!^)\bnot (?:free|included)\b")
PAID = _any_of(
    r"\b(?:paid|chargeable|payable|charged|surcharges?|coin[- ]operated)\b",
    rf"\b(?:(?:at|for|with) )?(?:{_FURTHER}|a) {_COST}\b",
    rf"\b{_COST} appl(?:y|ies|icable)\b",
    r"[(\[] ?(?:fees?|charges?|\$) ?[)\]]",
    r"(?:[$€£฿₹]|\b(?:usd|eur|gbp|thb|inr)) ?0*[1-9][\d.,]*",
    r"\b[1-9][\d.,]{0,9} ?(?:[$€£฿₹]|(?:usd|eur|gbp|thb|inr)\b)",
)
POSSIBLE_FEE = _any_of(rf"\b(?:{_FURTHER} )?{_COST} (?:may|might)\b[\w ]*")

_DENIED = r"(?:no|none|false|0|n/a)"
ABSENT = _any_of(
    r"^(?:no|without)\b(?!\.)[ -]?",
    r"^(?:unavailable|not available|not included) ?:",
    r"\b(?:(?:is|are) )?(?:not (?:available|allowed|permitted|accepted|provided|offered)|unavailable"
    r"|prohibited|forbidden)\b",
    rf"(?: [-–—] |[:=] ?){_DENIED}$",
    rf"\({_DENIED}\)$",
    r"(?<=\bpet)-free\b",
)

ELSEWHERE = _any_of(
    r"(?<!\bto )\bnear ?by\b",
    r"\boff[- ]?(?:site|premises|property)\b",
    r"(?<!off[- ])\bstreet parking\b",
    r"\b(?:road|curb|kerb)side parking\b",
    r"\b(?:next door|in the (?:area|vicinity|neighbou?rhood)|close by|walking distance)\b",
    r"\b(?:on|across) the street\b",
    r"\b(?:km|m|metres|meters|miles?|minutes?|mins?|blocks?) (?:away|from|walk)\b",
    r"^(?!.*\b(?:shuttle|transfer|transport)).*\bwithin \d",
    r"^(?:near|close to|next to|proximity)\b",
    r"\b(?:temporarily|permanently|currently) closed\b",
)

NO_FACILITY = _any_of(
    # House rules and terms of booking.
    r"(?<!designated )\bsmoking\b(?! (?:area|lounge|zone))",
    r"\bsmoke[- ](?:free|complimentary)\b",
    r"\b(?:adults?|couples?|women|men)[- ]only\b",
    r"\b(?:polic(?:y|ies)|rules?|curfew|quiet hours|cancell?ation|long[- ]term stays?"
    r"|minimum (?:age|stay))\b",
    r"\b(?:damage|security|cash) deposit\b(?! box)",
    r"\b(?:early|late|24[- ]hours?) check[- ]?(?:in|out)\b",
    r"^check[- ]?(?:in|out)\b(?!.*\b(?:express|private|desk|kiosk))",
    r"\b(?:identification|id proof|id card|monitors? on property)\b",
    r"\baccessible (?:only )?(?:by|via) (?!elevator|lift|wheelchair)",
    # "Non-AC" is a type of room, and says nothing of the other rooms.
    r"^non[- ](?!slip|motor)",
    r"^open (?:specific hours|all year|24 hours)$",
    # Payment.
    r"\b(?:payments?|cashless|(?:credit|debit) cards?|visa(?! (?:service|assist))|master ?card|maestro|amex"
    r"|american express|diners club|jcb|union ?pay|paypal|pos|cash only|invoices?)\b",
    # Languages.
    r"\b(?:languages?|spoken|multilingual|speaks?|speaking)\b",
    # Views and situation. A "sea view balcony" is a balcony.
    r"^(?:(?!\bwith\b).)*\b(?:views?|location|waterfront|skyline)$",
    r"^views? (?:of|over|to)\b",
    # Hygiene and environmental practices.
    r"\b(?:disinfect\w*|saniti[sz](?:ed|ing|ation)|sterili[sz]\w+|distancing|protocols?|protective|masks?"
    r"|gloves|temperature checks?|thermometer|wrapped|anti-?viral|hygiene cert\w*|covid\w*|shield)\b",
    r"\b(?:safe dining|removed)\b",
    r"\b(?:energy[- ]saving|reusable|recycl\w+|locally[- ]sourced|organic food|single-use)\b",
    # Measurements.
    r"\b(?:width|height|size) ?\(",
)
"""Entries that state no facility even when they name one, such as "Courtyard view"."""

NO_FACILITY_UNLESS_NAMED = _any_of(
    # Rooms, furniture, bedding and decor.
    r"\b(?:rooms?|suites?|bedrooms?|bathrooms?|floors?|flooring|windows?"
    r"|stairs|staircase|corridors?|room entrance|home|property)$",
    r"\b(?:beds?|bedding|bed ?sheets?|sheets|linens?|pillows?|blankets?|duvets?|quilts?|mattress(?:es)?)\b",
    r"\b(?:sofas?|couch|(?:arm)?chairs?|tables?|seating|sitting|living|dining (?:area|room)"
    r"|wardrobes?|closets?|cupboards?|dressers?|clothing storage|furnished|furniture)\b",
    r"\b(?:decor\w*|design|carpet\w*|rugs?|curtains?|mirror\w*|lamps?|hypoallergenic)\b",
    # Food and drink items, staff, and words that say nothing.
    r"^(?:instant )?(?:coffee|tea|snacks?|fruits?|beverages?|drinks?|alcohol|wine|champagne|chocolates?"
    r"|cookies|lunch|water)\b(?: ?[/&,]| and\b| or\b|$)",
    r"\b(?:cuisines?|dishes|tea ?bags?|sachets?|carte)$",
    r"\bstaff\b|%",
    r"^(?:(?:other|general|basic|room|hotel|guest|indoor|outdoor) )?"
    r"(?:amenit(?:y|ies)|facilit(?:y|ies)|services?|others?"
    r"|general|none|null|nan|n/?a|yes|true|more)$",
    # Whom the place suits, and statements.
    r"\b(?:friendly|allowed|welcome|permitted|accepted|suitable|recommendations?|upgrade|education)\b",
    r"\b(?:is|are|has|have|enforced|required|restricted)\b",
    r"^(?:english|french|spanish|german|italian|portuguese|dutch|russian|arabic|hindi|tamil"
    r"|kannada|telugu|thai|chinese|mandarin|cantonese|japanese|korean|cash)$",
)
"""Entries that are dropped if they fit no class. "Dining table" is furniture, "Pool table" has a class."""
