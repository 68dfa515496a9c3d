import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

import kg


@pytest.fixture
def graph(tmp_path):
    # Brackets and quotes in a path have broken SQL and file patterns.
    return kg.Graph(tmp_path / "it's [my] graph.kg")


@pytest.fixture(scope="session")
def sample_file():
    return Path(__file__).parents[2] / "examples/data/hotels.jsonl"


@pytest.fixture(scope="session")
def sample(tmp_path_factory, sample_file):
    """The demo's graph, for tests that only read."""
    built = kg.Graph(tmp_path_factory.mktemp("sample") / "sample.kg")
    built.add(sample_file)
    return built


@pytest.fixture(scope="session")
def dump():
    def turtle(graph, evidence=True):
        output = BytesIO()
        graph.export(output, evidence=evidence)
        return output.getvalue()

    return turtle


@pytest.fixture(scope="session")
def column():
    def values(graph, pattern):
        return sorted(row["x"] for row in graph.query(f"SELECT ?x {{ {pattern} }}"))

    return values


@pytest.fixture
def write_records(tmp_path):
    def write(name, records):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path

    return write


@pytest.fixture
def staygraph(tmp_path):
    def run(*arguments, **options):
        command = [sys.executable, "-m", "kg", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, **options)

    return run
