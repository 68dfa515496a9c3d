"""Scores a model on the dev set, source by source, and on reviews from a source that it has never seen."""

import argparse
from dataclasses import replace
from pathlib import Path

from extraction.extractor import Extractor
from extraction.model_files import SHIPPED_MODEL, Settings
from extraction.training.corpus import load_corpus
from extraction.training.evaluation import compare, score_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds hotels/, labelled/ and text/")
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL)
    arguments = parser.parse_args()
    corpus = load_corpus(arguments.data, Path(__file__).parents[1] / "corpus")
    settings = Settings.read(arguments.model)
    for title, threshold in (("default", settings.sure_above), ("--fast", 0.0)):
        extractor = Extractor(arguments.model, replace(settings, sure_above=threshold))
        dev = {f"dev: {source}": compare(extractor, passages) for source, passages in corpus.dev.items()}
        whole = {
            "dev": [each for source in dev.values() for each in source],
            "unseen": compare(extractor, corpus.fresh),
        }
        print(
            title, score_table(whole | dev if title == "default" else whole), sep="\n", end="\n\n", flush=True
        )


if __name__ == "__main__":
    main()
