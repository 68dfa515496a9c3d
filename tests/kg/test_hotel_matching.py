from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.resolve.hotels import Listing, match_hotels
from kg.resolve.hotels.blocking import nearby_pairs, same_door_pairs
from kg.resolve.hotels.profile import read_profiles
from ontology.errors import StaygraphError


def hotel(name, address=None, north=None, **fields):
    """`north` is metres north of a fixed point."""
    if north is not None:
        fields |= {"latitude": 37.4 + north / 111_195, "longitude": -6.0}
    return Listing(name, fields.pop("source", ""), address, **fields)


def review(name, address=None, **fields):
    return hotel(name, address, about_only=True, **{"source": "reviews", **fields})


def groups(*listings, **pins):
    """Keys are a, b, c...; a listing with no source gets one of its own."""
    keyed = {
        key: replace(one, source=one.source or key) for key, one in zip("abcdefgh", listings, strict=False)
    }
    return " ".join("".join(group) for group in match_hotels(keyed, **pins))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (hotel("Hotel Sol", "3 Calle Feria"), hotel("Sol Hotel", "Feria 3")),
        (hotel("Hotel Sol", "1 Main Street"), hotel("Sol Hotel", "1 Main St, Dover")),
        (
            hotel("Hotel Sol", "3 Calle Feria", 0, source="x"),
            hotel("Sol Hotel", "3 Calle Feria", 0, source="x"),
        ),
        (hotel("Hôtel Étoile", north=0), hotel("HOTEL ETOILE", north=90)),
        (hotel("Ganga Sagar Inn", north=0), hotel("Hotel Gangasagar", north=30)),
        (hotel("OYO 1234 Marisol", "8 Quay Rd", 0), hotel("Treebo Marisol Inn", "8 Quay Road", 20)),
        (hotel("The Bell", "48 Quay Rd", 0), hotel("Anchor Inn, formerly The Bell", "48 Quay Rd", 5)),
        (hotel("Hotel Sol", "31 Calle Feria", 0), hotel("Hotel Sol", "31 Calle Feria", 15_000)),
        (hotel("Hotel Sol", city="seville"), hotel("Sol", "3 Calle Feria", city="seville")),
        (hotel("Casa Marisol Triana"), hotel("Casa Triana Marisol", north=0)),
        (hotel("Westin", "4 Dock Rd"), hotel("The Westin Leith Harbour", "4 Dock Road", city="leith")),
        (hotel("Grand Hotel", "Quay Road", city="cork"), hotel("The Grand", "Quay Rd", city="cork")),
        (hotel("Ana's B&B", city="cork"), hotel("Anas Bed and Breakfast", city="cork")),
        (hotel("Marisol loft by the river", north=0), hotel("Marisol Loft by the River", north=10)),
    ],
)
def test_one_hotel(one, other):
    assert groups(one, other) == "ab"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (hotel("Hilton Tokyo", city="tokyo"), hotel("Hilton Tokyo Bay", city="tokyo")),
        (hotel("Hilton Tokyo", north=0), hotel("Hilton Tokyo Bay", north=0)),
        (hotel("Hilton Tokyo", "6 Nishi", 0), hotel("Hilton Tokyo Bay", "1 Maihama", 100)),
        (
            hotel("Hotel Sol", "3 Calle Feria", city="seville"),
            hotel("Hotel Sol", "3 Calle Feria", city="lima"),
        ),
        (hotel("Hotel Sol", "1 Calle Mayor, 28013"), hotel("Hotel Sol", "1 Calle Mayor, 41001")),
        (hotel("Hotel Sol", "3 Calle Feria", city="lima"), hotel("Hotel Sol", "9 Jiron Ica", city="lima")),
        (hotel("Premier Inn", "Quay Road", 0), hotel("Premier Inn", "Mill Lane", 500)),
        (
            hotel("ibis Lyon Gerland", "68 Rue Leclerc", 0),
            hotel("ibis budget Lyon Gerland", "68 Rue Leclerc", 0),
        ),
        (hotel("Novotel Gerland", "68 Rue Leclerc", 0), hotel("Mercure Gerland", "68 Rue Leclerc", 0)),
        (hotel("Hotel Sol", "3 Calle Feria", 0), hotel("Hotel Luna", "5 Calle Feria", 10)),
        (hotel("Hotel Sol", "3 Calle Feria", 0), hotel("Hotel Luna", "3 Calle Feria", 0)),
        (hotel("Casa Ana Dahlia", "16 Quay Rd", 0), hotel("Casa Ana Tulip", "16 Quay Rd", 0)),
        (hotel("Marisol 2", "16 Quay Rd", 0), hotel("Marisol 3", "16 Quay Rd", 0)),
        (hotel("Cosy studio", "16 Quay Rd", 0), hotel("Cosy studio", "16 Quay Rd", 0)),
        (hotel("Cosy studio", city="cork"), hotel("Cosy studio", city="cork")),
        (hotel("Fenway 1BR", north=0, source="x"), hotel("Fenway 1BR", north=0, source="x")),
        (
            hotel("Oban Hotel", "Main St", 0, source="x"),
            hotel("Oban Youth Hostel", "Main St", 40, source="x"),
        ),
        (hotel("Grand Hotel"), hotel("Grand Hotel")),
        (hotel("Baan Suan", places=frozenset({"krabi"})), hotel("Baan Suan", places=frozenset({"pai"}))),
        (hotel("Baan Suan", stars=2), hotel("Baan Suan", stars=5)),
        (hotel(None, "3 Calle Feria", 0), hotel(None, "3 Calle Feria", 0)),
        (hotel("Hotel Sol", latitude=0, longitude=0), hotel("Hotel Sol", latitude=0, longitude=0)),
    ],
)
def test_two_hotels(one, other):
    assert groups(one, other) == "a b"


def test_a_listing_that_fits_two_branches_joins_neither():
    branches = [
        hotel("Marisol Inn", address, city="cork") for address in ("3 Quay Road", "9 Mill Lane", None)
    ]
    assert groups(*branches) == "a b c"


def test_a_listing_without_a_city_does_not_bridge_two_cities():
    assert groups(*(hotel("Casa Marisol", city=city) for city in ("lima", None, "quito"))) == "a b c"


def test_merges_do_not_chain_across_a_city():
    row = {str(step): hotel("Marisol Inn", north=280 * step, source=str(step)) for step in range(40)}
    for group in match_hotels(row):
        steps = sorted(map(int, group))
        assert (steps[-1] - steps[0]) * 280 <= 2000


def test_every_name_in_a_source_of_adverts_is_an_advert():
    names = [f"Studio {number}" for number in range(10)] + ["Fenway getaway"] * 2
    assert len(match_hotels({str(n): hotel(name, north=n, source="x") for n, name in enumerate(names)})) == 12


def test_reviews_attach_to_the_one_hotel_that_fits():
    listed = hotel("Hard Rock Hotel Chicago", city="chicago"), hotel("Hard Rock Hotel", city="tampa")
    assert groups(*listed, review("hardrock", city="chicago"), review("Hard Rock", city="chicago")) == "acd b"
    assert groups(hotel("Hotel Sol", city="lima"), review("Sol")) == "ab"


def test_reviews_that_fit_several_hotels_stay_together_apart():
    listed = hotel("Hilton Chicago", city="chicago"), hotel("Palmer House Hilton", city="chicago")
    assert groups(*listed, review("hilton", city="chicago"), review("Hilton", city="chicago")) == "a b cd"


def test_a_review_prefers_the_exact_name_and_never_takes_a_sister_hotel():
    tokyo, bay = hotel("Hilton Tokyo", city="tokyo"), hotel("Hilton Tokyo Bay", city="tokyo")
    assert groups(tokyo, bay, review("Hilton Tokyo", city="tokyo")) == "ac b"
    assert groups(bay, review("Hilton Tokyo", city="tokyo")) == "a b"


def test_reviews_without_a_city_go_together_within_a_source():
    assert groups(review("Sol"), review("Hotel Sol"), review("Sol", source="other")) == "ab c"


def test_reviews_of_two_addresses_stay_apart():
    addresses = "3 Quay Road", "3 Quay Road", "9 Mill Lane"
    assert groups(*(review("Premier Inn", address, city="cork") for address in addresses)) == "ab c"


def test_reviews_pinned_together_do_not_bridge_two_hotels():
    listings = hotel("Hotel Sol"), hotel("Hotel Luna"), review("Sol"), review("Luna")
    assert groups(*listings, same=[("c", "d")]) in {"acd b", "a bcd"}


def test_pins_win_and_unknown_keys_are_ignored():
    sol = hotel("Hotel Sol", "3 Calle Feria")
    assert groups(sol, hotel(None), same=[("a", "b"), ("a", "gone")], different=[("gone", "b")]) == "ab"
    assert groups(sol, sol, sol, different=[("a", "c")]) == "ab c"


def test_contradictory_pins_are_named():
    with pytest.raises(StaygraphError, match=r"a and c are pinned as different.*a = b, b = c"):
        groups(*[hotel("Sol")] * 3, same=[("b", "c"), ("b", "a")], different=[("c", "a")])


@pytest.mark.parametrize("name", ["Marisol", "Marisol {}"])
def test_blocking_stays_linear_when_all_share_a_name_and_a_spot(name):
    crowd = {str(n): hotel(name.format(n), "3 Quay Road", n / 1000) for n in range(1000)}
    profiles = read_profiles(crowd)
    assert 0 < len(nearby_pairs(profiles)) + len(same_door_pairs(profiles)) < 100 * len(crowd)


KEYS = st.sampled_from("abcdefgh")
LISTINGS = st.builds(
    hotel,
    st.sampled_from([None, "", "★", "Hotel", "Sol", "Hotel Sol", "Sol Bay", "Casa Marisol", "Cosy studio"]),
    st.sampled_from([None, "", "3 Calle Feria", "9 Mill Lane"]),
    st.sampled_from([None, 0, 40, 5000, float("nan")]),
    source=st.sampled_from("xy"),
    city=st.sampled_from([None, "lima", "quito"]),
    about_only=st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.dictionaries(KEYS, LISTINGS),
    st.lists(st.lists(KEYS, min_size=2, max_size=2, unique=True)),
    st.randoms(),
)
def test_any_order_gives_one_partition_that_keeps_the_pins(listings, different, rng):
    found = match_hotels(listings, different=different)
    assert sorted(key for group in found for key in group) == sorted(listings)
    assert not any(set(pin) <= set(group) for pin in different for group in found)
    shuffled = dict(rng.sample(list(listings.items()), len(listings)))
    assert match_hotels(shuffled, different=[pin[::-1] for pin in reversed(different)]) == found
