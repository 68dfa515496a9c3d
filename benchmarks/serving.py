"""Times the named queries, the endpoint, many clients at once, and the Turtle export (Linux).

    python benchmarks/serving.py GRAPH [--rdflib] [--oxigraph] [--clients] [--export]

Without a flag, all four run. Required parameters are the graph's own most common values. Both sides get the
same plain SPARQL and the same triples. rdflib gets no evidence, which would not fit its memory, and has no
geof: functions, so those queries are left out there. A time is the median of up to 5 runs.
"""

import argparse
import json
import re
import shutil
import signal
import socket
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import rdflib
from servers import process_of, staygraph_server

import kg
import queries
from kg.snapshot import Snapshot

RDFLIB_CAP_SECONDS = 20
CLIENTS = 16
NOT_IN_RDFLIB = re.compile(r"geof:\w|GRAPH sg:evidence")
HEADERS = {"Content-Type": "application/sparql-query", "Accept": "application/sparql-results+json"}


class CappedError(BaseException):
    """Not an Exception, which rdflib may take for an error in a filter."""


def workload(snapshot: Snapshot) -> dict[str, str]:
    """Each named query as plain SPARQL, with its prefixes."""

    def commonest(pattern: str) -> str:
        sparql = f"SELECT ?it {{ {pattern} }} GROUP BY ?it ORDER BY DESC(COUNT(*)) ?it LIMIT 1"
        return str(snapshot.query(sparql)[0]["it"])

    city = commonest("?it a sg:City ; sg:latitude ?latitude . ?hotel sg:isLocated ?it")
    sight = commonest("?it a sg:Sight . ?proximity sg:toPlace ?it")
    values: dict[str, object] = {
        "place": city,
        "hotel": commonest("?it sg:hasProximity ?proximity ; a sg:Accommodation"),
        "facility": "SwimmingPool",
        "facilities": ["SwimmingPool", "Parking"],
        "text": "garden",
        **{axis: commonest(f"<{city}> sg:{axis} ?it") for axis in ("latitude", "longitude")},
    }
    prefixes, texts = snapshot.settings.prefixes, {}
    for template in queries.named_queries():
        given = {each.name: values[each.name] for each in template.parameters if each.is_required}
        if "place" in given and "sg:toPlace" in template.text:
            given["place"] = sight
        text = queries.prepare(snapshot.store, template.name, prefixes, given)
        texts[template.name] = "".join(f"PREFIX {p}: <{iri}>\n" for p, iri in prefixes.items()) + text
    return texts


def timed(work: Callable[[], int]) -> tuple[float, int]:
    """Seconds, and the rows that `work` counts. What is slow runs only once."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 2:
        started = time.perf_counter()
        rows = work()
        times.append(time.perf_counter() - started)
    return statistics.median(times), rows


def report(name: str, ours: tuple[float, int], theirs: tuple[float, int | None], ratio: float) -> None:
    note = "  capped" if theirs[1] is None else "" if ours[1] == theirs[1] else f"  BUT THEIRS: {theirs[1]:,}"
    print(f"{name:34}{ours[0] * 1e3:10.1f} ms{theirs[0] * 1e3:10.1f} ms{ratio:8.2f}x{ours[1]:9,} rows{note}")


def against_rdflib(graph: kg.Graph, texts: dict[str, str], scratch: Path) -> None:
    def cap(*_: object) -> None:
        raise CappedError

    def rows_here(text: str) -> int:
        return len(list(graph.query(text)))

    def rows_there(text: str) -> int:
        signal.alarm(RDFLIB_CAP_SECONDS)
        try:
            return len(list(dataset.query(text)))
        finally:
            signal.alarm(0)

    print(f"\nNamed queries: staygraph, rdflib (capped at {RDFLIB_CAP_SECONDS} s, which counts as its time)")
    graph.export(scratch / "graph.nt")
    dataset = rdflib.Graph().parse(scratch / "graph.nt")
    signal.signal(signal.SIGALRM, cap)
    ratios = []
    for name, text in texts.items():
        if NOT_IN_RDFLIB.search(text):
            print(f"{name:34}left out: rdflib cannot run it")
            continue
        ours = timed(partial(rows_here, text))
        try:
            theirs: tuple[float, int | None] = timed(partial(rows_there, text))
        except CappedError:
            theirs = RDFLIB_CAP_SECONDS, None
        ratios.append(theirs[0] / ours[0])
        report(name, ours, theirs, ratios[-1])
    print(
        f"{statistics.geometric_mean(ratios):.1f}x as fast (goal: 20); at least {min(ratios):.1f}x (goal: 1)"
    )


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=120))


def post(connection: HTTPConnection, text: str) -> bytes:
    connection.request("POST", "/sparql", text.encode(), HEADERS)
    response = connection.getresponse()
    body = response.read()
    if response.status != 200:
        raise HTTPException(f"{response.status} {body[:200]!r}")
    return body


@contextmanager
def oxigraph_server(store: Path, scratch: Path) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    copy, program = shutil.copytree(store, scratch / "store"), Path(sys.executable).with_name("oxigraph")
    with process_of(program, "serve-read-only", "--location", copy, "--bind", f"127.0.0.1:{port}"):
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield port


def against_oxigraph(graph: kg.Graph, texts: dict[str, str], scratch: Path) -> None:
    def fetch(port: int, text: str) -> int:
        with connect(port) as connection:
            return len(post(connection, text))

    def measure(port: int, text: str) -> tuple[float, int]:
        with connect(port) as connection:
            rows = len(json.loads(post(connection, text))["results"]["bindings"])
        return timed(partial(fetch, port, text))[0], rows

    print("\nThe endpoint, with a connection for each request: staygraph, oxigraph serve-read-only")
    ratios = []
    with (
        staygraph_server(graph.path) as our_port,
        oxigraph_server(graph.snapshot().generation.store, scratch) as their_port,
    ):
        await_indexes(our_port)
        for name, text in texts.items():
            ours, theirs = measure(our_port, text), measure(their_port, text)
            ratios.append(ours[0] / theirs[0])
            report(name, ours, theirs, ratios[-1])
    print(f"{statistics.geometric_mean(ratios):.2f}x the time (goal: 1.5); at most {max(ratios):.2f}x")


def await_indexes(port: int) -> None:
    """A new server prepares its search in the background, which would disturb the timings."""
    with connect(port) as connection:
        connection.request("GET", "/api/search?q=pool")
        connection.getresponse().read()


def many_clients(graph: kg.Graph, texts: dict[str, str], seconds: float) -> None:
    rota = list(texts.values())
    times: list[float] = []
    errors: list[str] = []

    def client(turn: int) -> None:
        with connect(port) as connection:
            while (started := time.perf_counter()) < end:
                turn += 1
                try:
                    post(connection, rota[turn % len(rota)])
                except (OSError, HTTPException) as error:
                    errors.append(str(error))
                    connection.close()
                times.append(time.perf_counter() - started)

    with staygraph_server(graph.path) as port, ThreadPoolExecutor(CLIENTS) as clients:
        await_indexes(port)
        end = time.perf_counter() + seconds
        list(clients.map(client, range(0, 2 * CLIENTS, 2)))
    cuts = statistics.quantiles(times, n=20)
    print(f"\n{CLIENTS} clients for {seconds:g} s: {len(times):,} queries, {len(errors):,} errors (goal: 0)")
    print(f"median {cuts[9] * 1e3:.0f} ms, 95th percentile {cuts[18] * 1e3:.0f} ms")
    for message, count in Counter(errors).most_common(5):
        print(f"{count:,} times: {message}")


def usage(work: Callable[[], Any]) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the process. getrusage would give the parent's."""
    started = time.perf_counter()
    work()
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    return time.perf_counter() - started, int(peak) * 1024 / 1e6


def export_here(path: Path, output: Path, options: dict[str, bool]) -> tuple[float, float]:
    return usage(partial(kg.Graph(path).export, output, **options))


def export_there(triples: Path, output: Path) -> tuple[float, float]:
    return usage(partial(rdflib.Graph().parse(triples).serialize, output, "turtle"))


def turtle_export(graph: kg.Graph, scratch: Path) -> None:
    def run(name: str, work: Callable[..., tuple[float, float]], *arguments: object) -> float:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes = process.submit(work, *arguments).result()
        print(
            f"{name:34}{seconds:8.2f} s{megabytes:8.0f} MB peak{output.stat().st_size / 1e6:8.0f} MB written"
        )
        return seconds

    print("\nTurtle export, one run each in a new process. The time that rdflib takes to load is left out.")
    output = scratch / "graph.ttl"
    graph.export(scratch / "graph.nt")
    run("staygraph --asserted-only", export_here, graph.path, output, {"asserted_only": True})
    ours = run("staygraph", export_here, graph.path, output, {})
    run("staygraph --evidence", export_here, graph.path, output, {"evidence": True})
    print(f"{run('rdflib', export_there, scratch / 'graph.nt', output) / ours:.1f}x as fast (goal: 4)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph", type=kg.Graph)
    for section in (sections := ("oxigraph", "clients", "export", "rdflib")):
        parser.add_argument(f"--{section}", dest="sections", action="append_const", const=section)
    parser.add_argument("--seconds", type=float, default=60, help="how long the clients ask")
    parser.add_argument("--only", default="", help="a regular expression for the names of the queries")
    options = parser.parse_args()
    graph = options.graph
    texts = {name: text for name, text in workload(graph.snapshot()).items() if re.search(options.only, name)}
    print(graph.size())
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "oxigraph": partial(against_oxigraph, graph, texts, Path(folder)),
            "clients": partial(many_clients, graph, texts, options.seconds),
            "export": partial(turtle_export, graph, Path(folder)),
            "rdflib": partial(against_rdflib, graph, texts, Path(folder)),
        }
        for section in options.sections or sections:
            runs[section]()


if __name__ == "__main__":
    main()
