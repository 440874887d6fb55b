"""Runs the judge's network. No other module touches ONNX Runtime.

`judge.onnx` is written by `scripts/judge/train.py`, and carries its tokenizer as metadata.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from summarizer.appraisal.verdicts.inputs import inputs
from summarizer.appraisal.verdicts.passage import Passage
from summarizer.records import Design, Result, Stance

WEIGHTS = Path(__file__).with_name("judge.onnx")
STANCES: tuple[Stance, ...] = ("for", "against", "studied")


class Chances(NamedTuple):
    """Indexed by treatment and condition, and then by `STANCES` or by the passage's sentences."""

    stances: NDArray[np.float32]
    prevents: NDArray[np.float32]
    sentences: NDArray[np.float32]


def chances(passage: Passage, design: Design, results: Sequence[Result]) -> Chances:
    session, tokenizer = load()
    arrays = inputs(passage, design, results, tokenizer)
    outputs = session.run(None, {name: array[None] for name, array in arrays.items()})
    return Chances(*(output[0] for output in outputs))


@cache
def load() -> tuple[onnxruntime.InferenceSession, Tokenizer]:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Each worker process has a core of its own.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        WEIGHTS,
        options,
        providers=["CPUExecutionProvider"],
        # On a CPU the fused operator is slower than its parts, by a tenth of the whole pass.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
    return session, Tokenizer.from_str(session.get_modelmeta().custom_metadata_map["tokenizer"])
