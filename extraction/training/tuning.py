"""Sets the cascade's threshold and the calibration of confidence, on passages that were held back."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from extraction.extractor import Extractor, log_odds
from extraction.mentions import Passage
from extraction.model_files import Settings
from extraction.scoring import score
from extraction.training.evaluation import compare, judged

_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_BOTH_EVERYWHERE = Settings(sure_above=1.0)
_TOLERATED_LOSS = 0.002
"""Of fact F1, against both networks reading everything."""


def tune(model: Path, passages: Sequence[Passage]) -> Settings:
    """The lowest threshold that costs next to no accuracy, and the calibration that goes with it."""

    def fact_f1(settings: Settings) -> float:
        return score(compare(Extractor(model, settings), passages))["fact"].f1

    floor = fact_f1(_BOTH_EVERYWHERE) - _TOLERATED_LOSS
    settings = next((s for s in map(Settings, _THRESHOLDS) if fact_f1(s) >= floor), _BOTH_EVERYWHERE)
    confidences, verdicts = judged(compare(Extractor(model, settings), passages))
    odds, right = torch.tensor(list(map(log_odds, confidences))), torch.tensor(verdicts, dtype=torch.float32)
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimiser = torch.optim.Adam([line], lr=0.02)
    for _ in range(500):
        optimiser.zero_grad()
        torch.autograd.backward(binary_cross_entropy_with_logits(odds * line[0] + line[1], right))
        optimiser.step()
    slope, intercept = (round(value, 3) for value in line.tolist())
    return replace(settings, slope=slope, intercept=intercept)
