"""The files of a model directory."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from ontology.errors import StaygraphError

SHIPPED_MODEL = Path(__file__).parent / "model"
TOKENIZER, VECTORS, SCALES = "tokenizer.json", "vectors.npy", "scales.npy"
LARGE, SMALL, SETTINGS, TERMS = "large.onnx", "small.onnx", "settings.json", "terms.json"


class ModelError(StaygraphError):
    pass


@dataclass(frozen=True, slots=True)
class Settings:
    sure_above: float | None = None
    """The small network's answer stands for a sentence where it is this sure of everything. None: never."""
    slope: float = 1.0
    intercept: float = 0.0
    """Calibration: a straight line from the networks' log-odds to true ones."""

    @classmethod
    def read(cls, directory: Path) -> Self:
        for name in (SETTINGS, TOKENIZER, VECTORS, SCALES, TERMS, LARGE):
            if not (directory / name).is_file():
                raise ModelError(f"{directory} has no {name}; give --model a directory that training wrote")
        try:
            return cls(**json.loads((directory / SETTINGS).read_bytes()))
        except (ValueError, TypeError) as error:
            raise ModelError(f"{directory / SETTINGS}: {error}; train the model with this release") from error

    def write(self, directory: Path) -> None:
        (directory / SETTINGS).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


def fingerprint(directory: Path) -> str:
    """Changes whenever the model's answers could."""
    digest = hashlib.sha256(repr(Settings.read(directory)).encode())
    for name in (TOKENIZER, TERMS, VECTORS, SCALES, LARGE, SMALL):
        if (directory / name).exists():
            digest.update((directory / name).read_bytes())
    return digest.hexdigest()
