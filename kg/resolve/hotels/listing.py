"""What matching needs to know about one record's hotel."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Listing:
    """One source's account of a hotel.

    `city`, `country` and `places` (street, district, region) are resolved ids, compared by equality.
    `about_only` marks a review or a mention in an article: it attaches to a hotel rather than lists one.
    """

    name: str | None
    source: str
    address: str | None = None
    city: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    stars: float | None = None
    places: frozenset[str] = frozenset()
    about_only: bool = False
