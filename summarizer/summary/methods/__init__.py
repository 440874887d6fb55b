"""The ways of summarizing, and what sets each apart."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Method(NamedTuple):
    """`saliency` is the fourth filter, and `ranking` what orders the answers.

    - `combo` keeps Combo's patterns; `combo-and-view` adds the point of view's own.
    - `hahn-reimer` is NLM's test of frequency; `centrality` cuts its result by degree.
    - `evidence` weighs papers, and draws only well-attested edges beyond the list; `statements`
      counts predications; `terms` counts words, whatever the papers say of them.
    """

    label: str
    description: str
    saliency: Literal["combo", "combo-and-view", "hahn-reimer", "centrality"]
    ranking: Literal["evidence", "statements", "terms"]

    @property
    def weighs_evidence(self) -> bool:
        return self.ranking == "evidence"

    @property
    def counts_terms(self) -> bool:
        return self.ranking == "terms"

    @property
    def rests_on_combo(self) -> bool:
        """Whether a poor background could lose answers."""
        return self.saliency == "combo" and not self.counts_terms


METHODS: Mapping[str, Method] = {
    "evidence": Method(
        "Evidence",
        "Weighs the papers for and against each answer by their design.",
        "combo-and-view",
        "evidence",
    ),
    "combo": Method(
        "Combo",
        "Keeps the kinds of statement that stand out against the background literature.",
        "combo",
        "statements",
    ),
    "schema": Method(
        "Schema",
        "Keeps the frequent statements that fit the point of view's fixed patterns.",
        "hahn-reimer",
        "statements",
    ),
    "centrality": Method(
        "Centrality",
        "The schema's result, cut to well-connected concepts.",
        "centrality",
        "statements",
    ),
    "baseline": Method(
        "Baseline",
        "The terms named most often, whatever the papers say about them.",
        "combo",
        "terms",
    ),
}
