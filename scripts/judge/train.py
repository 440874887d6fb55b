"""Trains the judge and writes its weights into the package.

    pip install -e '.[train]'
    python -m scripts.judge.train CHECKPOINT

It needs the installed vocabulary and the benchmark data, and goes on from CHECKPOINT if a run was
stopped. docs/verdicts.md describes the labels and the network.
"""

import argparse
import random
from copy import deepcopy
from pathlib import Path

import torch
from transformers import AutoTokenizer

from benchmarks.linking import installed_vocabulary
from scripts.judge.examples import examples
from scripts.judge.export import export, temperature
from scripts.judge.fitting import encode, figures, fit, predict
from scripts.judge.labels import contrasted, labelled
from scripts.judge.model import Network
from summarizer.appraisal.verdicts.network import WEIGHTS

BASE = "sentence-transformers/all-MiniLM-L12-v2"
EPOCHS = 2
RATE = 1e-4
# A last, gentler pass mixes the contrasts with this many of the other examples.
REPLAYED = 4000
LAST_RATE = 4e-5


def main(checkpoint: Path) -> None:
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(BASE).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    vocabulary = installed_vocabulary()
    papers = list(examples(labelled(), vocabulary))
    training = [encode(example, tokenizer) for example in papers if not example.held_out]
    held_out = [encode(example, tokenizer) for example in papers if example.held_out]
    network = Network(BASE)
    for epoch in fit(network, training, EPOCHS, RATE, checkpoint):
        print(f"Epoch {epoch}, held out: {figures(*predict(network, held_out))}", flush=True)
    before = deepcopy(network.state_dict())
    last = [encode(example, tokenizer) for example in examples(contrasted(), vocabulary)]
    last += random.Random(0).sample(training, REPLAYED)
    for _ in fit(network, last, 1, LAST_RATE, checkpoint.with_suffix(".last")):
        print(f"With the contrasts, held out: {figures(*predict(network, held_out))}", flush=True)
    # Halfway between the two keeps what the contrasts teach, and less of their sameness.
    network.load_state_dict({k: (v + before[k]) / 2 for k, v in network.state_dict().items()})
    print(f"Averaged, held out: {figures(*predict(network, held_out))}")
    export(network, temperature(*predict(network, held_out)), tokenizer, held_out[0], WEIGHTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    main(parser.parse_args().checkpoint)
