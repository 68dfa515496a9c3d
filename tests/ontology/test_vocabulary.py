import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.mentions import CONCEPTS, OTHER
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary
from ontology.words import key

SCHEMA = Schema.load()
VOCABULARY = Vocabulary(SCHEMA)
FACILITIES = sorted(SCHEMA.descendants(SG + "Facility") - {SG + "Facility"})


def short(iri):
    return iri and iri.removeprefix(SG)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Hair dryer", "hair-dryers", "HAIRDRYER", "HairDryer"],
        ["business centre", "BusinessCenter", "Business Centers"],
        ["Café", "cafes", "Cafe\u0301", "ＣＡＦＥ"],
        ["kids' club", "Kid’s Club", "kids clubs"],
        ["24-hour", "24hrs", "24 h"],
        ["TV", "TVs", "tv's"],
        ["balcony", "balconies"],
    ],
)
def test_spellings_fold_together(spellings):
    assert len({key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("heated outdoor swimming pool", "OutdoorPool"),
        ("outdoor rooftop pool", "RooftopPool"),
        ("pool (indoor)", "IndoorPool"),
        ("pool (not heated)", "SwimmingPool"),
        ("pool for kids", "ChildrensPool"),
        ("pool area", "SwimmingPool"),
        ("use of the pool", "SwimmingPool"),
        ("pool table", "Billiards"),
        ("pool towels", "PoolTowels"),
        ("towels for the pool", "Towels"),
        ("pool view", None),
        ("view of the pool", None),
        ("Whirlpool refrigerator", "Refrigerator"),
        ("dry cleaning services", "DryCleaning"),
        ("free breakfast in bed", "InRoomBreakfast"),
        ("large walk-in shower", "WalkInShower"),
        ("state-of-the-art gym", "FitnessCentre"),
        ("in-unit washer", "WashingMachine"),
        ("24/7 reception", "AllHoursFrontDesk"),
        ("baby bath", "BabyEquipment"),
        ("bath", "Bathtub"),
        ("foot bath", None),
        ("grab bar", "AccessibleBathroom"),
        ("Lotus Spa", "SpaCentre"),
        ("spa bath", "WhirlpoolBath"),
        ("Piscine", "SwimmingPool"),
        ("수영장", "SwimmingPool"),
        ("நீச்சல் குளம்", "SwimmingPool"),
        ("Thai cuisine", None),
        ("", None),
    ],
)
def test_facility_class_by_head(phrase, expected):
    assert short(VOCABULARY.facility_class(phrase)) == expected


@pytest.mark.parametrize(
    ("phrase", "concept", "expected"),
    [
        ("bar", "Minibar", "Minibar"),
        ("Regatta Bar & Grille", "Restaurant", "Restaurant"),
        ("continental", "Breakfast", "ContinentalBreakfast"),
        ("tennis coaching", "SportsFacility", "TennisCourt"),
        ("Spa du Lac", "Spa", "SpaCentre"),
        ("hair salon", "Spa", "HairSalon"),
    ],
)
def test_facility_class_within_a_concept(phrase, concept, expected):
    assert short(VOCABULARY.facility_class(phrase, SG + concept)) == expected


NAMES = [name for cls in FACILITIES for name in VOCABULARY.facility_names(cls)]
PHRASES = st.lists(st.sampled_from([*NAMES, "in", "of", "the", "(", "service"]) | st.text(max_size=5)).map(
    " ".join
)


@settings(derandomize=True, deadline=None)
@given(PHRASES, st.sampled_from([SG + name for name in CONCEPTS if name != OTHER]))
def test_any_phrase_stays_within_its_concept_and_its_branch(phrase, concept):
    assert concept in SCHEMA.ancestors(VOCABULARY.facility_class(phrase, concept))
    assert VOCABULARY.facility_class(phrase) in [None, *FACILITIES]
    assert VOCABULARY.place_kind(phrase) in {None, *SCHEMA.descendants(SG + "Place")}
    assert VOCABULARY.accommodation_type(phrase) in {None, *SCHEMA.descendants(SG + "Accommodation")}


def test_every_name_finds_its_class_or_a_finer_one():
    for cls in FACILITIES:
        for name in VOCABULARY.facility_names(cls):
            assert VOCABULARY.exact_facility_class(name) == cls, name
            assert cls in SCHEMA.ancestors(VOCABULARY.facility_class(name)), name


def test_exact_class_needs_the_whole_phrase_and_follows_no_cue():
    assert VOCABULARY.exact_facility_class("lovely sauna") is None
    assert VOCABULARY.exact_facility_class("spa") == SG + "Spa"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Don Mueang International Airport (DMK)", "Airport"),
        ("Aéroport de Paris-Orly", "Airport"),
        ("Heathrow Airport Terminal 5", "Airport"),
        ("Airport Road", "Street"),
        ("Sukhumvit Soi 11", "Street"),
        ("5th Avenue North", "Street"),
        ("Rue du Temple", "Street"),
        ("Rue de la Gare", "Street"),
        ("Gare du Nord", "Station"),
        ("Asok BTS Station", "MetroStation"),
        ("Wat Arun", "PlaceOfWorship"),
        ("Wat Arun Pier", "Port"),
        ("Plage des Catalans", "Beach"),
        ("Lake Union", "NaturalFeature"),
        ("The Museum of the Royal Palace", "Museum"),
        ("University of Washington", "University"),
        ("University of Chicago Hospital", "Hospital"),
        ("Lagos Island", None),
        ("Park Slope", None),
        ("Copley Place", None),
        ("Electronic City", None),
    ],
)
def test_place_kind(name, expected):
    assert short(VOCABULARY.place_kind(name)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lub d Hostel", "Hostel"),
        ("guest_house", "GuestHouse"),
        ("B&B", "BedAndBreakfast"),
        ("Chambres d’hôtes du Port", "BedAndBreakfast"),
        ("Hôtel Villa Sol", "Hotel"),
        ("Green Serviced Apartments", "ApartHotel"),
        ("Sunny loft near the Ritz Hotel", "Apartment"),
        ("Holiday Inn Leeds", "Hotel"),
        ("The Ship Inn", "Inn"),
        ("Beach accommodation", None),
        ("The Dorchester", None),
    ],
)
def test_accommodation_type(text, expected):
    assert short(VOCABULARY.accommodation_type(text)) == expected


def test_an_extension_adds_classes_and_takes_over_synonyms():
    extension = """
        <urn:x#Observatory> rdfs:subClassOf sg:Facility ; skos:altLabel "telescope" .
        <urn:x#SmokeSauna> rdfs:subClassOf sg:Sauna ; sg:cue "smoke" .
        <urn:x#Onsen> rdfs:subClassOf sg:ThermalBath .
        <urn:x#Yurt> rdfs:subClassOf sg:Accommodation ; rdfs:label "Yurt"@en-GB .
        <urn:x#Ghat> rdfs:subClassOf sg:Sight .
    """
    vocabulary = Vocabulary(Schema.load([extension]))
    assert vocabulary.facility_class("two large telescopes") == "urn:x#Observatory"
    assert vocabulary.facility_class("smoke-heated sauna", SG + "Sauna") == "urn:x#SmokeSauna"
    assert vocabulary.facility_class("onsen") == "urn:x#Onsen"
    assert vocabulary.accommodation_type("Steppe Yurts") == "urn:x#Yurt"
    assert vocabulary.place_kind("Assi Ghat") == "urn:x#Ghat"
