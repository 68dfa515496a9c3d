"""A logistic model of whether two listings with coordinates are one hotel."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kg.resolve.hotels.features import FEATURES

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Model:
    bias: float
    weights: tuple[float, ...]

    @classmethod
    def load(cls) -> "Model":
        saved = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
        return cls(saved["bias"], tuple(saved[feature] for feature in FEATURES))

    def save(self) -> None:
        saved = {"bias": self.bias, **dict(zip(FEATURES, self.weights, strict=True))}
        WEIGHTS_FILE.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")

    def log_odds(self, features: NDArray[np.float64]) -> NDArray[np.float64]:
        # Rounded, so that the last bit of a sum cannot reorder two merges on another processor.
        odds: NDArray[np.float64] = self.bias + (features * self.weights).sum(axis=1)
        return odds.round(6)
