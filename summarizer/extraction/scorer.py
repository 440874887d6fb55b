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
        own: dict[str, dict[str, float]] = defaultdict(dict)
        for row in read_table(WEIGHTS):
            own[row["claim_kind"]][row["feature"]] = float(row["weight"])
        shared = own.pop(SHARED, {})
        self._weights: dict[str, dict[str, float]] = defaultdict(lambda: shared)
        for claim_kind, weights in own.items():
            summed = {name: shared.get(name, 0) + weight for name, weight in weights.items()}
            self._weights[claim_kind] = weights if claim_kind in WORDED else shared | summed

    def confidence(self, proposal: Proposal, features: list[str]) -> float:
        weights = self._weights[proposal.claim_kind]
        return chance(proposal.rule.log_odds + sum(map(weights.get, features, repeat(0.0))))

    def weight(self, proposal: Proposal, feature: str) -> float:
        return self._weights[proposal.claim_kind].get(feature, 0.0)


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
