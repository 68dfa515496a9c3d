"""The shipped model on sentences that it was not trained on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.extractor import MAX_TEXT_LENGTH, Extractor, TextTooLongError
from extraction.model_files import SHIPPED_MODEL


@pytest.fixture(scope="module")
def extractor():
    return Extractor()


def facts(extractor, text, name="Sol"):
    """Each fact as "owner relation thing"; the record's own has no owner."""
    mentions = extractor.extract(text, name).mentions
    words = {m.start: text[m.start : m.end] for m in mentions}
    return {
        f"{words.get(m.of, '')} {m.relation} {m.concept or words[m.start]}".strip()
        for m in mentions
        if m.relation and m.confidence >= 0.5
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sol is opposite Luna, which has a pool.", {"Luna hasFacility SwimmingPool"}),
        ("Our last hotel had a gym, this one doesn't.", {"lacksFacility FitnessCentre"}),
        (
            "There is no pool or gym, but a spa.",
            {"lacksFacility SwimmingPool", "lacksFacility FitnessCentre", "hasFacility Spa"},
        ),
        ("There are plenty of restaurants nearby.", set()),
        ("I hope they add a sauna.", {"lacksFacility Sauna"}),
        ("We flew in from Denver for our stay in Chicago.", {"isLocated Chicago"}),
        ("They do not offer breakfast for free.", {"hasFacility Breakfast"}),
        ("The pool was dirty.", {"hasFacility SwimmingPool"}),
        ("Pets are not allowed.", {"lacksFacility PetsAllowed"}),
    ],
)
def test_whose_fact_it_is_and_whether_it_holds(extractor, text, expected):
    assert facts(extractor, text) == expected


def test_whose_fact_it_is_within_a_longer_text(extractor):
    text = "We arrived late and slept well that night. " * 8 + "Sol is opposite Luna, which has a pool."
    assert facts(extractor, text) == {"Luna hasFacility SwimmingPool"}


def test_a_guide_page_with_ten_hotels(extractor):
    names = ["Alba", "Bruma", "Corvo", "Duna", "Estrela", "Faro", "Gaivota", "Horta", "Ilha", "Jasmim"]
    facilities = {
        "a sauna": "Sauna", "a garden": "Garden", "a gym": "FitnessCentre", "a lift": "Elevator",
        "a bar": "Bar", "a spa": "Spa", "a terrace": "Terrace", "a hot tub": "HotTub",
        "a restaurant": "Restaurant", "an indoor pool": "SwimmingPool",
    }  # fmt: skip
    entries = list(zip(names, facilities, strict=True))
    page = "\n".join(
        f"Hotel {name} $$ Tel. 555 0101. A calm old house with {has}. 20 rooms." for name, has in entries
    )
    assert facts(extractor, page, None) == {
        f"Hotel {name} hasFacility {facilities[has]}" for name, has in entries
    }


def test_each_place_gets_its_own_figure(extractor):
    text = "Kata Beach is a 10-minute walk away, while Phuket Airport is 25 miles from the hotel."
    amounts = [(m.metres, m.minutes, m.mode) for m in extractor.extract(text, "Sol").mentions]
    assert amounts == [(None, 10, "walking"), (40234, None, None)]


def test_offsets_slice_the_original_text(extractor):
    text = (
        "🏨👨‍👩‍👧 酒店 İİ İstanbul!\r\n\r\n<p class='x'>The hotel has a <b>sauna</b> &amp; a caf&eacute;.</p>"
    )
    mentions = extractor.extract(text, "Sol").mentions
    assert [text[m.start : m.end] for m in mentions if m.label == "FACILITY"] == ["sauna", "caf&eacute;"]


@pytest.mark.parametrize(
    "filler", ["We arrived late and slept well that night. ", "and so we went on and on again "]
)
def test_a_sauna_in_the_last_sentence_of_5000_words(extractor, filler):
    assert facts(extractor, filler * 640 + ". The hotel also has a sauna.") == {"hasFacility Sauna"}


@pytest.mark.parametrize(
    "text",
    [
        "Das Hotel hat keinen Pool, aber eine Sauna.",
        "No hay piscina ni wifi",
        "L'hôtel n'a pas de spa. Bar et restaurant à 200 m.",
        "호텔에 수영장과 Wi-Fi 없음",
        "ஹோட்டலில் spa இல்லை",
        "Hotel ini tidak punya spa dan gym",
    ],
)
def test_other_languages_yield_nothing(extractor, text):
    found = extractor.extract(text, "Sol")
    assert (found.mentions, found.foreign) == ((), True)


def test_only_the_english_of_a_mixed_text_is_read(extractor):
    text = "The hotel has a garden and the staff are kind. El hotel no tiene gimnasio ni spa para clientes."
    assert facts(extractor, text) == {"hasFacility Garden"}


@pytest.mark.parametrize(
    "text",
    [
        "Sauna",
        "Great sauna.",
        "Good bar.",
        "Decent gym.",
        "Pool, spa, sauna.",
        "À la carte restaurant near Gare du Nord",
    ],
)
def test_terse_english_is_english(extractor, text):
    assert extractor.extract(text, "Sol").mentions


def test_too_long_a_text_is_refused_not_cut(extractor):
    with pytest.raises(TextTooLongError, match="1,000,000"):
        extractor.extract("a" * (MAX_TEXT_LENGTH + 1))


FRAGMENTS = [
    "The hotel has a pool",
    " is 2 km from Wat Arun",
    "Hotel Sol",
    ". ",
    "\r\n",
    "<br>",
    "&amp;",
    " 5 min ",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6), max_size=12).map("".join),
    st.none() | st.text(),
)
def test_mentions_are_ordered_apart_and_owned_by_hotels(extractor, text, name):
    mentions = extractor.extract(text, name).mentions
    offsets = [0, *(offset for m in mentions for offset in (m.start, m.end)), len(text)]
    assert offsets == sorted(offsets)
    assert {m.of for m in mentions} <= {None, *(m.start for m in mentions if m.label == "HOTEL")}
    assert all(m.start < m.end and 0 <= m.confidence <= 1 for m in mentions)


def test_the_model_fits_in_25_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED_MODEL.iterdir()) <= 25_000_000
