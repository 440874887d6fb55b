"""Comparisons of two treatments that are told in words, with no estimate.

No number checks such a reading, so only a clause with one plain meaning is read.
"""

from summarizer.appraisal.results import direction
from summarizer.appraisal.results.abstract import Abstract
from summarizer.appraisal.results.arms import is_control
from summarizer.appraisal.results.outcomes import Outcomes
from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.wording import ways
from summarizer.appraisal.results.words import WORDS
from summarizer.records import Favours, Result
from summarizer.text.statistics import p_values

_LONGEST_OUTCOME = 7


def worded(abstract: Abstract, statement: Statement) -> list[Result]:
    """`A lowered pain more than B did (P = .01)`, or `pain was similar with A and B`."""
    text = statement.lower
    # Only the first clause is read, since a later one may leave its arms or outcome unsaid.
    turn = WORDS["turn"].search(text, 12)
    end = turn.start() if turn else len(text)
    found = _sides(statement, end)
    if not found or WORDS["not_a_finding"].search(text):
        return []
    outcomes = Outcomes(statement, abstract.mentioned(statement.sentence))
    outcome = outcomes.after(0, end)
    if outcome.count(" ") >= _LONGEST_OUTCOME or "patients" in outcome:
        return []
    favours = _favours(abstract, statement, end, outcome)
    if not outcome and WORDS["effective"].search(text, 0, end):
        outcome = "efficacy"
    elif not outcome and WORDS["tolerated"].search(text, 0, end):
        outcome = "tolerability"
    if not (favours and outcome):
        return []
    result = Result(
        statement.sentence,
        *abstract.arm_names(found),
        abstract.shown(outcome),
        favours=favours,
        primary=abstract.primary.covers(outcome, safety_too=False),
        harm=abstract.is_harm(outcome, ""),
        subgroup=""
        if statement.sentence.role == "conclusions"
        else outcomes.subgroup(Span(end, end)),
    )
    return [result]


def _sides(statement: Statement, end: int) -> Sides | None:
    """Two treatments, with the one that follows `than` as the comparator."""
    namings = statement.named(0, end)
    arms = list(dict.fromkeys(naming.arm for naming in namings))
    if len(arms) != 2 or any(map(is_control, arms)):
        return None
    if all(len(arm) == 1 for arm in arms) and WORDS["added_to"].search(statement.lower, 0, end):
        return None
    compared = {naming.arm for naming in namings if naming.compared}
    if len(compared) != 1 and not WORDS["alike"].search(statement.lower, 0, end):
        return None
    return Sides(arms[1], arms[0]) if compared == {arms[0]} else Sides(arms[0], arms[1])


def _favours(abstract: Abstract, statement: Statement, end: int, outcome: str) -> Favours | None:
    text = statement.lower[:end]
    tests = [p.significant for p in p_values(text)]
    said = ways(statement, Span(0, end), outcome)
    if WORDS["alike"].search(text):
        return None if any(tests) or len(said) > 1 or " than " in text else "neither"
    tested = tests or "significant" in text or statement.sentence.role == "conclusions"
    if len(said) != 1 or not (tested and all(tests)):
        return None
    meaning = direction.sense(abstract.spelled_out(outcome), "", is_feared=False)
    return direction.FAVOURS.get(direction.winner_apart(said[0], None, meaning) or 0)
