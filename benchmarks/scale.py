"""Times a whole build beside spaCy's NER, an update, and all that follows extraction at a larger size.

The graph stays in WORK/hotels.kg, for the other benchmarks.
"""

import argparse
import json
import shutil
import sys
from pathlib import Path
from random import Random

from measuring import STAYGRAPH, measure
from variation import varied_records, vary

from kg.records import Record, RecordKey
from kg.storage.directory import GraphDirectory
from kg.storage.ledger import StoredRecord

ADDED = 100


def build(data: Path, work: Path, hotels: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    graph = work / "hotels.kg"
    shutil.rmtree(graph, ignore_errors=True)
    records = list(varied_records(data, hotels + ADDED))
    for name, chosen in (("hotels.jsonl", records[:hotels]), ("added.jsonl", records[hotels:])):
        (work / name).write_text("".join(json.dumps(record) + "\n" for record in chosen), encoding="utf-8")
    words = sum(len(record["description"].split()) for record in records[:hotels])
    print(f"{hotels:,} records, {words:,} words", flush=True)
    print("build:", measure(*STAYGRAPH, "build", work / "hotels.jsonl", "--graph", graph), flush=True)
    peers = Path(__file__).with_name("peers.py")
    print("spaCy, NER alone:", measure(sys.executable, peers, "spacy", work / "hotels.jsonl"), flush=True)


def update(work: Path) -> None:
    graph = ("--graph", work / "hotels.kg")
    print("after extraction:", measure(*STAYGRAPH, "rebuild", *graph), flush=True)
    print(f"adding {ADDED} records:", measure(*STAYGRAPH, "build", work / "added.jsonl", *graph), flush=True)
    ids = [json.loads(line)["id"] for line in (work / "added.jsonl").read_text(encoding="utf-8").splitlines()]
    print("removing them:", measure(*STAYGRAPH, "remove", *ids, *graph), flush=True)


def multiply(work: Path, times: int) -> None:
    """Each copy of a record is varied, and shares the original's mentions."""
    larger = work / "larger.kg"
    shutil.rmtree(larger, ignore_errors=True)
    shutil.copytree(work / "hotels.kg", larger, ignore=shutil.ignore_patterns("derived"))
    random = Random(1)
    with GraphDirectory(larger).writing() as ledger, ledger.transaction():
        originals = list(ledger.records())
        for copy in range(1, times):
            ledger.put_records(
                StoredRecord(
                    RecordKey(each.key.source, f"{each.key.id}-{copy}"),
                    Record.from_json(vary(each.record.to_json(), random)),
                    each.texts,
                )
                for each in originals
            )
    print(
        f"after extraction, {times} times the records:",
        measure(*STAYGRAPH, "rebuild", "--graph", larger),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds hotels/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--hotels", type=int, default=26_787)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument(
        "--steps", nargs="+", choices=("build", "update", "multiply"), default=("build", "update", "multiply")
    )
    arguments = parser.parse_args()
    if "build" in arguments.steps:
        build(arguments.data, arguments.work, arguments.hotels)
    if "update" in arguments.steps:
        update(arguments.work)
    if "multiply" in arguments.steps:
        multiply(arguments.work, arguments.times)


if __name__ == "__main__":
    main()
