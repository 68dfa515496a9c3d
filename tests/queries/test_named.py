from pathlib import Path

import pytest
from pyoxigraph import Store

import queries
from ontology.schema import PREFIXES, SG

ETOILE, LUNE, RANCH, SOL = 'L\'Hôtel "Étoile" \\ }', "Lune Hostel", "Ranch Motel", "Sol Resort"
PARIS, MONTMARTRE = "Paris, France", "Paris 18 Buttes-Montmartre"
RDF, RDFS = PREFIXES["rdf"], PREFIXES["rdfs"]

# A query, its parameters and all its rows, without the columns that hold minted IRIs.
CASES = [
    ("airport-hotels", {}, [(SOL, "Malaga Airport", 4000, None)]),
    ("airport-hotels", {"place": "France"}, []),
    ("beach-hotels", {}, [(SOL, "Málaga")]),
    ("business-hotels", {"place": PARIS}, [(ETOILE, "Paris")]),
    ("family-friendly-hotels", {"place": "malaga"}, [(SOL, "Málaga")]),
    ("pet-friendly-hotels", {}, [(ETOILE, "Paris")]),
    ("wellness-hotels", {}, [(SOL, "Málaga")]),
    ("common-facilities", {"limit": 4}, [
        (SG + "InternetAccess", "Internet access", 3), (SG + "WiFi", "Wi-Fi", 3),
        (SG + "Parking", "Parking", 2), (SG + "SwimmingPool", "Swimming pool", 2),
    ]),
    ("common-facilities", {"place": "Paris, Texas"}, []),
    ("contradictions", {}, [(SOL, SG + "stars", 5, "b", "b-sol", "stars", "5")]),
    ("counts-by-source", {}, [("a", 4, 4), ("b", 1, 1)]),
    ("evidence", {"hotel": ETOILE, "facility": "pool"}, [
        (SG + "hasFacility", "Indoor pool", "a", "etoile", "facility", None, 0, 11, 1, "Indoor pool"),
        (SG + "hasFacility", "Outdoor pool", "a", "etoile", "facility", None, 0, 12, 1, "Outdoor pool"),
    ]),
    ("evidence", {"hotel": LUNE, "facility": "pool"}, [
        (SG + "lacksFacility", SG + "SwimmingPool", "a", "lune", "facility", None, 0, 7, 1, "No pool"),
    ]),
    ("evidence", {"hotel": LUNE, "place": "Louvre Museum"}, [
        (SG + name, "Louvre Museum", "a", "lune", "nearby", None, 0, 20, 1, "Louvre Museum (3 km)")
        for name in ("hasProximity", "isNear")
    ]),
    ("facility-coverage", {"facility": "pool"}, [(MONTMARTRE, 2, 1, 50)]),
    ("facility-coverage", {"facility": "pool", "level": "country"}, [
        ("France", 2, 1, 50), ("Spain", 1, 1, 100), ("United States", 1, 0, 0),
    ]),
    ("facility-evidence", {"facility": "parking"}, [
        (ETOILE, "Parking", "a", "etoile", "facility", 1, "Free parking"),
        (LUNE, "Parking", "a", "lune", "facility", 1, "Parking (surcharge)"),
    ]),
    ("find", {"text": 'ÉTOILE" \\ }'}, [(ETOILE, SG + "Accommodation", "Paris")]),
    ("free-versus-paid", {}, [
        (SG + "InternetAccess", "Internet access", 2, 1, 66.7), (SG + "WiFi", "Wi-Fi", 2, 1, 66.7),
        (SG + "Parking", "Parking", 1, 1, 50),
    ]),
    ("free-versus-paid", {"facility": "wifi", "place": "Spain"}, [(SG + "WiFi", "Wi-Fi", 1, 0, 100)]),
    ("hotel-profile", {"hotel": "lune hostel"}, [
        (RDF + "type", SG + "Accommodation", None), (RDF + "type", SG + "Hostel", None),
        (RDFS + "label", LUNE, None), (SG + "address", "80 Rue Ordener, Montmartre, Paris", None),
        (SG + "currency", "EUR", None), (SG + "fromRecord", "lune", "a"),
        (SG + "hasFacility", "Llama feeding", None), (SG + "hasFacility", "Parking", "paid"),
        (SG + "hasFacility", "Wi-Fi", "paid"), (SG + "hasProximity", "Eiffel Tower", "8 min, walking"),
        (SG + "hasProximity", "Louvre Museum", "3000 m"),
        *((SG + "isLocated", at, None)
          for at in ("France", "Ile de France", "Paris", MONTMARTRE, "Rue Ordener")),
        (SG + "isNear", "Eiffel Tower", None), (SG + "isNear", "Louvre Museum", None),
        (SG + "lacksFacility", SG + "SwimmingPool", None), (SG + "latitude", 48.89, None),
        (SG + "longitude", 2.35, None), (SG + "price", 45.5, None), (SG + "stars", 2, None),
    ]),
    ("hotel-types", {"place": "Texas"}, [(SG + "Accommodation", 1), (SG + "Motel", 1)]),
    ("hotels-around", {"place": PARIS}, [(ETOILE, 738)]),
    ("hotels-around-point", {"latitude": 48.86, "longitude": 2.35}, [(ETOILE, 0)]),
    ("hotels-around-point", {"latitude": "48.89", "longitude": "2.35", "metres": 4000}, [
        (LUNE, 0), (ETOILE, 3336),
    ]),
    ("hotels-around-point", {"latitude": 48.86, "longitude": -2.35}, []),
    ("hotels-by-place", {}, [("Paris", 2), ("Málaga", 1), ("Paris", 1)]),
    ("hotels-by-place", {"place": PARIS, "level": "street"}, [("Rue Lepic", 1), ("Rue Ordener", 1)]),
    ("hotels-lacking", {"facility": "indoor pool"}, [(LUNE, "Paris")]),
    ("hotels-lacking", {"facility": "dry cleaning"}, [(SOL, "Málaga")]),
    ("hotels-lacking", {"facility": "laundry"}, []),
    ("hotels-near", {"place": "Louvre Museum"}, [(ETOILE, 500)]),
    ("hotels-near", {"place": "Louvre Museum", "metres": 3000}, [(ETOILE, 500), (LUNE, 3000)]),
    ("hotels-of-type", {"place": "France"}, [(ETOILE, "Paris"), (LUNE, "Paris")]),
    ("hotels-of-type", {"type": "hostels"}, [(LUNE, "Paris")]),
    ("hotels-of-type", {"type": "pet-friendly"}, [(ETOILE, "Paris")]),
    ("hotels-silent-on", {"facility": "pool"}, [(RANCH, "Paris")]),
    ("hotels-with-any-facility", {"facilities": "pool, parking"}, [
        (ETOILE, "Paris", 2), (LUNE, "Paris", 1), (SOL, "Málaga", 1),
    ]),
    ("hotels-with-facilities", {"facilities": ["pool", "wifi"]}, [(ETOILE, "Paris"), (SOL, "Málaga")]),
    ("hotels-with-facilities", {"facilities": "wifi", "free": "parking"}, [(ETOILE, "Paris")]),
    ("hotels-with-facilities", {"facilities": "wifi", "stars": 3, "place": PARIS}, [(ETOILE, "Paris")]),
    ("hotels-with-pool-and-free-wifi", {}, [(ETOILE, "Paris"), (SOL, "Málaga")]),
    ("hotels-with-pool-and-free-wifi", {"place": PARIS}, [(ETOILE, "Paris")]),
    ("hotels-within-walk", {"place": "Eiffel Tower"}, [(LUNE, 8)]),
    ("hotels-within-walk", {"place": "Eiffel Tower", "minutes": 7}, []),
    ("merged-hotels", {}, [(SOL, "a", "sol"), (SOL, "b", "b-sol")]),
    ("most-mentioned-sights", {}, [("Louvre Museum", 2), ("Eiffel Tower", 1)]),
    ("place-hierarchy", {"place": "Montmartre"}, [
        ("Paris", SG + "City"), ("Ile de France", SG + "Region"), ("France", SG + "Country"),
    ]),
    ("price-by-city", {}, [("Paris", "EUR", 2, 45.5, 122.75, 200), ("Málaga", "EUR", 1, 120, 120, 120)]),
    ("price-by-city", {"stars": 2}, [("Paris", "EUR", 1, 45.5, 45.5, 45.5)]),
    ("stars-by-city", {}, [("Málaga", 4, 1), ("Paris", 2, 1), ("Paris", 4, 1)]),
    ("uncertain-facts", {}, []),
    ("unclassified-facilities", {}, [("llama feeding", 1)]),
]  # fmt: skip


def without_nodes(result):
    return [tuple(value for value in row.values() if "/staygraph/id/" not in str(value)) for row in result]


@pytest.mark.parametrize(("name", "parameters", "rows"), CASES, ids=[case[0] for case in CASES])
def test_rows(graph, name, parameters, rows):
    assert without_nodes(graph.query(name, **parameters)) == rows


def test_uncertain_facts(graph):
    """Fields are never uncertain, so the overruled statement is relabelled."""
    store = Store()
    store.extend(graph.snapshot().store)
    store.update(
        "WITH sg:evidence INSERT { ?e sg:status sg:Uncertain } WHERE { ?e sg:status sg:Overruled }",
        prefixes=PREFIXES,
    )
    result = queries.run(store, "uncertain-facts", PREFIXES, {})
    assert without_nodes(result) == [(SOL, SG + "stars", 5, "b", "b-sol", "stars", 1, "5")]


def test_every_query_is_tested():
    assert {each.name for each in queries.named_queries()} == {case[0] for case in CASES}


@pytest.mark.parametrize("template", queries.named_queries(), ids=lambda template: template.name)
def test_header_and_docs(template):
    assert "?" in template.question
    assert {parameter.name for parameter in template.parameters} == set(template.placeholders())
    assert "ORDER BY" in template.text
    docs = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
    [row] = [line for line in docs.splitlines() if line.startswith(f"| `{template.name}` |")]
    assert all(f"`{parameter.name}`" in row for parameter in template.parameters)
