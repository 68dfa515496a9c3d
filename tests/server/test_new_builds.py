import os

import kg
from kg.server.latest import Latest

NOVA = {"id": "nova", "name": "Hotel Nova", "city": "Lyon", "country": "France"}


def test_a_new_build_is_served_without_a_restart(start_server, own_graph):
    server = start_server(graph=own_graph)

    def state():
        has_nova = server.query('ASK { ?hotel rdfs:label "Hotel Nova" }').json()["boolean"]
        return has_nova, server.api("overview")["size"]["hotels"]

    assert state() == (False, 3)
    kg.Graph(own_graph).add(NOVA, source="supplier")
    assert state() == (True, 4)


def test_a_build_is_seen_however_long_ago_it_finished(own_graph):
    def backdate(seconds):
        for path in own_graph.iterdir():
            changed = path.stat().st_mtime - seconds
            os.utime(path, (changed, changed))

    backdate(100)
    latest = Latest(own_graph)
    before = latest()
    assert latest() is before
    kg.Graph(own_graph).remove("sol")
    backdate(10)
    assert latest().generation != before.generation


def test_a_graph_that_has_gone_is_a_clear_error(start_server, own_graph):
    server = start_server(graph=own_graph)
    assert server.query("ASK {}").status_code == 200
    own_graph.rename(own_graph.with_name("moved"))
    for response in (server.query("ASK {}"), server.client.get("/api/overview")):
        assert response.status_code == 503
        assert "there is no graph" in response.json()["error"]
