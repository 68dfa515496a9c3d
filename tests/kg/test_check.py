import shutil

import pytest

SOL = {
    "name": "Hotel Sol",
    "address": "12 Rua Augusta",
    "city": "Lisbon",
    "latitude": 38.71,
    "longitude": -9.137,
}
NO_SAUNA_HOSTELS = """sg:Hostel owl:disjointWith sg:WellnessAccommodation ."""


def test_contradictions_are_listed_but_are_no_violations(graph, staygraph, column):
    graph.add(SOL | {"stars": 3, "facility": ["Sauna"]}, source="one")
    graph.add(SOL | {"stars": 4, "description": "There is no sauna."}, source="two")
    assert column(graph, "?h sg:stars ?x") == [3]
    result = staygraph("check", "--graph", graph.path)
    assert result.returncode == 0
    assert result.stdout.count("contradiction") == 2
    assert "sg:stars 4" in result.stdout
    assert '"There is no sauna." (two, record' in result.stdout


@pytest.fixture
def inconsistent(graph, tmp_path):
    (tmp_path / "rule.ttl").write_text(NO_SAUNA_HOSTELS)
    graph.add(
        {"name": "Sol", "type": "hostel", "facility": ["Spa", "Sauna"]}, ontology=[tmp_path / "rule.ttl"]
    )
    return graph


def test_a_violation_and_a_failure_to_run_have_their_own_exit_codes(inconsistent, staygraph):
    result = staygraph("check", "--graph", inconsistent.path)
    assert result.returncode == 1
    assert "violation: :hotel-" in result.stdout
    assert staygraph("check", "--graph", "nowhere").returncode == 2


@pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")
def test_hermit_agrees(sample, inconsistent):
    assert sample.check(hermit=True).conforms
    assert any("HermiT" in violation.message for violation in inconsistent.check(hermit=True).violations)
