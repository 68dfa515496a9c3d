"""Times the whole of `staygraph extract` beside spaCy's and BERT-base's NER, on the same texts and cores."""

import argparse
import json
import statistics
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measuring import STAYGRAPH, measure

PEERS = (sys.executable, Path(__file__).with_name("peers.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds hotels/")
    parser.add_argument("--records", type=int, default=3000)
    arguments = parser.parse_args()
    lines = (
        line for path in sorted(arguments.data.glob("hotels/*.jsonl")) for line in path.open(encoding="utf-8")
    )
    distinct = list({record["description"]: record for record in map(json.loads, lines)}.values())
    records = Random(0).sample(distinct, arguments.records)
    with TemporaryDirectory() as folder:

        def saved(count: int) -> tuple[Path, int]:
            path = Path(folder, f"{count}.jsonl")
            path.write_text(
                "".join(json.dumps(record) + "\n" for record in records[:count]), encoding="utf-8"
            )
            return path, sum(len(record["description"].split()) for record in records[:count])

        path, words = saved(len(records))
        print(f"{len(records):,} records, {words:,} words")
        for title, command in (
            ("staygraph extract", (*STAYGRAPH, "extract")),
            ("staygraph extract --fast", (*STAYGRAPH, "extract", "--fast")),
            ("spaCy en_core_web_sm, NER alone", (*PEERS, "spacy")),
        ):
            usage = measure(*command, path)
            print(f"{title}: {words / usage.seconds:,.0f} words/s; {usage}", flush=True)
        # BERT gets a sample, so its start-up is timed apart and taken off.
        (few, few_words), (some, some_words) = saved(2), saved(60)
        start_up = measure(*PEERS, "bert", few).seconds
        seconds = measure(*PEERS, "bert", some).seconds - start_up
        print(f"BERT-base: {(some_words - few_words) / seconds:,.0f} words/s")
        cold = statistics.median(measure(*STAYGRAPH, "extract", saved(1)[0]).seconds for _ in range(5))
        print(f"one record from a cold start: {cold:.2f} s")


if __name__ == "__main__":
    main()
