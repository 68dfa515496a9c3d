"""Writes trained networks as the int8 files of a model directory."""

import json
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from extraction import model_files
from extraction.network.inputs import FEATURE_VALUES, WINDOW_PIECES
from extraction.network.lexicon import Terms


def export_pieces(tokenizer: Tokenizer, terms: Terms, piece_vectors: Tensor, directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(directory / model_files.TOKENIZER), pretty=False)
    (directory / model_files.TERMS).write_text(json.dumps(terms) + "\n", encoding="utf-8")
    vectors = piece_vectors.detach().cpu().numpy()
    scales = np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-8) / 127
    np.save(directory / model_files.VECTORS, np.round(vectors / scales).astype(np.int8))
    np.save(directory / model_files.SCALES, scales)


def export_network(network: nn.Module, vector_width: int, path: Path) -> None:
    example = (torch.zeros(1, 9, vector_width), torch.zeros(1, 9, len(FEATURE_VALUES), dtype=torch.int64))
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        traced, fused = Path(folder, "traced.onnx"), Path(folder, "fused.onnx")
        torch.onnx.export(
            network.cpu().eval(),
            example,
            traced,
            input_names=["vectors", "features"],
            output_names=["outputs"],
            dynamic_axes={name: {1: "pieces"} for name in ("vectors", "features", "outputs")},
            opset_version=17,
            dynamo=False,
        )
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(fused)
        onnxruntime.InferenceSession(traced, options)
        _drop_unused_positions(fused)
        # Seven-bit weights: with eight, sums overflow on processors without VNNI, and results would differ.
        quantize_dynamic(
            fused,
            path,
            op_types_to_quantize=["MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )


def _drop_unused_positions(path: Path) -> None:
    """No window is long enough to reach them. RoBERTa counts from 2, and a window has two more pieces."""
    model = onnx.load(path)
    for weight in model.graph.initializer:
        if weight.name.endswith("position_embeddings.weight"):
            used = onnx.numpy_helper.to_array(weight)[: WINDOW_PIECES + 4]
            weight.CopyFrom(onnx.numpy_helper.from_array(used, weight.name))
    del model.graph.value_info[:]
    onnx.save(model, path)
