import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.fields.facility_list import ListedFacility, read_facility_entry
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary

VOCABULARY = Vocabulary(Schema.load())
FACILITIES = VOCABULARY.schema.descendants(SG + "Facility") - {SG + "Facility"}


def read(entry):
    """For example "no Elevator, Parking paid"."""
    return ", ".join(
        " ".join(filter(None, ["" if f.present else "no", (f.facility_class or "?").removeprefix(SG), f.fee]))
        for f in read_facility_entry(entry, VOCABULARY)
    )


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Pool table", "Billiards"),
        ("  swimming_pool ", "SwimmingPool"),
        ("Kids&#39; pool", "ChildrensPool"),
        ("Off-street parking", "PrivateParking"),
        ("Sea view balcony", "Balcony"),
        ("Terrace with sea view", "Terrace"),
        ("Shuttle to nearby beaches", "LocalShuttle"),
        ("Game console: Dreamcast", "GameConsole"),
        ("Climate control (heating)", "Heating"),
        ("Number of bars - 4", "Bar"),
        ("Shuttle (booking required)", "Shuttle"),
        ("Sauna: yes", "Sauna"),
        ("Smoking area", "SmokingArea"),
        ("Wheelchair-accessible route to the lift", "WheelchairAccess"),
        ("Assistance dogs welcome", "AssistanceAnimals"),
    ],
)
def test_class(entry, expected):
    assert read(entry) == expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Breakfast (surcharge)", "Breakfast paid"),
        ("Breakfast included", "Breakfast free"),
        ("Breakfast not included", "Breakfast paid"),
        ("No free parking", "Parking paid"),
        ("Parking (€15 per day)", "Parking paid"),
        ("Sauna at no extra charge", "Sauna free"),
        ("Wi-Fi - free", "WiFi free"),
        ("Pets allowed (charges may apply)", "PetsAllowed"),
        ("Free weights", "ExerciseEquipment"),
        ("Free-standing bathtub", "Bathtub"),
        ("Gluten-free breakfast", "Breakfast"),
        ("EV charging station", "ElectricVehicleCharging"),
    ],
)
def test_fee(entry, expected):
    assert read(entry) == expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("No pets", "no PetsAllowed"),
        ("No pets allowed", "no PetsAllowed"),
        ("Pets are not allowed", "no PetsAllowed"),
        ("No parking available", "no Parking"),
        ("Lift: no", "no Elevator"),
        ("Unavailable: Dryer", "no ClothesDryer"),
        ("Number of restaurants - 0", "no Restaurant"),
        ("No TV or Wi-Fi", "no Television, no WiFi"),
        ("No spa", "no Spa"),
        ("No accessible shuttle", ""),
        ("No large pets", ""),
        ("No pool table", "no Billiards"),
        ("No smoking", ""),
        ("Non-slip shower", "Shower"),
        ("Kitchen (no oven)", "Kitchen"),
    ],
)
def test_absence(entry, expected):
    assert read(entry) == expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Bar/Lounge", "Bar, Lounge"),
        ("Restaurant & bar", "Restaurant, Bar"),
        ("Lift/elevator", "Elevator"),
        ("Car/bike rental", "CarRental, BicycleRental"),
        ("Indoor and outdoor pools", "IndoorPool, OutdoorPool"),
        ("Tour/trip desk", "TourDesk"),
        ("Sauna [free] & massage", "Sauna free, Massage"),
        ("Kitchen/kitchenette", "Kitchen"),
        ("Balcony or terrace", "OutdoorSpace"),
        ("Tea and coffee making facilities", "CoffeeMaker"),
        ("24/7 reception", "AllHoursFrontDesk"),
        ("TV with Netflix, cable", "Television, StreamingService, CableTelevision"),
        ("Free Wi-Fi, gym, parking (paid)", "WiFi free, FitnessCentre, Parking paid"),
        (
            "<p><b>Transport</b> Taxi, Car park [nearby], Bike hire [free]</p>",
            "TaxiService, BicycleRental free",
        ),
    ],
)
def test_several_in_one_entry(entry, expected):
    assert read(entry) == expected


@pytest.mark.parametrize(
    "entry",
    [
        *("Laundromat nearby", "Free street parking", "Off-site parking", "Golf course (within 3 km)"),
        *("Nearby: Restaurant, Bar", "Bar 200 m away", "Pool (temporarily closed)", "Museum"),
        *("Non-smoking rooms", "Adults only", "Late check-out", "Accessible by stairs only"),
        *("Visa", "Credit cards accepted", "Languages: English, Thai", "French", "Garden view", "Pool views"),
        *(
            "Family rooms",
            "Sofa bed",
            "Dining table",
            "Dining area",
            "Bath room",
            "Apartment",
            "Rooms are cleaned carefully",
        ),
        *("", " - ", "N/A", "nan", "Facilities", "42", "and " * 5000),
    ],
    ids=lambda entry: entry[:30],
)
def test_what_is_no_facility_of_the_accommodation_gives_nothing(entry):
    assert read(entry) == ""


def test_a_facility_that_fits_no_class_keeps_its_label():
    assert read_facility_entry("Llama feeding (surcharge)", VOCABULARY) == (
        ListedFacility("Llama feeding", None, True, "paid"),
    )


PIECES = ["no", "free", "pool", "bar", "with", "or", "/", ",", ":", "(", ")", "<b>", "</b>", "-", "&", "0"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map(" ".join))
def test_any_entry_gives_labelled_facilities(entry):
    for facility in read_facility_entry(entry, VOCABULARY):
        assert facility.label == facility.label.strip() != ""
        assert facility.facility_class is None or facility.facility_class in FACILITIES
        assert facility.present or (facility.facility_class and not facility.fee)
