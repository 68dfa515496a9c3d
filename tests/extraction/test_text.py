from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.fields.nearby_list import ListedPlace, read_nearby_entry
from extraction.text.html import mask_html, plain
from extraction.text.quantities import find_quantities
from extraction.text.sentences import sentence_starts


@pytest.mark.parametrize(
    ("text", "metres"),
    [
        ("2 km", [2000]), ("0,5km", [500]), ("1,200 m", [1200]), ("1.200 m", [1200]), ("1.200 km", [1200]),
        ("1 500 metres", [1500]), ("half a mile", [805]), ("1 1/2 miles", [2414]), ("¼ mile", [402]),
        ("a mile and 300 ft", [1609, 91]), ("two and a half kilometres", [2500]), ("2-3 km", [3000]),
        ("three quarters of a mile", [1207]), ("0.7 mi / 1.2 km", [1200]), ("5 km (3 miles)", [5000]),
        ("2 and 5 km respectively", [2000, 5000]), ("İ 400 yards", [366]),
        ("two hundred and fifty metres", [250]), ("several hundred meters", []),
        ("a mile and a half", [2414]),
        ("30 m² rooms at 9 a.m.", []),
    ],
)  # fmt: skip
def test_distances(text, metres):
    assert [found.value for found in find_quantities(text)[0]] == metres


@pytest.mark.parametrize(
    ("text", "minutes", "mode"),
    [
        ("a 10-minute walk", 10, "walking"), ("5-10 mins by bus", 10, "publicTransport"),
        ("half an hour's drive", 30, "driving"), ("an hour and a half", 90, None),
        ("twenty-five minutes", 25, None), ("walk 3 min", 3, "walking"), ("a 5m walk", 5, "walking"),
        ("1 hour 15 minutes", 75, None), ("1h30 by ferry", 90, "boat"),
        ("5 minutes from Rodeo Drive", 5, None),
    ],
)  # fmt: skip
def test_travel_times(text, minutes, mode):
    assert [(found.value, found.mode) for found in find_quantities(text)[1]] == [(minutes, mode)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Near St. Paul's, 1.5 km off. ", "No lift!", "Bar."],
        ["It is close.,", "The pool is new.", "A bar too."],
        ["A wrapped\n    Line goes on.\n", "Pool\n", "- sauna"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in pairwise([*sentence_starts(text), len(text)])] == sentences


def test_html_is_hidden_but_a_less_than_sign_is_not():
    assert (
        plain("<p class='a'>B&amp;B</p><script>a<b</script><!-- <li>Gym</li> --> <5 min and >2 km")
        == "B&B <5 min and >2 km"
    )


@settings(max_examples=300, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["<b>", "&#x41;", "&lt;", "1", "/", "0", ",", ".", " ", "km", "h", "İ"]) | st.text()
    )
)
def test_any_text_keeps_its_offsets(parts):
    text = "".join(parts)
    masked = mask_html(text)
    assert len(masked) == len(text)
    for found in find_quantities(masked):
        assert all(0 <= each.start < each.end <= len(text) and each.value >= 0 for each in found)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Wat Arun", ListedPlace("Wat Arun")),
        ("Wat Arun (about 2 km)", ListedPlace("Wat Arun", 2000)),
        ("Terminal 21 - 5-10 min walk", ListedPlace("Terminal 21", None, 10, "walking")),
        ("10 min drive to the Grand Palace", ListedPlace("Grand Palace", None, 10, "driving")),
        ("Seven Mile Beach", ListedPlace("Seven Mile Beach")),
        ("Seven Mile Beach (2 km)", ListedPlace("Seven Mile Beach", 2000)),
        ("Terminal 21 500 m", ListedPlace("Terminal 21", 500)),
        ("2 km", None),
    ],
)
def test_nearby_entries(entry, expected):
    assert read_nearby_entry(entry) == expected
