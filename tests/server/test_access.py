import socket

import psutil
import pytest
from click.testing import CliRunner
from starlette.datastructures import Headers

from kg.cli.main import main
from kg.server.access import Access

ASK = "/sparql?query=ASK{}"


def test_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


@pytest.mark.parametrize("url", [ASK, "/api/overview", "/api/docs"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Host": "localhost@other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Referer": "https://other.example/page"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=str,
)
def test_foreign_requests_are_refused(server, url, headers):
    response = server.client.get(url, headers=headers)
    assert response.status_code == 403
    assert "--allow-" in response.json()["error"]


def test_the_page_may_call_its_own_server(server):
    own = {"Origin": server.url.rstrip("/"), "Sec-Fetch-Site": "same-origin"}
    for headers in (own, {"Referer": server.url}, {"Host": "localhost:1"}, {"Host": "[::1]:1"}):
        assert server.client.get(ASK, headers=headers).status_code == 200


def test_a_link_to_the_page_may_be_followed():
    headers = {"Host": "localhost", "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert Access().objection(Headers(headers), "/") is None
    assert Access().objection(Headers(headers | {"Sec-Fetch-Dest": "iframe"}), "/")


def test_other_hosts_and_origins_can_be_allowed(start_server):
    client = start_server("--allow-host", "Hotels.example", "--allow-origin", "https://App.example/").client
    assert client.get(ASK, headers={"Host": "hotels.example:8000"}).status_code == 200
    origin = {"Origin": "https://app.example", "Sec-Fetch-Site": "cross-site"}
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    for response in (client.get(ASK, headers=origin), client.options(ASK, headers=origin | preflight)):
        assert response.status_code == 200
        assert response.headers["access-control-allow-origin"] == "https://app.example"
    assert client.get(ASK, headers={"Origin": "http://app.example"}).status_code == 403


@pytest.mark.parametrize("url", [ASK, "/api/docs", "/missing"])
def test_every_response_has_a_strict_policy(server, url):
    headers = server.client.get(url).headers
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * {SERVICESILENT<URL>{ ?s ?p ?o } }",
        "ASK { BIND (<URL> AS ?service) sErViCe ?service { ?s ?p ?o } }",
        "ASK { FILTER EXISTS { SERVICE <URL> {} } }",
        "ASK { <relative> ?p 1.SERVICE <URL> {} }",
        "ASK { S\\u0045RVICE <URL> { ?s ?p ?o } }",
        "BASE <URL> ASK { SERVICE <> {} }",
        "LOAD <URL>",
    ],
)
def test_queries_call_no_one(server, sparql):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        assert server.query(sparql.replace("URL", url)).status_code == 400
        assert server.client.post("/sparql", data={"update": f"LOAD <{url}>"}).status_code == 403
        assert server.query(f"ASK FROM <{url}> {{ ?s ?p ?o }}").json()["boolean"] is False
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_word_service_is_innocent(server):
    assert server.query("ASK { sg:RoomService rdfs:label ?service }").json()["boolean"]


def test_mistakes_at_the_start_are_one_line(served_graph, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, words in [
            (["--graph", tmp_path / "none"], "there is no graph"),
            (["--graph", served_graph, "--port", taken.getsockname()[1]], "--port"),
            (["--graph", served_graph, "--allow-origin", "*"], "no origin"),
            (["--graph", served_graph, "--allow-host", "http://a.example"], "no host name"),
        ]:
            result = CliRunner().invoke(main, ["serve", *map(str, options)])
            assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
            assert words in result.stderr
