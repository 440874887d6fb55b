"""Groups that a sentence compares but that are none of the abstract's arms."""

import re

from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.values import Pair
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with

_RIVAL = re.compile(rf"(?<!\w)(?:{PATTERNS['versus']}) (?=[a-z])([^,;()\[\]]{{1,70}})")
_LABEL = re.compile(r"\b(?:in|with|for|among|on|by) ([a-z][^,;()\[\]]{0,60})")


def rival(statement: Statement, within: Span) -> str:
    """The words after `than` or `compared with`, if they name no arm."""
    for match in _RIVAL.finditer(statement.lower, *within):
        if _is_a_stranger(statement, match):
            return match[1]
    return ""


def is_a_trait(statement: Statement, is_trial: bool) -> bool:
    """Whether people are set apart by what they are or have, which nobody allocated."""
    if any(naming.compared for naming in statement.namings):
        return False
    # After a trial's estimate, "than in older people" goes on to another subgroup's.
    end = statement.estimates[0].start if is_trial and statement.estimates else len(statement.text)
    return bool(WORDS["trait"].search(rival(statement, Span(0, end))))


def is_the_outcome(statement: Statement) -> bool:
    """`Men were more likely to receive zorvex` says nothing of what zorvex does."""
    return any(ends_with("uptake", statement.lower, n.start) for n in statement.namings[:1])


def bears_out(statement: Statement, pair: Pair, sides: Sides, floor: int, is_trial: bool) -> bool:
    """Whether two rates are surely those of these two arms."""
    both = {sides.intervention, sides.comparator}
    beside = {pair.first_arm, pair.second_arm} - {frozenset()}
    named = {naming.arm for naming in statement.namings}
    if not sides.intervention or not beside <= both:
        return False
    if len(beside) == 2:
        return True
    labels = _LABEL.finditer(statement.lower, pair.first.end, pair.second.start)
    strange = rival(statement, Span(0, pair.second.end + 70)) or any(
        _is_a_stranger(statement, label) for label in labels
    )
    # In a trial, one arm's rate leaves only the other's, whatever that is called here.
    if strange and not (is_trial and beside and sides.comparator):
        return False
    if not is_trial or not sides.comparator:
        return sides.intervention in named and named <= both
    own = {naming.arm for naming in statement.named(floor, pair.second.end)}
    return bool(beside) or (own or named) <= both


def _is_a_stranger(statement: Statement, match: re.Match[str]) -> bool:
    start, end = match.span(1)
    return not statement.named(start - 1, end) and not WORDS["no_group"].match(match[1])
