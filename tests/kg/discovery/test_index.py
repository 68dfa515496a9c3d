import errno
import gc
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import kg
from kg import discovery
from kg.discovery import files

SAUNA = {"id": 1, "name": "Aspen", "facility": ["Sauna"]}


@pytest.fixture
def small(graph):
    graph.add(SAUNA, source="inns")
    return graph


@pytest.fixture
def builds(monkeypatch):
    folders, write = [], files.write_index

    def counted(generation, schema, folder):
        folders.append(folder)
        write(generation, schema, folder)

    monkeypatch.setattr(files, "write_index", counted)
    return folders


def index_folders(graph):
    return list(graph.path.glob("derived/*/discovery*"))


def test_threads_share_one_build_and_later_readers_reuse_it(small, builds):
    snapshot = small.snapshot()
    with ThreadPoolExecutor(6) as pool:
        totals = list(pool.map(lambda _: discovery.search(snapshot, "sauna").total, range(12)))
    assert totals == [1] * 12
    assert kg.Graph(small.path).search("sauna").total == 1
    assert len(builds) == 1


def test_the_loser_of_a_race_uses_the_winners_index(small, monkeypatch):
    write = files.write_index

    def overtaken(generation, schema, folder):
        monkeypatch.setattr(files, "write_index", write)
        kg.Graph(small.path).search("sauna")
        write(generation, schema, folder)

    monkeypatch.setattr(files, "write_index", overtaken)
    assert small.search("sauna").total == 1
    assert len(index_folders(small)) == 1


@pytest.mark.parametrize("is_indexed", [False, True])
def test_a_read_only_graph_can_be_searched(small, monkeypatch, builds, is_indexed):
    """Permissions do not bind root, so the refusal is simulated."""
    if is_indexed:
        kg.Graph(small.path).search("")
    mkdir, access = Path.mkdir, os.access

    def refusing(path, *arguments, **options):
        if path.is_relative_to(small.path):
            raise OSError(errno.EROFS, "Read-only file system")
        mkdir(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", refusing)
    monkeypatch.setattr(
        os, "access", lambda path, mode: not Path(path).is_relative_to(small.path) and access(path, mode)
    )
    assert small.search("aspen").total == 1
    assert (len(builds), len(index_folders(small))) == (1, is_indexed)


def test_a_new_build_is_seen_and_the_old_index_goes(small):
    assert small.search("sauna").total == 1
    small.add({**SAUNA, "id": 2, "name": "Birch"}, source="inns")
    assert small.search("sauna").total == 2
    assert len(index_folders(small)) == 1


def test_a_damaged_index_names_its_remedy(small):
    kg.Graph(small.path).search("")
    gc.collect()
    (index_folders(small)[0] / "arrays.npz").write_bytes(b"")
    with pytest.raises(kg.StaygraphError, match="staygraph rebuild"):
        small.search("sauna")
    small.rebuild()
    assert small.search("sauna").total == 1


def test_an_empty_graph_has_no_hits(small):
    small.remove(1)
    assert [small.search(words).total for words in ("", "quiet hotel near a beach in Paris")] == [0, 0]
    assert len(small.to_networkx()) == 0


def test_an_extensions_classes_are_understood(graph, tmp_path):
    (tmp_path / "sky.ttl").write_text(
        '<urn:x:Observatory> rdfs:subClassOf sg:Facility ; rdfs:label "Telescope" .'
    )
    graph.add(
        SAUNA,
        {"id": 2, "name": "Birch", "facility": ["Telescope"]},
        source="inns",
        ontology=[tmp_path / "sky.ttl"],
    )
    assert [hit.met for hit in graph.search("hotel with a telescope").hits] == [("Telescope",)]
