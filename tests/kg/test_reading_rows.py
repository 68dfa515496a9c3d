from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.reading import InputError, Notes, distinct, read_mappings
from kg.reading.columns import SPELLINGS
from kg.records import Record


def read(cells, notes=None, columns=None):
    ((_, record),) = read_mappings([{"name": "Sol", **cells}], "rows", columns or {}, notes or Notes())
    return record


@pytest.mark.parametrize(
    ("cells", "field", "expected"),
    [
        ({"id": 0}, "id", 0),
        ({"Hotel ID": "007"}, "id", "007"),
        ({"id": 3.0}, "id", 3),
        ({"property_name": " Mar\0"}, "name", "Mar"),
        ({"location": {"name": "Old Town"}}, "name", "Sol"),
        ({"location": {"address": "1 Quay"}}, "address", "1 Quay"),
        ({"location": "Quay, Porto"}, "address", "Quay, Porto"),
        ({"location": "{'city': 'Porto'}"}, "city", "Porto"),
        ({"address": {"addressLocality": "Porto"}}, "city", "Porto"),
        ({"summary": "Short", "DESC": "Long"}, "description", "Long"),
        ({"text": "a\0b\ud83dc"}, "description", "a\ufffdb\ufffdc"),
        ({"text": float("nan")}, "description", None),
        ({"city": "N/A"}, "city", None),
        ({"city": "NA"}, "city", None),
        ({"city": "Nan"}, "city", "Nan"),
        ({"country": "NA"}, "country", "NA"),
        ({"location": "(1.5, -2.5)"}, "longitude", -2.5),
        ({"location": "('nil', 'nil')"}, "address", None),
        ({"geometry": {"type": "Point", "coordinates": [100.5, 13.7]}}, "latitude", 13.7),
        ({"lat": "33,9° S", "lon": "18,4° E"}, "latitude", -33.9),
        ({"lat": 48.6}, "latitude", None),
        ({"lat": 0, "lon": 0}, "latitude", None),
        ({"lat": 0, "lon": 32.5}, "latitude", 0),
        *[({"stars": cell}, "stars", 4) for cell in (4, "4 stars", "4-star", "★★★★☆", "Four", "4/5", "4*")],
        ({"starRating": "3,5"}, "stars", 3.5),
        ({"stars": 0}, "stars", None),
        ({"hotel_rating": 4}, "stars", None),
        ({"rating": "8,5/10"}, "rating", 8.5),
        *[({"price": cell}, "price", 1250.5) for cell in ("1250.5", "$1,250.50", "1.250,50 €", "1 250,5")],
        *[({"price": cell}, "price", 125000) for cell in ("125,000", "Rp 125.000", "1,25,000")],
        ({"price": "€99,50"}, "currency", "EUR"),
        ({"price": "$99"}, "currency", None),
        ({"price": "£99", "currency": "GIP"}, "currency", "GIP"),
        ({"kind": "Review"}, "kind", "review"),
        ({"reviews.text": " Clean, quiet; good | cheap"}, "review", (" Clean, quiet; good | cheap",)),
        ({"reviews": "['Good, clean', 'Loud']"}, "review", ("Good, clean", "Loud")),
        ({"reviews": [{"text": "Good", "author": "A"}]}, "review", ("Good",)),
        ({"reviews/0/text": "Good", "reviews/1/text": "Loud"}, "review", ("Good", "Loud")),
        ({"nearby": "Zoo 1,5 km,\n Dam and\n Lake,Park"}, "nearby", ("Zoo 1,5 km", "Dam and Lake", "Park")),
        ({"nearby": [{"name": "Zoo", "distance_km": 2}]}, "nearby", ("Zoo (2 km)",)),
        ({"nearby": {"Zoo": "500 m"}}, "nearby", ("Zoo (500 m)",)),
        ({"amenities": {"parking": "paid"}}, "facility", ("parking (paid)",)),
        ({"amenities": {"wifi": {"free": True}}}, "facility", ("wifi (free)",)),
        ({"amenities": '24" TV, 32" TV'}, "facility", ('24" TV', '32" TV')),
        ({"amenities": "Tea, coffee|Bar"}, "facility", ("Tea, coffee", "Bar")),
        ({"amenities.bar": "TRUE", "amenities.spa": "FALSE"}, "facility", ("bar",)),
        ({"amenities/0/name": "Bar", "amenities/0/code": "B1"}, "facility", ("Bar",)),
    ],
)
def test_cells(cells, field, expected):
    notes = Notes()
    assert getattr(read(cells, notes), field) == expected
    assert not notes.warnings


@pytest.mark.parametrize(
    "cell",
    [
        *(f"Spa (a, b){separator}Bar" for separator in (", ", "|", ";", "\r\n")),
        "- Spa (a, b)\n- Bar",
        '["Spa (a, b)", "Bar"]',
        "['Spa (a, b)', ' Bar', None]",
        '{"Spa (a, b)","Bar"}',
        '{"Spa (a, b)",Bar}',
        {"general": ["Spa (a, b)"], "room": {"more": "Bar"}},
        {"Spa (a, b)": True, "Pool": False, "Gym": "no", "Bar": 1},
        [{"name": "Spa (a, b)"}, {"name": "Pool", "available": False}, {"label": "Bar", "id": 4}],
        [{"title": "General", "items": ["Spa (a, b)", "Bar"]}],
    ],
)
def test_lists(cell):
    assert read({"Amenities": cell}).facility == ("Spa (a, b)", "Bar")


@pytest.mark.parametrize(
    "cells",
    [
        *({"stars": cell} for cell in ("unrated", "3-4", 8.5)),
        *({"price": cell} for cell in ("1.234", "80-120", "1.2k", -5)),
        {"lat": 100.5, "lon": 13.7},
        {"kind": "advert"},
        {"reviews": "1,204 reviews"},
        {"reviews": [{"mening": "Good"}]},
    ],
)
def test_doubtful_values_are_left_out_with_a_warning(cells):
    notes = Notes()
    assert read(cells, notes) == read({})
    (warning,) = notes.warnings
    assert warning.startswith(f"rows, row 1: {next(iter(cells))} left out")


def test_chosen_column_inside_a_list():
    assert read({"reviews": [{"mening": "Good"}]}, columns={"review": "reviews.mening"}).review == ("Good",)


def test_notes():
    notes = Notes()
    rows = [{}, {"city": "Porto"}, *[{"name": "Sol", "stars": "many", "owner": {"age": 3}}] * 50]
    assert len(distinct(read_mappings(rows, "rows", {}, notes), "rows", notes)) == 1
    assert (notes.blank, notes.repeated, notes.unused_columns) == (2, 49, {"rows": {"owner.age"}})
    assert (len(notes.warnings), notes.more_warnings) == (20, 30)


ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text('1,.[]{}"|é\0\ud800 a', max_size=8)
KEYS = st.sampled_from([*SPELLINGS, "available", "distance", "amenities.a", ".", "0", ""])
CELLS = st.recursive(ATOMS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(KEYS, CELLS, max_size=4))
def test_any_row_gives_text_that_can_be_stored(cells):
    record = read(cells | {"name": "Sol"})
    for value in record.to_json().values():
        for part in value if isinstance(value, tuple) else [value]:
            assert b"\0" not in str(part).encode()


def test_reviews_are_gathered_in_any_order():
    rows = [Record(1, "Sol", review=("b",), rating=2), Record("1", "Sol", review=("a",)), Record(1, "Sol")]
    for order in permutations(rows):
        assert distinct(enumerate(order), "rows", Notes()) == [Record(1, "Sol", review=("a", "b"))]


@pytest.mark.parametrize("other", [Record("1", "Mar"), Record(1, "Sol", rating=3)])
def test_clash_of_ids(other):
    with pytest.raises(InputError, match=r"2 and 7 have the id '1' .* --column id="):
        distinct([(2, Record(1, "Sol")), (7, other)], "rows", Notes())
