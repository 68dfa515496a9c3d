import re

import pytest

import kg
from kg.server.views.hotel import describe_hotel

SG = "https://w3id.org/staygraph/ontology#"


def by_label(items):
    return {item["label"]: item for item in items}


def counts(items):
    return {item["label"]: item["count"] for item in items}


@pytest.fixture(scope="module")
def sol(server):
    return server.api("hotel", id="Hotel Sol")


def test_a_hotel_by_iri_and_local_name(server, sol):
    assert server.api("hotel", id=sol["iri"]) == server.api("hotel", id=sol["iri"].split("/")[-1]) == sol


def test_facilities(sol):
    facilities = by_label(sol["facilities"])
    pool = facilities["Outdoor pool"]
    assert (pool["kind"]["iri"], pool["concept"]["iri"]) == (SG + "OutdoorPool", SG + "SwimmingPool")
    assert pool["group"]["iri"] == SG + "WaterFacility"
    assert (pool["fee"], facilities["Parking"]["fee"]) == (None, "paid")
    [evidence] = pool["evidence"]
    where = [evidence[key] for key in ("quote", "field", "source", "record")]
    assert where == ["Outdoor pool", "facility", "supplier", "sol"]
    assert [lack["iri"] for lack in sol["lacks"]] == [SG + "Elevator"]


def test_an_inferred_type_is_marked_and_explained(server, sol):
    inferred = {each["iri"].removeprefix(SG): each["inferred"] for each in sol["types"]}
    assert inferred == {"Hotel": False, "PetFriendlyAccommodation": True}
    [why] = server.api("explain", subject=sol["iri"], predicate="a", object="sg:PetFriendlyAccommodation")
    assert why["axiom"]
    assert "Pets allowed" in str(why["premises"])


def test_fields_places_and_records(sol):
    fields = {field["name"]: field["value"] for field in sol["fields"]}
    assert fields == {"stars": 4, "price": 80.5, "latitude": 13.74, "longitude": 100.49}
    assert all(field["evidence"] and not field["inferred"] for field in sol["fields"])
    around = [place["label"] for place in sol["located_in"]]
    assert (around[0], around[-1]) == ("Bangkok", "Thailand")
    near = [(place["label"], place["distances"][0]["metres"]) for place in sol["near"]]
    assert near == [("Wat Arun", 650), ("Wat Pho", 1200)]
    assert [(each["source"], each["record"]["id"]) for each in sol["records"]] == [("supplier", "sol")]


def test_a_rejected_fact_is_only_set_aside(server):
    luna = server.api("hotel", id="Luna Hostel")
    assert "Sauna" not in by_label(luna["facilities"])
    assert [(each["label"], each["evidence"][0]["status"]) for each in luna["set_aside"]] == [
        ("Sauna", "Rejected")
    ]


def test_a_merged_hotel_by_alias_with_what_was_overruled(own_graph):
    graph = kg.Graph(own_graph)
    twin = {"id": "twin", "name": "Hotel Sol", "city": "Bangkok", "latitude": 13.74, "longitude": 100.49}
    graph.add(twin | {"stars": 5}, source="other")
    hotel = describe_hotel(graph.snapshot(), "Hotel Sol")
    assert len(hotel.aliases) == len(hotel.records) == 2
    assert all(describe_hotel(graph.snapshot(), alias) == hotel for alias in hotel.aliases)
    assert [(each.label, each.evidence[0].status) for each in hotel.set_aside] == [("5", "Overruled")]


def test_place(server):
    temple = server.api("place", id="Wat Arun")
    near = [(hotel["label"], hotel["metres"]) for hotel in temple["hotels_near"]["hotels"]]
    assert near == [("Luna Hostel", 300), ("Hotel Sol", 650)]
    city = server.api("place", id="Bangkok", limit=1, offset=1)
    assert (city["kind"]["label"], city["located_in"][-1]["label"]) == ("City", "Thailand")
    assert (city["hotels_in"]["total"], list(by_label(city["hotels_in"]["hotels"]))) == (2, ["Luna Hostel"])


def test_overview(server):
    overview = server.api("overview")
    assert counts(overview["countries"]) == {"Thailand": 2, "France": 1}
    assert counts(overview["cities"]) == {"Bangkok": 2, "Paris": 1}
    assert counts(overview["types"]) == {"Hotel": 1, "Hostel": 1}
    assert counts(overview["sights"]) == {"Wat Arun": 2, "Wat Pho": 1}
    assert counts(overview["facilities"])["Swimming pool"] == 2
    assert [each["iri"] for each in overview["defined_classes"]] == [SG + "PetFriendlyAccommodation"]


def test_ontology(server):
    groups = by_label(server.api("ontology"))["Facility"]["children"]
    assert "Swimming pool" not in by_label(groups)
    water = next(group for group in groups if group["iri"] == SG + "WaterFacility")
    pool = by_label(water["children"])["Swimming pool"]
    assert pool["count"] == counts(pool["children"])["Outdoor pool"] == 2
    assert pool["definition"]
    assert "pool" in pool["synonyms"]


def test_named_queries(server):
    listed = next(each for each in server.api("queries") if each["name"] == "hotels-near")
    assert "place" in [parameter["name"] for parameter in listed["parameters"]]
    parameters = {"place": "Wat Arun", "metres": 500}
    answer = server.api("queries/hotels-near", **parameters)
    assert [row["name"]["value"] for row in answer["results"]["bindings"]] == ["Luna Hostel"]
    sparql = server.client.get("/api/queries/hotels-near/sparql", params=parameters).text
    assert server.query(sparql).json() == answer


def test_a_parameter_stays_text(server):
    assert server.api("queries/find", text='") } UNION { ?s ?p ?o } #')["results"]["bindings"] == []


def test_search(server):
    found = server.api("search", facilities=["pool", "parking"], place="Bangkok")
    assert [hit["label"] for hit in found["hits"]] == ["Hotel Sol"]
    assert server.api("search", q="Luna Hostel")["hits"][0]["label"] == "Luna Hostel"


def test_recommend(server):
    best = server.api("recommend", like="Hotel Sol")[0]
    assert best["label"] == "Luna Hostel"
    assert "Wat Arun" in by_label(best["reasons"])


def test_extract(server):
    body = {"text": "🙂 Sol has a swimming pool.", "name": "Sol"}
    mention = server.client.post("/api/extract", json=body).json()["mentions"][-1]
    assert (mention["text"], mention["class"]) == ("swimming pool", "SwimmingPool")
    assert body["text"][mention["start"] : mention["end"]] == mention["text"]


@pytest.mark.parametrize(
    ("url", "body", "status", "words"),
    [
        ("hotel?id=Hotel Soll", None, 404, "Hotel Sol"),
        ("hotel?id=hotel-0> ?p ?o", None, 404, "no hotel"),
        ("hotel", None, 400, "id"),
        ("place?id=Bangkok&limit=0", None, 400, "limit"),
        ("search?place=Nowhere at all", None, 400, "Nowhere"),
        ("search?min_stars=nan", None, 400, "min_stars"),
        ("recommend?like=Nothing", None, 400, "Nothing"),
        ("explain?subject=Hotel Sol&predicate=hasFacility&object=Sauna", None, 400, "does not say"),
        ("queries/mine.rq", None, 400, "no query is named"),
        ("queries/hotels-near", None, 400, "place"),
        ("queries/hotel-types?colour=red", None, 400, "colour"),
        ("nothing", None, 404, "/api/docs"),
        ("extract", "{", 400, "JSON"),
        ("extract", '{"text": "\\ud800 pool"}', 400, "text"),
        pytest.param("extract", '{"text": "' + "a" * 50_001 + '"}', 400, "50000", id="long text"),
    ],
)
def test_errors_are_one_line_of_json(server, url, body, status, words):
    headers = {"Content-Type": "application/json"}
    response = server.client.request("POST" if body else "GET", f"/api/{url}", content=body, headers=headers)
    assert response.status_code == status
    assert words in response.json()["error"]
    assert "\n" not in response.json()["error"]


def test_the_docs_need_no_internet(server):
    links = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', server.client.get("/api/docs").text)
    assert links
    assert all(link.startswith("/") and server.client.get(link).status_code == 200 for link in links)
    assert {"/api/search", "/api/hotel", "/api/extract"} < set(server.api("openapi.json")["paths"])
