"""Runs a peer over the descriptions of a JSON Lines file, in one process for each core.

python benchmarks/peers.py spacy|bert FILE
"""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SPACY_MODEL = os.environ.get("SPACY_MODEL", "en_core_web_sm")


def run_spacy(texts: list[str]) -> int:
    import spacy

    nlp = spacy.load(SPACY_MODEL, enable=["ner"])
    return sum(len(doc.ents) for doc in nlp.pipe(texts, batch_size=32))


def run_bert(texts: list[str]) -> int:
    import torch
    from transformers import pipeline

    torch.set_num_threads(1)
    ner = pipeline("token-classification", "dslim/bert-base-NER", aggregation_strategy="simple", stride=16)
    return sum(len(ner(text)) for text in texts)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        descriptions = [json.loads(line)["description"] for line in lines]
    cores = len(os.sched_getaffinity(0))
    with ProcessPoolExecutor(cores) as pool:
        shares = [descriptions[core::cores] for core in range(cores)]
        print(sum(pool.map({"spacy": run_spacy, "bert": run_bert}[sys.argv[1]], shares)), "entities")
