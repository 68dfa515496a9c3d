import os
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.resolve.places import Containment, FieldPlace, Whereabouts, resolve_places
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary

VOCABULARY = Vocabulary(Schema.load())


def resolve(*records):
    return resolve_places({str(at): record for at, record in enumerate(records)}, VOCABULARY)


def inside(*names, **fields):
    return Whereabouts(located=names, **fields)


def near(*names, **fields):
    return Whereabouts(near=names, **fields)


def place(geography, at, name):
    return geography.places[geography.links[str(at)].named[name]]


def around(geography, place):
    """The labels of all that a place lies in."""
    parents = [geography.places[each.parent] for each in place.parents]
    return {label for parent in parents for label in (parent.label, *around(geography, parent))}


def located(record, *others):
    """The labels of all that the first record's accommodation lies in."""
    geography = resolve(record, *others)
    links = geography.links["0"]
    ids = [field.place for field in links.fields] + [links.named.get(name) for name in record.located]
    places = [geography.places[each] for each in ids if each]
    return {label for each in places for label in (each.label, *around(geography, each))}


@pytest.mark.parametrize(
    ("city", "first", "second"),
    [
        (None, "Don Mueang International Airport (DMK)", "Don Muang Airport"),
        ("Boston", "Logan Airport", "Boston Logan International Airport"),
        ("Boston", "Newbury St.", "newbury street"),
        ("Boston", "Downtown", "Downtown Boston"),
        ("Boston", "Boylston Street", "Boyleston Street"),
        ("Seattle", "the Space Needle", "Space\n    Needle"),
        ("Seattle", "Fifth Ave", "5th Avenue"),
        ("London", "St Paul&#39;s Cathedral", "Saint Paul’s Cathedral"),
        ("Nantes", "Château des Ducs", "Chateau des Ducs"),
        ("Bangkok", "Khao San Road", "Khaosan Rd"),
        ("Bangkok", "Thong Lor", "Thonglo"),
        ("Bangkok", "Nana BTS Station", "BTS Nana"),
        ("Mumbai", "Bombay", "Mumbai"),
    ],
)
def test_spellings_of_one_place(city, first, second):
    geography = resolve(near(first, city=city), near(second, city=city))
    assert place(geography, 0, first) == place(geography, 1, second)


@pytest.mark.parametrize(
    ("city", "first", "second"),
    [
        ("London", "Terminal 1", "Terminal 2"),
        ("London", "Heathrow Airport Terminal 4", "Heathrow Airport Terminal 5"),
        ("London", "Kensington Road", "Kennington Road"),
        ("London", "Gatwick Station", "Gatwick Airport"),
        ("London", "Victoria Station", "Victoria Bus Station"),
        ("Pattaya", "North Pattaya", "South Pattaya"),
        ("Pattaya", "Pattaya Beach", "Pattaya"),
        ("Bangkok", "Sukhumvit Soi 11", "Sukhumvit Soi 1"),
        ("Seattle", "University of Washington", "Washington University"),
        (None, "Downtown Cambridge", "Downtown Springfield"),
    ],
)
def test_similar_names_of_two_places(city, first, second):
    geography = resolve(near(first, city=city), near(second, city=city))
    assert place(geography, 0, first) != place(geography, 1, second)


@pytest.mark.parametrize("name", ["Downtown", "Old Town", "Main Street", "Central Station", "Chinatown"])
def test_common_names_belong_to_their_city(name):
    geography = resolve(
        inside(name, "Tallinn"),
        inside(name, city="Tallinn"),
        inside(name, "Chicago"),
        inside(name),
        inside(name),
    )
    places = [place(geography, at, name) for at in range(5)]
    assert places[0] == places[1]
    assert len({each.id for each in places}) == 4
    assert places[0].id == name.lower().replace(" ", "-") + "-tallinn-588409"
    assert "Chicago" in around(geography, places[2])
    assert places[3].parents == ()


@pytest.mark.parametrize(
    ("record", "within", "outside"),
    [
        (inside("Paris"), "France", "Texas"),
        (inside("Paris", "Texas"), "United States", "France"),
        (inside("Paris, Texas"), "Texas", "France"),
        (inside("Paris", "Arkansas"), "Arkansas", "Texas"),
        (inside("Paris", "Ontario"), "Canada", "France"),
        (Whereabouts(city="paris, TX"), "Texas", "France"),
        (Whereabouts(city="Paris", latitude=33.66, longitude=-95.55), "Texas", "France"),
        (Whereabouts(city="LONDON", country="ca"), "Ontario", "England"),
        (Whereabouts(city="Edinburgh", country="Scotland"), "United Kingdom", "England"),
        (Whereabouts(city="Lisbon", country="N/A"), "Portugal", "Namibia"),
        (Whereabouts(city="Springfield", country="USA"), "United States", "Missouri"),
        (Whereabouts(city="Vienna", country="AT"), "Austria", "Lower Austria"),
        (Whereabouts(city="Madrid", country="ES", latitude=-3.7, longitude=40.4), "Spain", "Kenya"),
        (inside("Atlanta", "Georgia"), "United States", "Tbilisi"),
        (inside("Tbilisi", "Georgia"), "Georgia", "United States"),
        (inside("Buffalo", "New York"), "New York", "New York City"),
        (inside("Ubud", "Bali"), "Indonesia", "India"),
        (inside("Chatuchak"), "Bangkok", "Pattaya"),
        (inside("France", "Seattle", city="Chicago", country="US"), "Illinois", "France"),
    ],
)
def test_context_chooses_between_namesakes(record, within, outside):
    labels = located(record)
    assert within in labels
    assert outside not in labels


def test_a_gazetteer_town_has_its_link_position_and_parent():
    bangkok = place(resolve(inside("Krung Thep", country="TH")), 0, "Krung Thep")
    assert (bangkok.id, bangkok.label, bangkok.kind) == ("bangkok-1609350", "Bangkok", SG + "City")
    assert (bangkok.geonames_id, round(bangkok.latitude), bangkok.other_names) == (
        1609350,
        14,
        ("Krung Thep",),
    )
    assert bangkok.parents == (Containment("thailand-1605651", None),)


def test_other_records_place_a_district():
    geography = resolve(inside("Silom"), inside("Bangkok", "Silom"), inside("Silom", city="Bangkok"))
    silom = place(geography, 0, "Silom")
    assert (silom.kind, silom.parents) == (SG + "District", (Containment("bangkok-1609350", "1"),))
    assert around(geography, silom) == {"Bangkok", "Thailand"}


def test_a_distinctive_name_is_shared_and_keeps_its_id():
    geography = resolve(near("Wat Arun"), near("Wat Arun", city="Bangkok"))
    assert place(geography, 0, "Wat Arun").id == place(geography, 1, "Wat Arun").id == "wat-arun"
    assert place(resolve(near("Wat Arun")), 0, "Wat Arun").id == "wat-arun"


def test_namesakes_far_apart_are_two_and_claim_no_record_without_context():
    geography = resolve(inside("Belltown", "Seattle"), inside("Belltown", "Sydney"), inside("Belltown"))
    assert len({place(geography, at, "Belltown").id for at in range(3)}) == 3
    assert place(geography, 2, "Belltown").parents == ()


def test_nearness_puts_nothing_inside_anything():
    record = Whereabouts(located=("Old Town", "Nakpho"), near=("Bangkok", "Wat Arun"))
    others = inside("Old Town", "Bangkok"), near("Wat Arun", city="Bangkok")
    assert located(record, *others) == {"Old Town", "Nakpho"}
    assert place(resolve(*others), 1, "Wat Arun").parents == ()


def test_one_record_does_not_outvote_the_rest():
    records = [inside("Eastlake", city="Seattle")] * 3 + [inside("Eastlake", city="Tacoma")]
    assert {"Seattle", "Tacoma"} & located(inside("Eastlake"), *records) == {"Seattle"}


def test_a_split_vote_gives_only_the_country():
    records = inside("Eastlake", city="Seattle"), inside("Eastlake", city="Tacoma")
    assert located(inside("Eastlake"), *records) == {"Eastlake", "United States"}


def test_a_street_is_in_its_city_and_in_no_district():
    geography = resolve(*(inside("Tremont Street", name, "Boston") for name in ("Back Bay", "South End")))
    assert [each.parent for each in place(geography, 0, "Tremont Street").parents] == ["boston-4930956"]
    assert "Boston" in around(geography, place(geography, 0, "Back Bay"))


def test_a_village_street_is_not_the_towns():
    village = Whereabouts(address="2 Orchid Lane", latitude=52.80, longitude=-1.62)
    assert "Derby" not in located(village, Whereabouts("9 Orchid Lane", "Derby", "UK"))


@pytest.mark.parametrize(
    ("town", "area"),
    [
        ("Honolulu", "Oahu"),
        ("Marseille", "Provence"),
        ("Biarritz", "Labourd"),
        ("Naples", "Sorrentine Coast"),
    ],
)
def test_an_island_or_region_is_not_inside_its_town(town, area):
    geography = resolve(inside(town, area))
    assert place(geography, 0, town).label not in around(geography, place(geography, 0, area))


def test_an_unlisted_state_is_a_region_with_or_without_the_word():
    geography = resolve(inside("Abeokuta", "Ogun"), inside("Abeokuta", "Ogun State"))
    ogun = place(geography, 0, "Ogun")
    assert ogun == place(geography, 1, "Ogun State")
    assert (ogun.kind, around(geography, ogun)) == (SG + "Region", {"Nigeria"})


def test_a_postal_town_is_not_part_of_the_city_it_is_filed_under():
    record = Whereabouts("4 Elm St, Somerville, MA 02143", "Boston", "US")
    geography = resolve(record, record)
    assert "Boston" not in around(geography, geography.places[geography.links["0"].fields[0].place])


def test_records_add_a_region_that_the_gazetteer_lacks():
    others = [inside("Ilorin", "Kwara State")] * 2
    assert "Kwara" in located(inside("Ilorin"), *others)


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("77 Dexter Ave NE, Seattle, WA 98109", ["Dexter Ave NE", "Seattle", "WA"]),
        ("10 St James St, London SW1A 1EF", ["St James St", "London"]),
        ("12 rue de Lyon 75012 Paris", ["rue de Lyon", "Paris"]),
        ("Via Roma 12, 50123 Firenze, Italia", ["Via Roma", "Firenze", "Italia"]),
        ("Friedrichstraße 43, 10117 Berlin", ["Friedrichstraße", "Berlin"]),
        ("8 Sukhumvit Soi 11, Watthana, Bangkok 10110", ["Sukhumvit Soi 11", "Watthana", "Bangkok"]),
        ("plot 4 okoro street off ring road ikeja lagos", ["okoro street", "ikeja", "lagos"]),
        (
            "Lotus Residency, No. 5, Tank Road, Near City Mall, Gandhi Nagar, Mysuru, Karnataka570001",
            ["Tank Road", "Gandhi Nagar", "Mysuru", "Karnataka"],
        ),
        ("Rose Cottage, 3 King&#39;s Road, opposite Leeds", ["King&#39;s Road"]),
        ("12345, , #4", []),
    ],
)
def test_address_parts_and_their_offsets(address, parts):
    fields = resolve(Whereabouts(address)).links["0"].fields
    assert [address[field.start : field.end] for field in fields] == parts


def test_a_country_code_is_a_field_place():
    fields = resolve(Whereabouts(country=" SG")).links["0"].fields
    assert fields == (FieldPlace("country", 1, 3, "singapore-1880251"),)


def test_coordinates_give_the_country_except_at_a_border():
    assert located(Whereabouts(latitude=13.75, longitude=100.5)) == {"Thailand"}
    assert located(Whereabouts(latitude=47.58, longitude=7.59)) == set()


def test_what_is_no_name_is_left_out():
    assert list(resolve(near("93", "", "…", "the hotel", "I-5")).links["0"].named) == ["I-5"]


KNOWN = (
    "Paris|Texas|France|Boston|Back Bay|Downtown|Downtown Boston|Old Town|Silom|Bangkok|Chatuchak|Bali|"
    "Main St|Nakpho|Nakpho Road|Singapore|Logan Airport|Lagos|Lagos State|Ikeja|Paris, TX|Georgia|5"
)
NAMES = st.sampled_from(KNOWN.split("|")) | st.text(max_size=12)
FIELDS = st.none() | NAMES
RECORDS = st.builds(
    Whereabouts,
    address=st.none()
    | st.lists(NAMES, max_size=4).map(", ".join)
    | st.lists(NAMES, max_size=4).map(" ".join),
    city=FIELDS,
    country=FIELDS,
    latitude=st.none() | st.just(42.35) | st.floats(),
    longitude=st.none() | st.just(-71.06) | st.floats(),
    located=st.lists(NAMES, max_size=4).map(tuple),
    near=st.lists(NAMES, max_size=3).map(tuple),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(st.text(max_size=3), RECORDS, max_size=6))
def test_any_records_give_a_sound_geography_in_any_order(records):
    geography = resolve_places(records, VOCABULARY)
    assert geography == resolve_places(dict(reversed(records.items())), VOCABULARY)
    for each in geography.places.values():
        assert re.fullmatch(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?", each.id)
        assert all(parent.witness in (None, *records) for parent in each.parents)
        assert len(around(geography, each)) < len(geography.places)  # A cycle would not return.
    for links in geography.links.values():
        assert {*links.named.values(), *(field.place for field in links.fields)} <= geography.places.keys()


def test_the_hash_seed_changes_nothing():
    script = """
from kg.resolve.places import Whereabouts, resolve_places
from ontology.schema import Schema
from ontology.vocabulary import Vocabulary
names = "Boston|Back Bay|Old Town|Silom|Bangkok|Elm St|Paris|Texas|Logan Airport|Victoria|Nakpho".split("|")
records = {
    str(n): Whereabouts(located=tuple(names[n % 11 :: n % 4 + 3]), near=(names[n % 7],)) for n in range(60)
}
print(resolve_places(records, Vocabulary(Schema.load())))
"""
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_a_contested_town_name_takes_no_country_from_other_records():
    geography = resolve(Whereabouts(city="Cambridge"), *[near("Cambridge", city="Boston", country="US")] * 3)
    town = geography.places[geography.links["0"].fields[0].place]
    assert (town.kind, town.geonames_id, town.parents) == (SG + "City", None, ())
    assert "Massachusetts" in around(geography, place(geography, 1, "Cambridge"))


def test_a_neighbouring_town_and_a_landmark_survive_stray_votes():
    strays = [inside("Cambridge", "MIT", city="Boston", country="US")] * 2
    others = [near("Cambridge", "MIT", city="Boston", country="US")] * 60
    geography = resolve(*strays, *others)
    for name in ("Cambridge", "MIT"):
        assert "Boston" not in around(geography, place(geography, 0, name))


def test_agreeing_vicinities_give_a_country_except_at_a_border():
    inland = Whereabouts(located=("Nakpho",), near=("Don Mueang Airport (DMK)",))
    assert located(inland) == {"Nakpho"}
    assert located(inland, inland) == {"Nakpho", "Thailand"}
    border = Whereabouts(located=("Ornex",), near=("Geneva Airport (GVA)",))
    assert located(border, border) == {"Ornex"}


@pytest.mark.parametrize(
    ("suffix", "count", "is_inside"),
    [("Bangkok", 3, True), ("Bangkok", 2, False), ("Bangkok Airport", 3, False), ("Chiang Mai", 3, False)],
)
def test_the_names_of_its_hotels_put_a_district_in_a_town_nearby(suffix, count, is_inside):
    records = [inside("Nakpho", near=("Don Mueang Airport (DMK)",), name=f"Lotus {suffix}")] * count
    assert located(*records) == {"Nakpho", "Thailand", *["Bangkok"] * is_inside}


def test_one_doubtful_record_leads_no_others_abroad():
    others = [inside("Nakpho", near=("Tweechol Garden",))] * 2
    assert located(*others, inside("Klang", near=("Tweechol Garden",))) == {"Nakpho"}


def test_an_obscure_other_name_alone_is_not_the_city():
    assert located(inside("Caesarea")) == {"Caesarea"}
    assert "Italy" in located(inside("Milano"))


def test_a_world_city_is_no_district_abroad():
    assert "Bangkok" not in located(inside("Bangkok", city="Chicago", country="US"))


def test_the_word_city_may_follow_a_large_town():
    assert place(resolve(inside("Lille City", country="FR")), 0, "Lille City").label == "Lille"


def test_a_district_is_apart_from_its_namesake_in_another_city():
    geography = resolve(*(inside("Beacon Hill", city=city, country="US") for city in ("Boston", "Seattle")))
    assert "Boston" in around(geography, place(geography, 0, "Beacon Hill"))
    assert "Seattle" in around(geography, place(geography, 1, "Beacon Hill"))


def test_labels_are_what_records_mostly_write():
    usual = near("MIT", "Logan Airport", "Park Station Station", city="Boston")
    geography = resolve(usual, usual, near("Mit", city="Boston"))
    assert [place(geography, 0, name).label for name in usual.near] == [
        "MIT",
        "Logan Airport",
        "Park Station",
    ]
    assert (
        "General Edward Lawrence Logan International Airport"
        in place(geography, 0, "Logan Airport").other_names
    )


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Harbour Mall Bondi Beach", "Place"),
        ("Grand Hotel Orly Airport", "Place"),
        ("Festival Beach", "Beach"),
        ("Eiffel Tower", "Tower"),
    ],
)
def test_kinds(name, kind):
    assert place(resolve(near(name)), 0, name).kind == SG + kind
