"""What the extractor finds in a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

HOTEL, LOCATION, FACILITY = LABELS = ("HOTEL", "LOCATION", "FACILITY")
IS_LOCATED, IS_NEAR, HAS_FACILITY, LACKS_FACILITY = "isLocated", "isNear", "hasFacility", "lacksFacility"
FREE, PAID = "free", "paid"
OTHER = "Other"
CONCEPTS = (
    OTHER, "InternetAccess", "Parking", "SwimmingPool", "FitnessCentre", "Spa", "Sauna", "HotTub",
    "Restaurant", "Bar", "Cafe", "Breakfast", "RoomService", "FrontDesk", "Concierge", "LuggageStorage",
    "Laundry", "Housekeeping", "Shuttle", "VehicleRental", "BusinessCentre", "MeetingRoom",
    "AirConditioning", "Heating", "Television", "Kitchen", "Refrigerator", "Microwave", "Minibar",
    "CoffeeMaker", "Safe", "Desk", "Hairdryer", "Iron", "Toiletries", "PrivateBathroom", "Shower",
    "Bathtub", "Balcony", "Terrace", "Garden", "Elevator", "Accessibility", "PetsAllowed",
    "ChildFacility", "SportsFacility", "Security",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Mention:
    """A span of a text, in code points, and what the text says of it."""

    start: int
    end: int
    label: str
    relation: str | None = None
    of: int | None = None
    """The start of the HOTEL mention that the relation belongs to; None for the record's own."""
    concept: str | None = None
    finest_class: str | None = None
    fee: str | None = None
    metres: int | None = None
    minutes: int | None = None
    mode: str | None = None
    confidence: float | None = None

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, field in _FIELDS.items() if (value := getattr(self, field)) is not None}

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        fields: Iterable[Any] = map(values.get, _FIELDS)
        return cls(*fields)


_FIELDS = {"class" if field == "finest_class" else field: field for field in Mention.__slots__}


@dataclass(frozen=True, slots=True)
class Passage:
    """A text, the name of the accommodation it is about (None: several, or unknown), and its mentions."""

    text: str
    name: str | None = None
    mentions: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class Extraction:
    mentions: tuple[Mention, ...] = ()
    foreign: bool = False
    """Whether most of the text was passed over because it is not English."""
