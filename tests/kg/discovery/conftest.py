"""The facts come from fields, so that these tests do not depend on what the model reads in a text."""

import pytest

import kg

BANGKOK, NICE = {"city": "Bangkok", "country": "Thailand"}, {"city": "Nice", "country": "France"}
RECORDS = [
    {
        "id": "sol",
        "name": "Sol",
        "type": "hotel",
        "stars": 4,
        **BANGKOK,
        "facility": ["Rooftop infinity pool", "Free parking", "Sauna", "Wi-Fi"],
        "nearby": ["Wat Arun - 400 m"],
        "description": "Guests come back. The bedrooms are <b>quiet</b> and the king's suite is grand.",
    },
    {
        "id": "luna",
        "name": "Luna",
        "type": "hotel",
        "stars": 3,
        **BANGKOK,
        "facility": ["Indoor pool", "Free parking", "Sauna", "Bar", "Wi-Fi"],
        "nearby": ["Wat Arun - 1.5 km"],
        "description": "Lively and nice.",
    },
    {
        "id": "far",
        "name": "Faraway",
        "type": "hotel",
        "stars": 5,
        **BANGKOK,
        "facility": ["Pool", "Parking (surcharge)", "Pets allowed", "Wi-Fi"],
        "nearby": ["Wat Arun - 30 km"],
        "description": "Quiet and nice.",
    },
    {
        "id": "dry",
        "name": "Dry Dock",
        "type": "hostel",
        **BANGKOK,
        "latitude": 13.7440,
        "longitude": 100.4890,
        "facility": ["No pool", "No bar", "Wi-Fi", "Pool table"],
        "description": "There is no pool. It is nice.",
    },
    {
        "id": "bunks",
        "name": "Bunks",
        "type": "hostel",
        **BANGKOK,
        "facility": ["Wi-Fi"],
        "description": "So nice.",
    },
    {
        "id": "tap",
        "name": "Tap House",
        "type": "hostel",
        **BANGKOK,
        "facility": ["Bar"],
        "description": "Nice.",
    },
    {
        "id": 7,
        "name": "Marlowe Garden Inn Promenade",
        "stars": 4.5,
        **NICE,
        "facility": ["Sauna", "Wi-Fi"],
        "nearby": ["Castel Beach - 3 minutes walk", "Matisse Museum - 2 km"],
    },
    {"id": "seoul", "name": "Hanok", "description": "조용한 한옥에서 쉬세요"},
    {"id": "chennai", "name": "Kadal", "description": "A bright apartment. அமைதியான கடற்கரை அறைகள்"},
    {
        "id": "wat",
        "kind": "place",
        "name": "Wat Arun",
        **BANGKOK,
        "latitude": 13.7437,
        "longitude": 100.4888,
        "description": "Its spires are covered with porcelain.",
    },
    {
        "id": "guide",
        "kind": "article",
        "title": "Street food",
        "description": "We ate noodles all over Bangkok.",
    },
]


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    built = kg.Graph(tmp_path_factory.mktemp("town") / "it's [a] town.kg")
    built.add(RECORDS, source="town", workers=1)
    return built
