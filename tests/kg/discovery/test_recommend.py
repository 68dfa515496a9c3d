import json
import runpy
import sys
from pathlib import Path

import networkx
import pytest

import kg
from ontology.schema import SG
from queries import ParameterError


def iri(graph, name):
    return graph.search(name).hits[0].iri


def test_the_most_alike_comes_first_with_its_rarest_reasons_first(town):
    found = town.recommend("Sol")
    assert found[0].label == "Luna"
    assert "Sol" not in [each.label for each in found]
    reasons = [(reason.kind, reason.label, reason.hotels) for reason in found[0].reasons]
    assert ("near", "Wat Arun", 3) in reasons
    assert [hotels for *_, hotels in reasons] == sorted(hotels for *_, hotels in reasons)
    assert reasons.index(("facility", "Sauna", 3)) < reasons.index(("facility", "Wi-Fi", 6))
    assert "Internet access" not in [label for _, label, _ in reasons]
    assert 1 >= found[0].score >= found[-1].score > 0


def test_a_hotel_is_given_by_iri_label_or_record_id(town):
    expected = town.recommend("Sol")
    assert all(
        town.recommend(name) == expected for name in (iri(town, "Sol"), "sol", "town:sol", ["Sol", "sol"])
    )
    assert town.recommend(7) == town.recommend("marlowe garden inn promenade") != []


def test_several_liked_hotels_and_filters(town):
    assert [each.label for each in town.recommend(["Sol", "Luna"], facilities=["pool"])] == ["Faraway"]
    assert [each.stars for each in town.recommend("Sol", place="France")] == [4.5]
    assert {each.type for each in town.recommend("Sol", classes=["hostel"])} == {"Hostel"}
    assert len(town.recommend("Sol", limit=2)) == 2


def test_a_hotel_that_shares_nothing_gets_nothing(town):
    assert town.recommend("Hanok") == []


@pytest.mark.parametrize("like", ["Nowhere Inn", "Bangkok", "guide", "", []])
def test_what_is_no_hotel_is_refused(town, like):
    with pytest.raises(ParameterError):
        town.recommend(like)


def test_merged_hotels_answer_to_their_aliases_and_shared_ids_need_a_source(graph):
    listing = {
        "name": "Blue Heron Hotel",
        "city": "Nice",
        "latitude": 43.7,
        "longitude": 7.26,
        "facility": ["Sauna"],
    }
    graph.add({"id": "a", **listing}, {"id": 1, "name": "Aspen", "facility": ["Sauna"]}, source="first")
    graph.add({"id": "b", **listing}, {"id": 1, "name": "Birch", "facility": ["Sauna"]}, source="second")
    aliases = [row["alias"] for row in graph.query("SELECT ?alias { ?hotel sg:alias ?alias }")]
    assert len(aliases) == 2
    assert all(
        {each.label for each in graph.recommend(name)} == {"Aspen", "Birch"} for name in (*aliases, "a", "b")
    )
    with pytest.raises(ParameterError, match="first:1"):
        graph.recommend(1)


def test_in_the_network_hotels_share_classes_and_places(town):
    network, sol, temple = town.to_networkx(), iri(town, "Sol"), iri(town, "Wat Arun")
    assert {network.nodes[node]["label"] for node in network[SG + "SwimmingPool"]} == {
        "Sol",
        "Luna",
        "Faraway",
    }
    assert network.nodes[sol] == {"kind": "hotel", "label": "Sol", "type": "Hotel", "stars": 4}
    assert network.edges[sol, temple].items() >= {"relation": "isNear", "metres": 400}.items()
    assert network.edges[sol, SG + "Parking"]["free"] is True
    assert network.edges[sol, SG + "Sauna"]["weight"] > network.edges[sol, SG + "WiFi"]["weight"]


def test_graphml_and_tsv_hold_the_network(town, tmp_path):
    town.export(tmp_path / "a.graphml")
    town.export(tmp_path / "a.tsv")
    network = town.to_networkx()
    assert networkx.utils.edges_equal(
        networkx.read_graphml(tmp_path / "a.graphml").edges(data=True), network.edges(data=True)
    )
    triples = [line.split("\t") for line in (tmp_path / "a.tsv").read_text().splitlines()]
    assert {frozenset((head, tail)) for head, _, tail in triples} == set(map(frozenset, network.edges))
    with pytest.raises(kg.StaygraphError, match="are for RDF"):
        town.export(tmp_path / "a.tsv", evidence=True)


@pytest.mark.parametrize("name", ["a.graphml", "a.tsv"])
def test_the_bytes_do_not_depend_on_the_process_or_the_order_of_records(tmp_path, staygraph, name):
    records = [
        {"id": n, "name": f"Inn {n}", "city": "Lyon", "facility": ["Sauna", "Free Wi-Fi"][n:]}
        for n in range(2)
    ]
    dumps = []
    for number, ordered in enumerate((records, records[::-1])):
        kg.Graph(tmp_path / f"{number}.kg").add(ordered, source="inns")
        assert staygraph("export", "--graph", f"{number}.kg", "-o", name).returncode == 0
        dumps.append((tmp_path / name).read_bytes())
    assert dumps[0] == dumps[1]


def test_the_command_prints_text_or_json(town, staygraph):
    assert "near Wat Arun (3 hotels)" in staygraph("recommend", "--graph", town.path, "Sol").stdout
    printed = staygraph(
        "recommend", "--graph", town.path, "sol", "luna", "--limit", 1, "--format", "json"
    ).stdout
    assert [each["label"] for each in json.loads(printed)] == ["Faraway"]


def test_the_example_runs(town, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["recommender.py", str(town.path)])
    runpy.run_path(str(Path(__file__).parents[3] / "examples/recommender.py"), run_name="__main__")
    assert "Wat Arun" in capsys.readouterr().out
