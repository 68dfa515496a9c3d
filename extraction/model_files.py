"""The files of a model directory."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from os import PathLike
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
    """The small network's answer stands for a sentence where it is this sure of everything.

    With 0 the large network never runs; with None it runs alone.
    """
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


@dataclass(frozen=True, slots=True)
class Model:
    """A model directory, and how to run it."""

    directory: Path
    settings: Settings

    @classmethod
    def at(cls, directory: str | PathLike[str] | None = None, fast: bool = False) -> Self:
        """`fast` leaves everything to the small network, where the model has one."""
        path = Path(directory or SHIPPED_MODEL)
        settings = Settings.read(path)
        return cls(path, replace(settings, sure_above=0.0) if fast and settings.sure_above else settings)

    def fingerprint(self) -> str:
        """Changes whenever the model's answers could."""
        digest = hashlib.sha256(repr(self.settings).encode())
        for name in (TOKENIZER, TERMS, VECTORS, SCALES, LARGE, SMALL):
            if (self.directory / name).exists():
                digest.update((self.directory / name).read_bytes())
        return digest.hexdigest()
