from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel

from extraction import model_files
from extraction.extractor import Extractor
from extraction.mentions import Mention
from extraction.model_files import SHIPPED_MODEL, Settings
from extraction.scoring import Comparison, Tally, score
from extraction.training.augment import Augmenter
from extraction.training.corpus import Corpus
from extraction.training.evaluation import compare
from extraction.training.inline_labels import MarkupError, parse_markup, read_markup
from extraction.training.loop import Schedule
from extraction.training.recipe import Plan, Recipe

SOL = parse_markup(
    "[Sol|H] is 2 km from [Wat Arun|near 2000m] and has free [parking|Parking free] "
    "but no [lift|no Elevator]. The [Luna|H @a] has a [pool|SwimmingPool @a].",
    "Sol",
)


@pytest.fixture(scope="module")
def written():
    return [
        p
        for path in sorted((Path(__file__).parents[2] / "corpus/written").glob("*.txt"))
        for p in read_markup(path)
    ]


def test_inline_labels_become_offsets():
    assert SOL.text[17:25] == "Wat Arun"
    assert SOL.mentions[1] == Mention(17, 25, "LOCATION", "isNear", metres=2000)
    assert SOL.mentions[-1].of == SOL.mentions[-2].start
    with pytest.raises(MarkupError, match="Poool"):
        parse_markup("A [pool|Poool].", None)


def test_augmenting_keeps_labels_on_their_words(written):
    augmenter, random = Augmenter(written, {}), Random(0)
    varied = [augmenter.vary(passage, random) for passage in written]
    assert sum(new != old for new, old in zip(varied, written, strict=True)) > len(written) / 2
    for passage in varied:
        hotels = {m.start for m in passage.mentions if m.label == "HOTEL"}
        for mention in passage.mentions:
            words = passage.text[mention.start : mention.end]
            assert words and words == words.strip(), passage
            assert mention.of is None or mention.of in hotels


def test_scoring_counts_a_wrong_owner_as_a_wrong_fact():
    found = [*SOL.mentions[:-1], replace(SOL.mentions[-1], of=None)]
    comparison = Comparison(SOL, found)
    assert comparison.tallies()["entity"] == Tally(6, 6, 6)
    assert comparison.tallies()["fact"] == Tally(3, 4, 4)
    assert comparison.verdicts() == [True] * 5 + [False]


def test_both_networks_learn_a_tiny_set_and_survive_export(tmp_path):
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(str(SHIPPED_MODEL / model_files.TOKENIZER))
    size = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=tokenizer.get_vocab_size(), **size)).save_pretrained(tmp_path / "encoder")
    tokenizer.save(str(tmp_path / "encoder/tokenizer.json"))
    corpus = Corpus({"tiny": [SOL] * 150}, {"plain": [replace(SOL, mentions=())]}, {}, [])
    schedule = Schedule(epochs=3, rate=2e-3, new_rate=1e-2, batch_pieces=100)

    def trained():
        recipe = Recipe(corpus, tmp_path / "work", Plan(*[schedule] * 4), str(tmp_path / "encoder"))
        return recipe.small_step(recipe.second_step()).parent

    model = trained()
    for threshold in (None, 0.0):
        tallies = score(compare(Extractor(model, Settings(threshold)), [SOL]))
        assert [tallies[measure].f1 for measure in ("exact", "fact", "fee", "metres")] == [1] * 4
    finished = (tmp_path / "work/second.pt").stat().st_mtime_ns, (model / model_files.LARGE).read_bytes()
    trained()
    assert (
        (tmp_path / "work/second.pt").stat().st_mtime_ns,
        (model / model_files.LARGE).read_bytes(),
    ) == finished
