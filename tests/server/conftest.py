"""Real server processes, on a small graph made of structured fields."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import httpx2
import psutil
import pytest

import kg

HOTELS = [
    {
        "id": "sol", "name": "Hotel Sol", "city": "Bangkok", "country": "Thailand", "stars": 4, "price": 80.5,
        "latitude": 13.74, "longitude": 100.49, "nearby": ["Wat Arun 650 m", "Wat Pho 1.2 km"],
        "facility": ["Outdoor pool", "Free WiFi", "Parking (surcharge)", "Pets allowed", "No elevator"],
    },
    {
        "id": "luna", "name": "Luna Hostel", "city": "Bangkok", "country": "Thailand",
        "facility": ["Free WiFi", "Outdoor pool", "Sauna"], "nearby": ["Wat Arun 300 m"],
    },
    {"id": "odd", "name": '=1+1 <b>"Café"</b>', "city": "Paris", "country": "France", "facility": ["Bar"]},
]  # fmt: skip


class Server:
    def __init__(self, process, url, client):
        self.process, self.url, self.client = process, url, client
        self.endpoint = url + "sparql"

    def query(self, sparql, accept="*/*", **options):
        return self.client.post("/sparql", data={"query": sparql}, headers={"Accept": accept}, **options)

    def api(self, path, **parameters):
        response = self.client.get(f"/api/{path}", params=parameters)
        assert response.status_code == 200, response.text
        return response.json()

    def workers(self):
        return psutil.Process(self.process.pid).children()


@contextmanager
def running(graph, *options):
    command = [sys.executable, "-m", "kg", "serve", "--graph", str(graph), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield Server(process, url, client)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def serve():
    return running


@pytest.fixture(scope="session")
def served_graph(tmp_path_factory):
    with kg.Graph(tmp_path_factory.mktemp("served") / "hotels.kg") as graph:
        graph.add(HOTELS, source="supplier")
        graph.reject("Luna Hostel", "hasFacility", "Sauna")
    return graph.path


@pytest.fixture(scope="session")
def server(served_graph):
    with running(served_graph) as started:
        yield started


@pytest.fixture
def own_graph(served_graph, tmp_path):
    return shutil.copytree(served_graph, tmp_path / "own.kg")


@pytest.fixture
def start_server(served_graph):
    with ExitStack() as stack:
        yield lambda *options, graph=served_graph: stack.enter_context(running(graph, *options))


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.02)
        return condition()

    return wait
