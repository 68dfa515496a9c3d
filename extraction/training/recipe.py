"""How the shipped model is made. Each step resumes from its checkpoint."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from tqdm import tqdm
from transformers.utils.hub import cached_file

from extraction import mentions as m
from extraction import model_files
from extraction.mentions import Mention, Passage
from extraction.model_files import Model, Settings
from extraction.network.inputs import WordReader
from extraction.network.lexicon import ontology_terms
from extraction.training.augment import Augmenter
from extraction.training.corpus import Corpus
from extraction.training.examples import Example, make_example
from extraction.training.export import export_network, export_pieces
from extraction.training.loop import Schedule, fit
from extraction.training.networks import Large, Small
from extraction.workers import extract_all
from ontology.schema import Schema
from ontology.vocabulary import Vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LEFT_OUT = ("seattle", "ott-chicago", "berlitz")
"""Owners' blurbs, reviews and guide pages: the first step never sees them, and is scored on them."""
_TEMPLATED = {"booking-france": 0.35, "dstc9-faq": 0.4, "nigeria": 0.5, "thai": 0.5}
"""Sources that repeat themselves, and the share of each that an epoch draws."""
_HARDEST = {"berlitz": 4.0, "written-contrasts": 2.0, "written-drills": 1.5, "written-guides": 1.3}
_HELD_BACK_PERCENT = 4
_TAUGHT_PER_SOURCE = 700

Sources = Mapping[str, list[Passage]]


@dataclass(frozen=True, slots=True)
class Plan:
    first: Schedule = Schedule(epochs=4, rate=3e-4, new_rate=2e-3)  # noqa: RUF009 (frozen)
    second: Schedule = Schedule(epochs=6, rate=2.5e-4, new_rate=2e-3)  # noqa: RUF009
    third: Schedule = Schedule(epochs=3, rate=1.3e-4, new_rate=1e-3)  # noqa: RUF009
    small: Schedule = Schedule(epochs=10, rate=0, new_rate=5e-3, batch_pieces=1500)  # noqa: RUF009


class Recipe:
    def __init__(self, corpus: Corpus, work: Path, plan: Plan, encoder: str = ENCODER) -> None:
        torch.manual_seed(0)
        work.mkdir(parents=True, exist_ok=True)
        self._corpus, self._work, self._plan = corpus, work, plan
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._tokenizer = Tokenizer.from_file(str(cached_file(encoder, model_files.TOKENIZER)))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._terms = ontology_terms(Vocabulary(Schema.load()))
        self._reader = WordReader(self._tokenizer, self._terms)
        self._large = Large(encoder)
        self._training = {s: [p for p in ps if not is_held_back(p)] for s, ps in corpus.labelled.items()}

    def first_step(self) -> Path:
        """The large network, on all but the sources left out."""
        sources = {source: passages for source, passages in self._training.items() if source not in LEFT_OUT}
        return self._train_large(sources, _TEMPLATED, self._plan.first, "first")

    def second_step(self) -> Path:
        """The same network, trained further on every source."""
        return self._train_large(self._training, _TEMPLATED, self._plan.second, "second")

    def third_step(self) -> Path:
        """Further again, mostly on the written text, where owners and negations are hardest."""
        shares = {s: 0.6 * _TEMPLATED.get(s, 1) for s in self._training if not s.startswith("written")}
        return self._train_large(self._training, shares | _HARDEST, self._plan.third, "third")

    def small_step(self, teacher: Path) -> Path:
        """The small network, which learns from the labels and the teacher's reading of unlabelled text."""
        taught = {f"taught-{source}": self._taught(source, teacher) for source in self._corpus.unlabelled}
        vectors = self._large.piece_vectors.to(self._device)
        small = Small(vectors.shape[1]).to(self._device)
        draw = self._drawer(self._training | taught, {})
        fit(small, vectors, draw, self._plan.small, self._work / "small.pt")
        export_network(small, vectors.shape[1], teacher / model_files.SMALL)
        return teacher / model_files.SMALL

    def held_back(self) -> list[Passage]:
        return [p for passages in self._corpus.labelled.values() for p in passages if is_held_back(p)]

    def _taught(self, source: str, teacher: Path) -> list[Passage]:
        passages = self._corpus.unlabelled[source]
        passages = Random(0).sample(passages, min(len(passages), _TAUGHT_PER_SOURCE))
        saved = self._work / f"taught-{source}.json"
        if not saved.exists():
            found = tqdm(
                extract_all(passages, Model.at(teacher)), f"labelling {source}", len(passages), mininterval=10
            )
            saved.write_text(json.dumps([[mention.to_json() for mention in each.mentions] for each in found]))
        return [
            replace(passage, mentions=tuple(map(Mention.from_json, mentions)))
            for passage, mentions in zip(passages, json.loads(saved.read_text()), strict=True)
            if mentions
        ]

    def _train_large(
        self, sources: Sources, shares: Mapping[str, float], schedule: Schedule, name: str
    ) -> Path:
        large = self._large.to(self._device)
        draw = self._drawer(sources, shares)
        fit(large, large.piece_vectors, draw, schedule, self._work / f"{name}.pt")
        directory = self._work / name
        export_pieces(self._tokenizer, self._terms, large.piece_vectors, directory)
        export_network(large, large.piece_vectors.shape[1], directory / model_files.LARGE)
        Settings().write(directory)
        return directory

    def _drawer(self, sources: Sources, shares: Mapping[str, float]) -> Callable[[Random], list[Example]]:
        augmenter = Augmenter(
            (p for passages in sources.values() for p in passages),
            {kind: names for kind, names in self._terms.items() if kind in m.CONCEPTS},
        )

        def draw(random: Random) -> list[Example]:
            return [
                make_example(augmenter.vary(passage, random), self._reader)
                for source, passages in sources.items()
                for passage in passages
                for _ in range(int(shares.get(source, 1) + random.random()))
            ]

        return draw


def is_held_back(passage: Passage) -> bool:
    """A few labelled passages are never trained on; they calibrate the confidence."""
    return zlib.crc32(passage.text.encode()) % 100 < _HELD_BACK_PERCENT
