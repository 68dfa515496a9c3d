import pytest

import kg

HOTELS = "?x a sg:Accommodation"
SOL = {
    "name": "Hotel Sol",
    "address": "12 Rua Augusta",
    "city": "Lisbon",
    "latitude": 38.71,
    "longitude": -9.137,
}


def test_pins_outlast_rebuilds_and_can_be_undone(graph, column):
    graph.add(SOL | {"id": "a"}, {"id": "c", "name": "Casa Lua", "city": "Lisbon"}, source="one")
    graph.add(SOL | {"id": "b"}, source="two")
    assert len(column(graph, HOTELS)) == 2
    graph.pin("a", "two:b", same=False)
    graph.pin("a", "c", same=True)
    graph.remove("a")
    graph.add(SOL | {"id": "a"}, source="one")
    graph.rebuild()
    assert column(graph, "?h sg:fromRecord/dcterms:identifier 'a', ?x") == ["a", "c"]
    with pytest.raises(kg.StaygraphError):
        graph.pin("b", "c", same=True)
    graph.pin("a", "b", same=None)
    assert len(column(graph, HOTELS)) == 1


def test_a_rejected_facility_stays_out_with_its_inferences_through_a_merge(graph, column):
    graph.add(SOL | {"id": "a", "facility": ["Pets allowed", "Bar", "Telescope"]}, source="one")
    assert column(graph, "?x a sg:PetFriendlyAccommodation")
    graph.reject("Hotel Sol", "hasFacility", "PetsAllowed")
    graph.reject("a", "hasFacility", "Telescope")
    graph.add(SOL | {"id": "b", "facility": ["Dogs allowed"]}, source="two")
    assert column(graph, "?h sg:hasFacility/rdfs:label ?x") == ["Bar"]
    assert not column(graph, "?x a sg:PetFriendlyAccommodation")
    assert len(column(graph, "GRAPH sg:evidence { ?x sg:status sg:Rejected }")) == 3
    graph.reject("b", "hasFacility", "pets allowed", undo=True)
    assert column(graph, "?x a sg:PetFriendlyAccommodation")


def test_rejecting_a_place_takes_its_distance_along(graph, column):
    graph.add(SOL | {"id": "a", "stars": 5, "nearby": ["Lisbon Airport (3 km)", "Rossio Square (1 km)"]})
    graph.reject("a", "isNear", "Lisbon Airport")
    graph.reject("a", "stars", "5")
    assert column(graph, "?h sg:hasProximity/sg:metres ?x") == [1000]
    assert not column(graph, "{ ?x a sg:AirportAccommodation } UNION { ?h sg:stars ?x }")
    graph.reject("a", "isNear", "Lisbon Airport", undo=True)
    assert column(graph, "?x a sg:AirportAccommodation")


def test_a_rejected_location_does_not_come_back_by_inference(graph, column):
    graph.add({"id": "a", "name": "Sol", "city": "Lisbon"})
    graph.reject("a", "isLocated", "Portugal")
    assert column(graph, "?h a sg:Accommodation ; sg:isLocated ?x") == []


def test_what_is_inferred_or_absent_cannot_be_rejected(graph):
    graph.add({"id": "a", "name": "Sol", "facility": ["Pets allowed"]})
    with pytest.raises(kg.StaygraphError, match="explain"):
        graph.reject("a", "a", "PetFriendlyAccommodation")
    with pytest.raises(kg.StaygraphError, match="does not say"):
        graph.reject("a", "hasFacility", "Sauna")
    assert graph.decisions() == ([], [])


def test_rejecting_a_class_covers_finer_ones_that_come_later(graph, column):
    graph.add({"id": "a", "name": "Sol", "facility": ["Outdoor pool"], "nearby": ["Wat Arun (400 m)"]})
    graph.reject("a", "hasFacility", "SwimmingPool")
    graph.add({"id": "a", "name": "Sol", "facility": ["Indoor pool"], "nearby": ["Wat Arun (400 m)"]})
    (proximity,) = column(graph, "?h sg:hasProximity ?x")
    graph.reject("a", "hasProximity", proximity)
    assert column(graph, "?h sg:hasFacility|sg:hasProximity ?x") == []
    graph.reject("a", "hasProximity", proximity, undo=True)
    assert column(graph, "?h sg:hasProximity ?x") == [proximity]


def test_a_place_cannot_be_pinned_to_a_hotel(graph):
    graph.add({"id": "a", "name": "Sol"}, {"id": "b", "name": "Wat Arun", "kind": "place"})
    with pytest.raises(kg.StaygraphError, match="not about one hotel"):
        graph.pin("a", "b", same=True)
