"""Whether a sentence asserts a predication, hedges it, or only raises it."""

import re

from summarizer.extraction import ratios
from summarizer.extraction.grammar.lexicon import DOUBT, HEDGED, QUESTION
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
    r"\b(?:but|although|though|albeit)\b.{0,60}\b(?:not|non)\b.{0,30}significan|\b[Pp] ?= ?NS\b"
)


def certainty(proposal: Proposal) -> Certainty:
    """What a phrase takes for granted ("patients with asthma") is asserted in any sentence."""
    if "fact" in proposal.rule.marks and proposal.predicate != "SAME_AS":
        return "asserted"
    mood = proposal.path.first.node.mood | proposal.path.second.node.mood
    if _is_question(proposal, mood):
        return "question"
    return "hedged" if mood & HEDGED or _is_not_significant(proposal) else "asserted"


def _is_question(proposal: Proposal, mood: int) -> bool:
    text, role, marks = proposal.sentence.text, proposal.sentence.role, proposal.rule.marks
    is_claim = proposal.predicate in _CLAIMS
    if mood & DOUBT or "question" in marks or text.endswith("?"):
        return True
    # A title's "evaluation of X in hypertension" counts as a statement.
    if role == "title":
        return "?" in text or (is_claim and bool(_PLANNED.search(text)))
    if mood & QUESTION or (is_claim and role in ("objective", "methods")):
        return True
    return "topic" in marks and bool(_DESIGN.search(text))


def _is_not_significant(proposal: Proposal) -> bool:
    if (
        proposal.polarity.negated
        or proposal.predicate not in _CLAIMS
        or proposal.predicate == "SAME_AS"
    ):
        return False
    text = proposal.sentence.text
    has_caveat = ("significan" in text or "NS" in text) and bool(_NOT_SIGNIFICANT.search(text))
    return has_caveat or ratios.direction(text) == "either"
