"""Whether a sentence asserts a predication, hedges it, or only raises it."""

import re

from summarizer.extraction import ratios
from summarizer.extraction.lexicon import DOUBT, HEDGED, QUESTION
from summarizer.extraction.rules import Proposal
from summarizer.records import Certainty

_CLAIMS = frozenset(
    ["TREATS", "PREVENTS", "CAUSES", "PREDISPOSES", "HIGHER_THAN", "LOWER_THAN", "SAME_AS"]
)
_PLANNED = re.compile(r"protocol|rationale|study design|design (?:and|of)", re.IGNORECASE)
_DESIGN = re.compile(
    r"random|consecutive|double-blind|enrol|recruit|assigned|allocated|\b(?:trial|study)\b"
)
_NOT_SIGNIFICANT = re.compile(
    r"\b(?:but|although|though|albeit)\b.{0,60}\b(?:not|non)\b.{0,30}significan|\b[Pp] ?= ?N\.?S\b"
)


def certainty(proposal: Proposal) -> Certainty:
    """What a phrase takes for granted ("patients with asthma") is asserted in any sentence."""
    if "fact" in proposal.rule.marks and proposal.predicate != "SAME_AS":
        return "asserted"
    sentence, path = proposal.sentence, proposal.path
    mood = path.first.node.mood | path.second.node.mood
    is_claim = proposal.predicate in _CLAIMS
    if sentence.text.endswith("?") or mood & DOUBT:
        return "question"
    if sentence.role == "title":
        if "?" in sentence.text or (is_claim and _PLANNED.search(sentence.text)):
            return "question"
    elif mood & QUESTION or (is_claim and sentence.role in ("objective", "methods")):
        return "question"
    elif "topic" in proposal.rule.marks and _DESIGN.search(sentence.text):
        return "question"
    is_weak = is_claim and not proposal.negated and _is_not_significant(sentence.text)
    return (
        "hedged" if mood & HEDGED or (is_weak and proposal.predicate != "SAME_AS") else "asserted"
    )


def _is_not_significant(text: str) -> bool:
    return ratios.direction(text) == "either" or _NOT_SIGNIFICANT.search(text) is not None
