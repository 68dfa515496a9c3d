"""A small graph from structured fields alone, so that no answer depends on the model."""

import pytest

import kg

PARIS = {"city": "Paris", "country": "France"}
HOTELS = [
    {
        "id": "etoile",
        "name": 'L\'Hôtel "Étoile" \\ }',
        **PARIS,
        "address": "3 Rue Lepic, Montmartre, Paris",
        "latitude": 48.86,
        "longitude": 2.35,
        "stars": 4,
        "price": 200,
        "currency": "EUR",
        "facility": [
            "Indoor pool",
            "Outdoor pool",
            "Free WiFi",
            "Pets allowed",
            "Meeting rooms",
            "Free parking",
        ],
        "nearby": ["Louvre Museum (500 m)", "Louvre Museum (800 m)", "Orly Airport (14 km)"],
    },
    {
        "id": "lune",
        "name": "Lune Hostel",
        **PARIS,
        "address": "80 Rue Ordener, Montmartre, Paris",
        "latitude": 48.89,
        "longitude": 2.35,
        "stars": 2,
        "price": 45.5,
        "currency": "EUR",
        "facility": ["WiFi (surcharge)", "No pool", "Llama feeding", "Parking (surcharge)"],
        "nearby": ["Louvre Museum (3 km)", "Eiffel Tower (8 min walk)"],
    },
    {
        "id": "sol",
        "name": "Sol Resort",
        "city": "Málaga",
        "country": "Spain",
        "stars": 4,
        "address": "12 Calle Larios",
        "price": 120,
        "currency": "EUR",
        "facility": [
            "Swimming pool",
            "Free WiFi",
            "Kids club",
            "Private beach",
            "Spa treatments",
            "No dry cleaning",
        ],
        "nearby": ["Málaga Airport (4 km)"],
    },
    {
        "id": "ranch",
        "name": "Ranch Motel",
        "city": "Paris",
        "address": "Paris, Texas",
        "country": "United States",
    },
]
SECOND_SUPPLIER = [
    {
        "id": "b-sol",
        "name": "Sol Resort",
        "city": "Málaga",
        "country": "Spain",
        "address": "12 Calle Larios",
        "stars": 5,
    }
]


@pytest.fixture(scope="session")
def graph(tmp_path_factory):
    with kg.Graph(tmp_path_factory.mktemp("queries") / "hotels.kg") as built:
        built.add(HOTELS, source="a")
        built.add(SECOND_SUPPLIER, source="b")
        yield built
