import json
from dataclasses import asdict

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from queries import ParameterError

MARLOWE = "Marlowe Garden Inn Promenade"


def labels(results):
    return [hit.label for hit in results.hits]


def roles(results):
    return {part.words: part.role for part in results.understood}


@pytest.mark.parametrize("case", [str, str.lower, str.upper, str.title])
def test_a_travellers_words_become_constraints_and_the_rest_ranks(town, case):
    results = town.search(case("quiet hotel near Wat Arun with a pool and free parking"))
    assert labels(results) == ["Sol", "Luna"]
    assert {words.lower(): role for words, role in roles(results).items()} == {
        "hotel": "type",
        "near wat arun": "near",
        "pool": "facility",
        "free parking": "facility",
        "quiet": "text",
    }
    first = results.hits[0]
    assert first.met == ("400 m from Wat Arun", "Infinity pool", "Parking, free")
    assert (first.kind, first.location, first.stars) == ("hotel", "Bangkok, Thailand", 4)
    assert first.snippet.startswith("The bedrooms are quiet")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("pool", {"Sol", "Luna", "Faraway"}),
        ("rooftop pool", {"Sol"}),
        ("rooftop infinity pool", {"Sol"}),
        ("pool table", {"Dry Dock"}),
        ("pool sauna bar", {"Luna"}),
        ("수영장", {"Sol", "Luna", "Faraway"}),
        ("paid parking", {"Faraway"}),
        ("parking included", {"Sol", "Luna"}),
        ("bar or pets allowed", {"Luna", "Faraway", "Tap House"}),
        ("pet friendly", {"Faraway"}),
        ("beach hotel", {MARLOWE}),
        ("hotel near the beach", {MARLOWE}),
        ("4 star", {"Sol", MARLOWE}),
        ("three-star hotel", {"Luna"}),
        ("at least 4 stars in thailand", {"Sol", "Faraway"}),
        ("3 or 4* in bangkok", {"Sol", "Luna"}),
        ("hotel near wat arun", {"Sol", "Luna", "Dry Dock"}),
        ("hotel within 1 km of Wat Arun", {"Sol", "Dry Dock"}),
        ("hotel near wat arun, within 100 m", {"Dry Dock"}),
        ("hotel within 20 miles of wat arun", {"Sol", "Luna", "Faraway", "Dry Dock"}),
        ("hotel a 10 minute walk from wat arun", {"Sol", "Dry Dock"}),
        ("hotel within walking distance of Castel Beach", {MARLOWE}),
        ("hotel not far from the matisse", {MARLOWE}),
        ("pool far from wat arun", {"Faraway"}),
        ("sauna in nice", {MARLOWE}),
        ("sauna in nice or bangkok", {"Sol", "Luna", MARLOWE}),
        ("sauna not in bangkok", {MARLOWE}),
        ("sauna in Bangkock", {"Sol", "Luna"}),
        ("sauna in central bangkok", {"Sol", "Luna"}),
        ("sauna without a bar in bangkok", {"Sol"}),
        ("no bar and free parking", {"Sol"}),
        ("wifi, no pool or sauna", {"Dry Dock", "Bunks"}),
        ("bar, not a hostel", {"Luna"}),
        ("hostel near bars", {"Dry Dock", "Bunks", "Tap House"}),
        ("hostel with a garden view", {"Dry Dock", "Bunks", "Tap House"}),
        ("hostel in a safe area", {"Dry Dock", "Bunks", "Tap House"}),
        ("hostel with 24 hour fun", {"Dry Dock", "Bunks", "Tap House"}),
        ("no frills hostel with a bar", {"Tap House"}),
        ("apartments", {"Kadal"}),
        ("quiet hotel", {"Sol", "Faraway"}),
        ("museums", {"Matisse Museum"}),
        ("porcelain", {"Wat Arun"}),
        ("noodle", {"Street food"}),
        ("king's", {"Sol"}),
        ("한옥", {"Hanok"}),
        ("கடற்கரை", {"Kadal"}),
        ("🏨", set()),
    ],
)
def test_words_find(town, words, expected):
    assert set(labels(town.search(words))) == expected


def test_a_stated_absence_comes_before_silence(town):
    hits = town.search("hostel in bangkok without a bar").hits
    assert [(hit.label, hit.met[-1]) for hit in hits] == [
        ("Dry Dock", "lacks Bar"),
        ("Bunks", "not known to have Bar"),
    ]


def test_a_common_word_is_not_taken_for_the_town_of_that_name(town):
    assert roles(town.search("nice hostel"))["nice"] == "text"
    assert roles(town.search("nice"))["nice"] == "in"


def test_an_unknown_place_is_reported_and_not_ignored(town):
    results = town.search("pool near Castle Nowhere")
    assert roles(results)["near Castle Nowhere"] == "unknown place"
    assert (results.total, [part.matches for part in results.understood]) == (0, [3, 0])


@pytest.mark.parametrize("words", [MARLOWE, "marlowe garden inn", "marlowe garden inn in nice", "marlowe"])
def test_a_hotel_is_found_by_a_name_that_reads_like_constraints(town, words):
    assert labels(town.search(words)) == [MARLOWE]


def test_a_place_comes_first_with_what_is_in_it_and_written_about_it(town):
    hits = town.search("Bangkok").hits
    assert (hits[0].label, hits[0].kind) == ("Bangkok", "place")
    assert {("Street food", "article"), ("Wat Arun", "place"), ("Sol", "hotel")} <= {
        (h.label, h.kind) for h in hits
    }


def test_filters_narrow_even_a_name(town):
    assert labels(town.search("", facilities=["pool"], place="Bangkok", min_stars=4, classes="hotel")) == [
        "Sol",
        "Faraway",
    ]
    assert labels(town.search("Sol", classes=["hostel"])) == []


@pytest.mark.parametrize(
    "options",
    [{"facilities": ["moat"]}, {"place": "Atlantis"}, {"classes": ["tent"]}, {"limit": -1}, {"offset": -1}],
)
def test_a_bad_filter_is_refused(town, options):
    with pytest.raises(ParameterError):
        town.search("hotel", **options)


def test_each_facet_counts_what_its_filter_finds(town):
    facets = town.search("wifi", limit=1).facets
    for counts, options in (
        (facets.facilities, lambda value: {"facilities": [value]}),
        (facets.cities, lambda value: {"place": value}),
        (facets.types, lambda value: {"classes": [value]}),
        (facets.stars, lambda value: {"min_stars": float(value)}),
    ):
        assert counts
        assert [town.search("wifi", **options(each.value)).total for each in counts] == [
            c.count for c in counts
        ]


def test_pages_join_up(town):
    pages = [hit for offset in range(0, 12, 2) for hit in town.search("", limit=2, offset=offset).hits]
    assert pages == list(town.search("", limit=10**30).hits)
    assert len(pages) == 9


def test_words_past_the_limit_are_reported(town):
    results = town.search("sauna " + "lorem " * 100_000)
    assert (results.total, results.understood[-1].role) == (3, "unused")


PIECES = """no not without near in the a an and or of free paid pool safe view bar hotel hostel beach airport
    museum wat arun Bangkok nice 4 star 1 0 km minutes walk within far from away , / " * ( : İ & 's n't ß ﬁ ½
    99999999999"""


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text() | st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join))
@example("\ud800 name:(a OR -b)^2 \x00 <script>")
@example("within " + "9" * 380 + " km of wat arun")
def test_any_words_are_just_text(town, words):
    results = town.search(words)
    assert len(results.hits) == min(results.total, 10)
    assert [hit.score for hit in results.hits] == sorted((hit.score for hit in results.hits), reverse=True)
    assert json.dumps(asdict(results), ensure_ascii=False, allow_nan=False).encode()


def test_the_command_prints_text_or_json(town, staygraph):
    text = staygraph("search", "--graph", town.path, "rooftop", "pool", "--min-stars", 4).stdout
    assert "rooftop pool -> has Rooftop pool" in text
    assert "1. Sol (Hotel; 4 stars; Bangkok, Thailand)" in text
    assert (
        json.loads(staygraph("search", "--graph", town.path, "pool", "--format", "json").stdout)["total"] == 3
    )
