"""What the rest of a paper suggests, where a result alone leaves the winner open or in doubt."""

from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.arms import is_control
from summarizer.appraisal.results.direction import Sense
from summarizer.appraisal.results.polarity import is_outcome, is_two_edged
from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.words import WORDS
from summarizer.text.statistics import RATIOS, Estimate


def is_a_benefit(
    abstract: Abstract, statement: Statement, estimate: Estimate, sides: Sides, outcome: str
) -> bool:
    """Whether an effect on an outcome of unknown worth is all but surely to the good."""
    if abstract.praises(sides, outcome):
        return True
    name = abstract.spelled_out(outcome).lower()
    if (
        is_outcome(name)
        or WORDS["harm"].search(statement.lower, 0, estimate.start)
        or WORDS["case_finding"].search(statement.lower, 0, estimate.start)
        or WORDS["turn"].search(statement.lower, 0, estimate.start)
    ):
        return False
    # Trials time what is feared: the few good events, such as recovery, are in the table.
    named = any(naming.arm == sides.intervention for naming in statement.namings)
    tested = abstract.is_trial and (named or is_control(sides.comparator))
    if tested and estimate.kind == "HR" and (estimate.value or 0) < 1:
        return not is_control(sides.intervention)
    # A level in the blood may have no good side, but nobody counts or scores what is neutral.
    matters = estimate.kind in ("RR", "OR", "RD") or WORDS["scored"].search(name)
    return bool(matters or abstract.primary.covers(outcome, False)) and abstract.commends(sides)


def is_a_doubtful_loss(
    abstract: Abstract, estimate: Estimate, sides: Sides, outcome: str, meaning: Sense
) -> bool:
    """Few results go against the treatment tested, so a doubtful one is more likely misread.

    The hazard of something good may be of losing it, and the odds of survival those of death.
    """
    if not sides.intervention or abstract.praises(sides, outcome):
        return True
    outcome = abstract.spelled_out(outcome)
    if estimate.kind == "HR":
        return meaning == (1, 1) or is_two_edged(outcome)
    return (estimate.kind in RATIOS and "survival" in outcome) or is_two_edged(outcome)
