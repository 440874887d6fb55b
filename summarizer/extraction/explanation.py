"""Why the built-in extractor read a predication as it did."""

from collections.abc import Mapping
from typing import NamedTuple

from summarizer.records import Predication


class Explanation(NamedTuple):
    """`rule` names a row of rules.tsv, and `negation` one of negations.tsv, if any applied.

    `path` is the cues between the two concepts. The scorer moved the rule's `prior` to the
    predication's confidence, and `weights` are the features that moved it most, in log odds.
    """

    rule: str
    path: str
    negation: str
    prior: float
    weights: tuple[tuple[str, float], ...]


Explanations = Mapping[Predication, Explanation]
