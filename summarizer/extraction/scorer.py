"""Logistic regression that turns a proposal's features into the chance that it is right.

It starts from the rule's prior, so a new rule works before any training. The weights are written
by scripts/train_scorer.py.
"""

import math
from collections import defaultdict
from itertools import repeat

from summarizer.extraction.features import WORDED
from summarizer.extraction.grammar.lexicon import TABLES
from summarizer.extraction.rules import Proposal
from summarizer.tables import read_table

WEIGHTS = TABLES / "weights.tsv"
SHARED = "any"


class Scorer:
    def __init__(self) -> None:
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        for row in read_table(WEIGHTS):
            self._weights[row["claim_kind"]][row["feature"]] = float(row["weight"])

    def confidence(self, proposal: Proposal, features: list[str]) -> float:
        log_odds = proposal.rule.log_odds
        for name in _tables(proposal):
            log_odds += sum(map(self._weights[name].get, features, repeat(0.0)))
        return chance(log_odds)

    def weight(self, proposal: Proposal, feature: str) -> float:
        return sum(self._weights[name].get(feature, 0.0) for name in _tables(proposal))


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _tables(proposal: Proposal) -> tuple[str, ...]:
    kind = proposal.claim_kind
    return (kind,) if kind in WORDED else (kind, SHARED)
