"""Decide which listings are the same hotel."""

from kg.resolve.hotels.listing import Listing
from kg.resolve.hotels.matching import match_hotels

__all__ = ["Listing", "match_hotels"]
