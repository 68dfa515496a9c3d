"""Times staygraph's reasoner and `reasonable` on one N-Triples file, and compares what they infer.

    staygraph export --asserted-only -o asserted.nt
    python benchmarks/reasoning.py asserted.nt

The file must hold the schema too. Each run is a process of its own (Linux). staygraph is timed until its
inferences are written to a file; `reasonable` until `reason()` returns its list of rdflib terms.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from itertools import permutations
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

# Left out of the run whose result is compared, but not of the timed runs.
BEYOND_REASONABLE = ("owl:propertyChainAxiom", "owl:withRestrictions")
W3C = "<http://www.w3.org/"


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the whole process, imports included
    megabytes: float


def usage_since(started: float) -> Usage:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return Usage(time.perf_counter() - started, time.process_time(), peak)


def lines_of(path: Path) -> str:
    """SQL for the triples of an N-Triples file with one space between terms."""
    return f"""SELECT split_part(line, ' ', 1) AS s, split_part(line, ' ', 2) AS p,
            line[len(s) + len(p) + 3 : -3] AS o
        FROM read_csv('{str(path).replace("'", "''")}', columns = {{line: 'VARCHAR'}}, delim = E'\\x01',
            quote = '', escape = '', header = false, auto_detect = false)"""


def run_staygraph(source: Path, target: Path, without: tuple[str, ...] = ()) -> Usage:
    import duckdb
    import pyoxigraph

    from ontology.reasoning import compile_rules, materialise
    from ontology.reasoning.terms import expand
    from ontology.schema import PREFIXES

    started = time.perf_counter()
    connection = duckdb.connect()
    connection.execute(f"CREATE TABLE asserted AS {lines_of(source)}")
    owl, rdf, rdfs, xsd = (f"<{PREFIXES[prefix]}" for prefix in ("owl", "rdf", "rdfs", "xsd"))
    axioms = connection.execute(
        f"""SELECT s, p, o FROM asserted
        WHERE s ^@ '_:' OR o ^@ '_:' OR o ^@ '{owl}' OR o ^@ '{rdfs}' OR p ^@ '{owl}' OR p ^@ '{xsd}'
            OR (p ^@ '{rdfs}' AND p <> '{rdfs}label>') OR p IN ('{rdf}first>', '{rdf}rest>')"""
    ).fetchall()
    dropped = set(map(expand, without))
    document = "".join(f"{s} {p} {o} .\n" for s, p, o in axioms if p not in dropped)
    schema = pyoxigraph.parse(document, pyoxigraph.RdfFormat.N_TRIPLES)
    materialise(connection, compile_rules(quad.triple for quad in schema))
    connection.execute(
        "COPY (SELECT s, p, o, '.' FROM inferred) TO $1 (FORMAT csv, DELIMITER ' ', QUOTE '', HEADER false)",
        [str(target)],
    )
    return usage_since(started)


def run_reasonable(source: Path, target: Path, gigabytes: int) -> Usage:
    import reasonable
    from rdflib import URIRef

    # Without a limit it can take all of the machine's memory.
    resource.setrlimit(resource.RLIMIT_AS, (gigabytes * 10**9,) * 2)
    # It reads only files named as Turtle, of which N-Triples is a subset.
    turtle = target.with_suffix(".ttl")
    turtle.unlink(missing_ok=True)
    turtle.symlink_to(source.resolve())
    started = time.perf_counter()
    reasoner = reasonable.PyReasoner()
    reasoner.load_file(str(turtle))
    closed = reasoner.reason()
    usage = usage_since(started)
    with target.open("w", encoding="utf-8") as file:
        file.writelines(f"<{s}> <{p}> <{o}> .\n" for s, p, o in closed if isinstance(o, URIRef))
    return usage


def in_own_process(run: Callable[..., Usage], *arguments: object) -> Usage:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(run, *arguments).result()


def measure(name: str, runs: int, run: Callable[..., Usage], *arguments: object) -> None:
    usages = [in_own_process(run, *arguments) for _ in range(runs)]
    seconds, cpu_seconds, megabytes = map(statistics.median, zip(*usages, strict=True))
    print(f"{name}: {seconds:.2f} s wall, {cpu_seconds:.2f} s CPU, {megabytes:,.0f} MB peak", flush=True)


def compare(source: Path, ours: Path, theirs: Path) -> bool:
    """Whether both infer the same types of, and links between, named things."""
    import duckdb

    def comparable(path: Path) -> str:
        return f"""(FROM ({lines_of(path)})
            WHERE starts_with(s, '<http') AND starts_with(o, '<http') AND NOT starts_with(o, '{W3C}')
                AND (NOT starts_with(p, '{W3C}') OR ends_with(p, '#type>'))
            EXCEPT {lines_of(source)})"""

    connection = duckdb.connect()
    connection.execute(f"CREATE TABLE staygraph AS {comparable(ours)}")
    connection.execute(f"CREATE TABLE reasonable AS {comparable(theirs)}")
    print(f"inferred by both: {len(connection.sql('FROM staygraph INTERSECT FROM reasonable')):,}")
    agree = True
    for one, other in permutations(["staygraph", "reasonable"]):
        extra = connection.sql(f"FROM {one} EXCEPT FROM {other} ORDER BY ALL")
        print(f"by {one} alone: {len(extra):,}", *map(" ".join, extra.limit(5).fetchall()), sep="\n  ")
        agree &= len(extra) == 0
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("triples", type=Path, help="asserted triples and schema, as an .nt file")
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    parser.add_argument("--gigabytes", type=int, default=16, help="address space that `reasonable` may use")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "staygraph.nt"), Path(folder, "reasonable.nt")
        measure("staygraph", options.runs, run_staygraph, options.triples, ours)
        try:
            measure("reasonable", options.runs, run_reasonable, options.triples, theirs, options.gigabytes)
        except (BrokenProcessPool, MemoryError):
            sys.exit(f"reasonable stopped with {options.gigabytes} GB allowed: use a smaller file to compare")
        in_own_process(run_staygraph, options.triples, ours, BEYOND_REASONABLE)
        if not compare(options.triples, ours, theirs):
            sys.exit("the results differ")


if __name__ == "__main__":
    main()
