import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.resolve.names import fold, slug, tidy


@pytest.mark.parametrize(
    ("name", "folded"),
    [
        ("Besançon-Mouillère", "besancon mouillere"),
        ("Besanc\u0327on", "besancon"),
        ("King’s  Cross", "kings cross"),
        ("King´s Cross", "kings cross"),
        ("McDonald&#39;s", "mcdonalds"),
        ("B&amp;B", "b and b"),
        ("Straße", "strasse"),
        ("U.S.A.", "usa"),
        ("★ Loft ❤ 2", "loft 2"),
        ("Москва", "moskva"),
    ],
)
def test_fold(name, folded):
    assert fold(name) == folded


def test_tidy_keeps_case_and_accents():
    assert tidy(" Café\xa0&amp;\n  Bar ") == "Café & Bar"


@settings(derandomize=True)
@given(st.text())
def test_folding_is_idempotent_and_slugs_are_safe(name):
    assert fold(fold(name)) == fold(name)
    assert re.fullmatch(r"([a-z0-9]+(-[a-z0-9]+)*)?", slug(name))
