"""Servers on loopback, for the benchmarks that need one."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def process_of(*command: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def staygraph_server(graph: Path, *options: str) -> Iterator[int]:
    """Gives the port."""
    with process_of(sys.executable, "-m", "kg", "serve", "--graph", graph, "--port", 0, *options) as process:
        assert process.stdout
        if not (found := re.search(r"http://127.0.0.1:(\d+)", process.stdout.readline())):
            raise SystemExit("staygraph serve did not start")
        yield int(found[1])
