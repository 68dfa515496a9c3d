"""Runs a model directory's networks with ONNX Runtime."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from extraction import model_files
from extraction.network.inputs import Floats, WordReader, Words


class Pieces:
    """The word pieces that both networks share, with their vectors as int8 rows and a scale for each."""

    def __init__(self, directory: Path) -> None:
        self.terms = json.loads((directory / model_files.TERMS).read_bytes())
        self.reader = WordReader(Tokenizer.from_file(str(directory / model_files.TOKENIZER)), self.terms)
        self.rows = np.load(directory / model_files.VECTORS)
        self.scales = np.load(directory / model_files.SCALES)


class Network:
    def __init__(self, path: Path, pieces: Pieces) -> None:
        self._path = path
        self._pieces = pieces

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Cores are used by worker processes, which scale better than threads on inputs this small.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        return onnxruntime.InferenceSession(self._path, options, providers=["CPUExecutionProvider"])

    def run(self, words: Words) -> Floats:
        """One row of outputs for each word.

        Windows run one at a time: int8 scales are set for a whole batch, so in a batch one text would change
        the result of another.
        """
        outputs = []
        for window in self._pieces.reader.windows(words):
            vectors = self._pieces.rows[window.pieces] * self._pieces.scales[window.pieces]
            (result,) = self._session.run(None, {"vectors": vectors[None], "features": window.features[None]})
            outputs.append(result[0, window.first_pieces])
        return np.concatenate(outputs)
