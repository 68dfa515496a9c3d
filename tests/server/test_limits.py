import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from urllib.parse import quote, urlsplit

import psutil
import pytest

from kg.server.limits import MAX_REQUEST_BYTES, Limits

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
HUGE = "SELECT * { ?a ?b ?c . ?d ?e ?f }"


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def occupy(eventually):
    """Starts an endless query, and gives its connection and its worker."""

    def start(server):
        server.query("ASK {}")
        [worker] = server.workers()
        idle = worker.cpu_times().user
        connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
        connection.sendall(f"GET /sparql?query={quote(ENDLESS)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert eventually(lambda: worker.cpu_times().user > idle + 0.05)
        return connection, worker

    return start


def test_time_limit(start_server):
    server = start_server("--timeout", "1")
    response = server.query(ENDLESS)
    assert response.status_code == 504
    assert "time limit of 1 s" in response.json()["error"]
    assert server.workers() == []
    assert server.query("ASK {}").json()["boolean"]


def test_memory_and_size_limits(start_server):
    server = start_server("--max-memory", "150", "--max-result", "1", "--timeout", "100")
    for sparql, accept, words in [
        (HUGE, "*/*", "size limit of 1 MiB"),
        (HUGE, "text/csv", "size limit of 1 MiB"),
        ("CONSTRUCT { [] ?b ?f } { ?a ?b ?c . ?d ?e ?f }", "*/*", "size limit of 1 MiB"),
        (HUGE + " ORDER BY ?c ?f", "*/*", "memory limit of 150 MiB"),
    ]:
        response = server.query(sparql, accept)
        assert response.status_code == 507
        assert words in response.json()["error"]
    assert len(server.query(HUGE + " LIMIT 100").json()["results"]["bindings"]) == 100


def test_others_go_on_and_leaving_frees_the_worker(start_server, occupy, eventually):
    server = start_server("--timeout", "600")
    connection, worker = occupy(server)
    with connection:
        assert server.query("ASK {}").json()["boolean"]
        assert server.api("overview")["size"]["hotels"] == 3
        assert not is_gone(worker)
    assert eventually(lambda: is_gone(worker))


def test_the_queue_is_bounded(start_server, occupy):
    server = start_server("--timeout", "600", "--workers", "1")
    connection, _ = occupy(server)
    with ThreadPoolExecutor(Limits().queue + 1) as clients:
        asked = [clients.submit(server.query, "ASK {}") for _ in range(Limits().queue + 1)]
        with connection:
            assert "busy" in next(as_completed(asked)).result().json()["error"]
    assert sorted(each.result().status_code for each in asked) == [200] * Limits().queue + [503]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_busy_worker_ends_with_the_server(start_server, occupy, eventually, ending):
    server = start_server("--timeout", "600")
    connection, worker = occupy(server)
    with connection:
        server.process.send_signal(ending)
        assert eventually(lambda: is_gone(worker) and server.process.poll() is not None)


def test_a_killed_worker_is_reported_and_replaced(start_server, occupy):
    server = start_server("--timeout", "600")
    connection, worker = occupy(server)
    with connection:
        worker.kill()
        assert connection.recv(100).startswith(b"HTTP/1.1 500")
    assert server.query("ASK {}").json()["boolean"]


def test_deep_and_long_queries(server):
    response = server.query("ASK { FILTER " + "(" * 10_000 + "1" + ")" * 10_000 + " }")
    assert response.status_code == 400
    assert "deep" in response.json()["error"]
    assert server.query("ASK { FILTER (1" + "+1" * 2_000 + " = 2001) }").json()["boolean"]


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("url", "media_type"), [("/sparql", "application/sparql-query"), ("/api/extract", "application/json")]
)
def test_a_large_body_is_refused(server, url, media_type, is_chunked):
    body = b" " * (MAX_REQUEST_BYTES + 1)
    content = iter([body]) if is_chunked else body
    response = server.client.post(url, content=content, headers={"Content-Type": media_type})
    assert response.status_code == 413
    assert "size limit" in response.json()["error"]


def test_concurrent_clients_get_their_own_answers(server):
    def echo(number):
        return int(server.query(f"SELECT ({number} AS ?n) {{}}", "text/csv").text.split()[1])

    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(echo, range(200))) == list(range(200))
