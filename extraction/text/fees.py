"""The word "free" right beside a facility settles its fee, whatever the networks made of it."""

import re
from dataclasses import replace

from extraction.mentions import FREE, HAS_FACILITY, LACKS_FACILITY, PAID, Mention

_BEFORE = re.compile(r"(?<![\w-])(?<!smoke )(?<!gluten )(?:free|complimentary) $", re.IGNORECASE)
_AFTER = re.compile(r" (?:for free|free of charge)\b", re.IGNORECASE)


def with_stated_fee(mention: Mention, masked: str) -> Mention:
    """To have "no free breakfast" is to have a paid one."""
    is_called_free = _BEFORE.search(masked, max(0, mention.start - 14), mention.start) or _AFTER.match(
        masked, mention.end
    )
    if mention.fee or not is_called_free:
        return mention
    return replace(mention, relation=HAS_FACILITY, fee=PAID if mention.relation == LACKS_FACILITY else FREE)
