"""Real kills, full disks and rival processes. The graph is always the old one or the new one."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

import kg

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")

OLD = [{"id": "old", "name": "Sol", "facility": ["Sauna"], "city": "Lisbon"}]
NEW = [
    {"id": n, "name": f"Inn {n}", "facility": ["Bar", "Free parking"], "city": "Porto"} for n in range(300)
]
# Each is a file that appears at a later stage of a build.
STAGES = ["scratch", "stated.parquet", "triples.parquet", "store/CURRENT"]


@contextmanager
def building(graph, path):
    command = [sys.executable, "-m", "kg", "build", str(path), "--graph", str(graph.path), "--workers", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.001)


def reaches(graph, stage):
    earlier = set(graph.path.glob("derived/*"))
    return lambda: any((path / stage).exists() for path in set(graph.path.glob("derived/*")) - earlier)


def hotels(graph):
    (row,) = graph.query("SELECT (COUNT(*) AS ?n) { ?h a sg:Accommodation }")
    assert row["n"] == graph.size().hotels
    return row["n"]


@pytest.fixture
def new_file(write_records):
    return write_records("new.jsonl", NEW)


def test_kill_at_each_stage(graph, new_file, dump, tmp_path):
    graph.add(OLD)
    whole = kg.Graph(tmp_path / "whole")
    whole.add(OLD, new_file)
    old, new = dump(graph), dump(whole)
    for stage in STAGES:
        condition = reaches(graph, stage)
        with building(graph, new_file) as process:
            wait_for(condition, process)
        assert dump(graph) in (old, new)
        assert hotels(graph) == (1 if dump(graph) == old else 301)
    graph.add(new_file)
    assert dump(graph) == new
    assert len(list(graph.path.glob("derived/*"))) == 1


def test_an_interrupted_build_resumes(graph, write_records):
    path = write_records(
        "texts.jsonl", [{"name": f"Inn {n}", "text": f"Room {n} has a safe."} for n in range(1200)]
    )
    graph.add(OLD)

    def extracted():
        with closing(sqlite3.connect(graph.path / "records.sqlite")) as db:
            return db.execute("SELECT count(*) FROM extractions").fetchone()[0]

    with building(graph, path) as process:
        wait_for(lambda: extracted() > 200, process)
    assert hotels(graph) == 1
    assert graph.add(path).extracted < 1000
    assert graph.size().records == 1201


def test_readers_go_on_and_a_second_writer_is_refused(graph, new_file):
    graph.add(OLD)
    held = kg.Graph(graph.path).snapshot()
    condition = reaches(graph, "scratch")
    with building(graph, new_file) as process:
        wait_for(condition, process)
        process.send_signal(signal.SIGSTOP)
        assert hotels(kg.Graph(graph.path)) == 1
        with pytest.raises(kg.StaygraphError, match="another process is writing"):
            graph.add({"name": "Rival"})
        process.send_signal(signal.SIGCONT)
        seen = set()
        while process.poll() is None:
            seen.add(len(graph.query("SELECT ?h { ?h a sg:Accommodation }")))
        assert process.returncode == 0
    assert seen <= {1, 301}
    assert hotels(graph) == 301
    assert len(held.query("SELECT ?h { ?h a sg:Accommodation }")) == 1


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", str(disk)]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root on Linux")
    yield disk
    subprocess.run(["umount", "--lazy", str(disk)], check=True)


def test_a_full_disk(small_disk, new_file, staygraph, dump):
    graph = kg.Graph(small_disk / "graph")
    graph.add(OLD)
    old = dump(graph)
    filler = small_disk / "filler"
    for free_kilobytes in (0, 300, 1200, 2500):
        filler.unlink(missing_ok=True)
        filler.write_bytes(bytes(shutil.disk_usage(small_disk).free - free_kilobytes * 1024))
        result = staygraph("build", new_file, "--graph", graph.path)
        assert result.returncode == 2, result.stderr
        assert "check free space" in result.stderr.splitlines()[-1]
        assert "Traceback" not in result.stderr
        assert dump(kg.Graph(graph.path)) == old
    filler.unlink()
    graph.add(new_file)
    assert hotels(graph) == 301
