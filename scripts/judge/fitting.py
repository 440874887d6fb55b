"""Fits the network to examples, and measures it on others."""

import random
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad
from torch.nn.utils.rnn import pad_sequence
from transformers import get_linear_schedule_with_warmup

from scripts.judge.examples import UNLABELLED, Example
from scripts.judge.model import INPUTS, PADDING, Network
from summarizer.appraisal.verdicts.inputs import CANDIDATES, PLAIN, TREATMENTS, inputs
from summarizer.appraisal.verdicts.network import STANCES

BATCH = 8
# The new layers learn so many times as fast as the pretrained ones.
HEAD_SPEED = 5
_PADDING = {"slots": PLAIN, "sentences": -1}
# Faster on a processor that has it, and far slower on one that emulates it.
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()

Encoded = dict[str, Tensor]


def encode(example: Example, tokenizer: Tokenizer) -> Encoded:
    arrays = inputs(example.passage, example.design, example.results, tokenizer)
    # A candidate that the passage had no room for is never judged.
    seen = np.isin(np.arange(CANDIDATES), arrays["slots"])
    judged = seen[:TREATMENTS, None] & seen[None, TREATMENTS:]
    sentence = example.sentence if example.sentence in arrays["sentences"] else UNLABELLED
    labels = {
        "stances": np.where(judged, example.stances, UNLABELLED),
        "prevents": np.where(judged, example.prevents, UNLABELLED),
        "sentence": np.array([sentence]),
    }
    return {name: torch.tensor(array) for name, array in (arrays | labels).items()}


def batches(encoded: Sequence[Encoded]) -> Iterator[Encoded]:
    for start in range(0, len(encoded), BATCH):
        some = encoded[start : start + BATCH]
        yield {
            name: pad_sequence([e[name] for e in some], True, _PADDING.get(name, PADDING))
            for name in some[0]
        }


def forward(network: Network, batch: Encoded) -> list[Tensor]:
    # Rounding lengths up lets the matrix library reuse its compiled kernels.
    extra = -batch["tokens"].shape[1] % 16
    padded = {
        name: pad(batch[name], (0, extra), value=_PADDING.get(name, PADDING))
        for name in INPUTS[:-1]
    }
    with torch.autocast("cpu", torch.bfloat16, enabled=_HALF_PRECISION):
        return [output.float() for output in network(**padded, facts=batch["facts"])]


def loss(network: Network, batch: Encoded) -> Tensor:
    stances, prevents, deciding = forward(network, batch)
    wanted = batch["stances"]
    labelled, known = wanted != UNLABELLED, batch["prevents"] != UNLABELLED
    sentence = batch["sentence"][:, :, None].expand_as(wanted)
    decided = labelled & (wanted != STANCES.index("studied")) & (sentence != UNLABELLED)
    total = cross_entropy(stances[labelled], wanted[labelled], reduction="sum")
    total += 0.3 * cross_entropy(deciding[decided], sentence[decided], reduction="sum")
    total += 0.3 * binary_cross_entropy_with_logits(
        prevents[known], batch["prevents"][known].float(), reduction="sum"
    )
    return total / BATCH


def fit(
    network: Network, encoded: Sequence[Encoded], epochs: int, rate: float, checkpoint: Path
) -> Iterator[int]:
    """Yields after each epoch, and goes on from any checkpoint."""
    head = [p for name, p in network.named_parameters() if not name.startswith("encoder.")]
    body = [p for p in network.encoder.parameters() if p.requires_grad]
    groups = [{"params": body, "lr": rate}, {"params": head, "lr": rate * HEAD_SPEED}]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    steps = epochs * ceil(len(encoded) / BATCH)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 16, steps)
    parts = {"network": network, "optimizer": optimizer, "schedule": schedule}
    state = torch.load(checkpoint) if checkpoint.exists() else {"epoch": 0}
    for name in parts.keys() & state.keys():
        parts[name].load_state_dict(state[name])
    for epoch in range(state["epoch"] + 1, epochs + 1):
        chance = random.Random(epoch)
        alike = sorted(encoded, key=lambda e: len(e["tokens"]) + chance.uniform(0, 24))
        shuffled = list(batches(alike))
        chance.shuffle(shuffled)
        network.train()
        for batch in shuffled:
            loss(network, batch).backward()
            torch.nn.utils.clip_grad_norm_(body + head, 2.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        torch.save(
            {"epoch": epoch} | {n: part.state_dict() for n, part in parts.items()}, checkpoint
        )
        yield epoch


@torch.no_grad()
def predict(network: Network, encoded: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
    """The logits and the labels of every labelled pair."""
    network.eval()
    logits = torch.cat([forward(network, batch)[0] for batch in batches(encoded)])
    wanted = torch.stack([e["stances"] for e in encoded])
    return logits[wanted != UNLABELLED], wanted[wanted != UNLABELLED]


def figures(logits: Tensor, wanted: Tensor) -> str:
    lines = [f"loss {cross_entropy(logits, wanted):.3f}"]
    for number, stance in enumerate(STANCES[:2]):
        right, said = wanted == number, logits.argmax(-1) == number
        ranked = right[logits.softmax(-1)[:, number].argsort(descending=True)]
        average = (ranked.cumsum(0) / torch.arange(1, len(ranked) + 1))[ranked].mean()
        precision, recall = right[said].float().mean(), said[right].float().mean()
        lines.append(f"{stance}: P {precision:.3f} R {recall:.3f} AP {average:.3f} ({right.sum()})")
    return "; ".join(lines)
