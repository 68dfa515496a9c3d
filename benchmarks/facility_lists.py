"""Precision of the facility-list reader on a judged sample of real entries.

    python benchmarks/facility_lists.py DATA_FOLDER [--show]

Each line of corpus/labels/facility-lists.jsonl points at an entry (`file`, `row`, `position`) and holds the
readings that a model judged `right`, and whether it `is_facility`. Any other reading counts as wrong.
"""

import argparse
import ast
import csv
import json
from collections import Counter
from functools import cache
from pathlib import Path

from extraction.fields.facility_list import ListedFacility, read_facility_entry
from ontology.schema import SG, Schema
from ontology.vocabulary import Vocabulary

VERDICTS = Path(__file__).parents[1] / "corpus" / "labels" / "facility-lists.jsonl"


@cache
def facility_lists(path: Path) -> list[list[str]]:
    """The entries of each row of a file."""
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".txt":
            return [[line.strip()] for line in file]
        if path.suffix == ".jsonl":
            return [json.loads(line).get("facility") or [] for line in file]
        if path.suffix == ".csv":
            cells = [row["amenities"] for row in csv.DictReader(file)]
            return [ast.literal_eval(cell) if cell.startswith("[") else cell.split("|") for cell in cells]
        values = [row.get("Facilities") or row.get("amenities") or [] for row in json.load(file)]
    return [[e for group in v.values() for e in group] if isinstance(v, dict) else v for v in values]


def reading(facility: ListedFacility) -> str:
    """For example "Parking paid" or "no Elevator"."""
    name = (facility.facility_class or "unclassified").removeprefix(SG)
    return " ".join(filter(None, ["" if facility.present else "no", name, facility.fee]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Precision of the facility-list reader.")
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--show", action="store_true", help="print the readings that count as wrong")
    arguments = parser.parse_args()
    vocabulary = Vocabulary(Schema.load())
    counts: Counter[str] = Counter()
    for line in VERDICTS.read_text(encoding="utf-8").splitlines():
        verdict = json.loads(line)
        entry = facility_lists(arguments.data / verdict["file"])[verdict["row"]][verdict["position"]]
        found = read_facility_entry(entry, vocabulary)
        wrong = [each for each in found if reading(each) not in verdict["right"]]
        counts.update(
            entries=1,
            read=bool(found),
            read_rightly=bool(found) and not wrong,
            missed=verdict["is_facility"] and not found,
            facts=len(found),
            right=len(found) - len(wrong),
            classified=sum(each.facility_class is not None for each in found),
            classified_rightly=sum(each.facility_class is not None and each not in wrong for each in found),
        )
        if wrong and arguments.show:
            print(f"{entry!r}: {', '.join(map(reading, wrong))}")
    for name, part, whole in [
        ("precision, by fact", "right", "facts"),
        ("precision, by entry", "read_rightly", "read"),
        ("precision of classified facts", "classified_rightly", "classified"),
        ("facts with a class", "classified", "facts"),
        ("entries wrongly dropped", "missed", "entries"),
    ]:
        print(f"{name:30} {counts[part] / counts[whole]:.3f} ({counts[part]}/{counts[whole]})")


if __name__ == "__main__":
    main()
