"""A record: what one source says of one accommodation, destination or page."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from extraction.mentions import Passage

DESCRIPTION, REVIEW, ARTICLE, PLACE = KINDS = ("description", "review", "article", "place")


class RecordKey(NamedTuple):
    source: str
    id: str


@dataclass(frozen=True, slots=True)
class Record:
    id: str | int
    """As given; a hash of the content where the source has none."""
    name: str | None = None
    description: str | None = None
    address: str | None = None
    city: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    type: str | None = None
    stars: float | None = None
    rating: float | None = None
    price: float | None = None
    currency: str | None = None
    facility: tuple[str, ...] = ()
    nearby: tuple[str, ...] = ()
    review: tuple[str, ...] = ()
    title: str | None = None
    date: str | None = None
    url: str | None = None
    kind: str = DESCRIPTION

    def passages(self) -> list[Passage]:
        """The texts to extract from: the description, empty if there is none, then each review."""
        subject = None if self.kind == PLACE else self.name
        return [Passage(text, subject) for text in (self.description or "", *self.review)]

    def to_json(self) -> dict[str, Any]:
        return {field: value for field in self.__slots__ if (value := getattr(self, field)) not in (None, ())}

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
        return cls(**fields)


def digest(*parts: object, length: int = 16) -> str:
    """A hash that is the same on every machine and in every release."""
    return hashlib.blake2b(json.dumps(parts, sort_keys=True).encode(), digest_size=length // 2).hexdigest()
