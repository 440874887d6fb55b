"""The judge's network: one pass over a passage gives a verdict on every pair of candidates."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from summarizer.appraisal.verdicts.inputs import CANDIDATES, FACTS, OTHER_DRUG, PARTS, TREATMENTS
from summarizer.appraisal.verdicts.network import STANCES
from summarizer.appraisal.verdicts.passage import MAX_SENTENCES

INPUTS = ("tokens", "slots", "parts", "sentences", "facts")
WIDTH = 192
PADDING = 0
_NEVER = -1e4


class Network(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            base, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0, dtype=torch.float32
        )
        self.encoder.pooler = None
        # Left as they are, words that training never saw stay comparable with those that it did.
        words = self.encoder.get_input_embeddings().requires_grad_(False)
        size = words.embedding_dim
        self.slots = nn.Embedding(OTHER_DRUG + 1, size, padding_idx=CANDIDATES)
        self.parts = nn.Embedding(len(PARTS), size)
        with torch.no_grad():
            self.slots.weight *= words.weight.std() * 0.6
            self.parts.weight *= words.weight.std() * 0.1
        self.telling = nn.Linear(size, 1)
        self.candidate = nn.Linear(size, WIDTH)
        self.treatment_facts, self.condition_facts = (nn.Linear(FACTS, WIDTH) for _ in range(2))
        self.sentence = nn.Linear(size, WIDTH)
        self.pair = nn.Sequential(nn.Linear(4 * WIDTH, WIDTH), nn.GELU())
        self.query = nn.Linear(WIDTH, WIDTH + 2)
        self.verdict = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(4 * WIDTH, WIDTH),
            nn.GELU(),
            nn.Linear(WIDTH, len(STANCES) + 1),
        )

    def forward(
        self, tokens: Tensor, slots: Tensor, parts: Tensor, sentences: Tensor, facts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For each pair, the logits of its stance, of prevention, and of its deciding sentence."""
        embedded = (
            self.encoder.get_input_embeddings()(tokens) + self.slots(slots) + self.parts(parts)
        )
        # In use it reads one passage at a time, with no padding to mask.
        mask = None if torch.onnx.is_in_onnx_export() else tokens != PADDING
        words = self.encoder(inputs_embeds=embedded, attention_mask=mask)[0]
        names = slots[:, None] == torch.arange(CANDIDATES)[:, None]
        spans = sentences[:, None] == torch.arange(MAX_SENTENCES)[:, None]

        telling = self.telling(words).transpose(1, 2)
        pooled = torch.where(names, telling, _NEVER).softmax(-1) @ words
        known = (
            self.treatment_facts(facts[:, :TREATMENTS]),
            self.condition_facts(facts[:, TREATMENTS:]),
        )
        named = self.candidate(pooled) + torch.cat(known, 1)
        said = self.sentence(torch.where(spans, telling, _NEVER).softmax(-1) @ words)
        treatment, condition = torch.broadcast_tensors(
            named[:, :TREATMENTS, None], named[:, None, TREATMENTS:]
        )
        paper = self.sentence(words[:, :1, None]).expand_as(treatment)
        pair = self.pair(torch.cat([treatment, condition, treatment * condition, paper], -1))

        query = self.query(pair)
        holds = (names.float() @ spans.float().transpose(1, 2)).clamp(max=1)
        deciding = (
            query[..., 2:] @ said.transpose(1, 2)[:, None] / WIDTH**0.5
            + (1 + query[..., :1]) * holds[:, :TREATMENTS, None]
            + query[..., 1:2] * holds[:, None, TREATMENTS:]
        )
        deciding = torch.where(spans.any(-1)[:, None, None], deciding, _NEVER)
        decided = deciding.softmax(-1) @ said[:, None]
        logits = self.verdict(torch.cat([pair, treatment, decided, pair * decided], -1))
        return logits[..., :-1], logits[..., -1], deciding
