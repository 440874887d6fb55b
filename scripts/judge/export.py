"""Writes the trained network as one small ONNX file that gives calibrated chances."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from scripts.judge.model import INPUTS, Network


class _Calibrated(nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        stances, prevents, sentences = self.network(*inputs)
        return (stances / self.temperature).softmax(-1), prevents.sigmoid(), sentences.softmax(-1)


def temperature(logits: Tensor, wanted: Tensor) -> float:
    """The one that makes held-out labels likeliest (Guo et al. 2017)."""
    return min((n / 20 for n in range(10, 61)), key=lambda t: cross_entropy(logits / t, wanted))


def export(
    network: Network, heat: float, tokenizer: Tokenizer, sample: Mapping[str, Tensor], path: Path
) -> None:
    network.encoder.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "full.onnx")
        torch.onnx.export(
            _Calibrated(network, heat).eval(),
            tuple(sample[name][None] for name in INPUTS),
            full,
            input_names=list(INPUTS),
            dynamic_axes={name: {1: "length"} for name in INPUTS[:-1]},
            opset_version=18,
            dynamo=False,
        )
        # Seven bits, since eight overflow on processors without VNNI.
        quantize_dynamic(
            full, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    model = onnx.load(path)
    for node in model.graph.node:
        # The exporter notes the source file of each node.
        node.ClearField("doc_string")
        node.ClearField("metadata_props")
    onnx.helper.set_model_props(model, {"tokenizer": tokenizer.to_str()})
    onnx.save(model, path)
