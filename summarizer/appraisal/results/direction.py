"""Who did better. The estimate, the arms' own values and the wording each have a say."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from summarizer.appraisal.results.polarity import is_time_without_event, more_is_good
from summarizer.appraisal.results.statement import Statement
from summarizer.appraisal.results.wording import Wording
from summarizer.appraisal.results.words import WORDS
from summarizer.records import Favours
from summarizer.text.statistics import RATIOS, Estimate, p_values

FAVOURS: Mapping[int, Favours] = {1: "intervention", -1: "comparator"}

_ON_A_SCALE = re.compile(r"(?:scale|scores?)(?: at .*)?$")
_FALL_AS_PLUS = re.compile(r"reduction|decrease|decline|improvement|loss")


class Sense(NamedTuple):
    """1 where more is good, -1 where it is bad and 0 where that is unknown.

    `amount` is for the outcome as the arms' values give it, and `estimate` for the estimate: longer
    survival is good, but so is a lower hazard.
    """

    amount: int
    estimate: int


def sense(outcome: str, kind: str, is_feared: bool) -> Sense:
    """`is_feared` decides for an outcome that the table lacks: a disorder, or a `risk of` it."""
    lower = outcome.lower()
    timed = WORDS["time_to"].search(lower)
    good = more_is_good(lower[timed.end() :] if timed else lower)
    # An odds ratio on a scale may be of a better score or of a worse.
    if kind == "OR" and _ON_A_SCALE.search(lower) and not good:
        return Sense(-(good is False), 0)
    event = {True: 1, False: -1, None: -is_feared}[good]
    if timed:
        return Sense(-event, event if kind in ("HR", "RR", "OR") else -event)
    if is_time_without_event(lower):
        return Sense(1, -1 if kind == "HR" else 1)
    return Sense(event, 1 if kind == "RRR" else event)


def side_of_no_effect(statement: Statement, estimate: Estimate) -> int:
    """1 above, -1 below and 0 if the interval includes it. On a bound, the P value decides."""
    null = estimate.no_effect
    if estimate.low < null < estimate.high or estimate.value == null:
        return 0
    if null in (estimate.low, estimate.high):
        printed = p_values(statement.text)
        tests = [p for p in printed if 0 <= p.start - estimate.end < 20] or [
            p for p in printed if len(printed) == 1 and 0 < estimate.start - p.start < 80
        ]
        if not tests or not tests[0].significant:
            return 0
    return 1 if (estimate.value or 0) > null else -1


def winner_apart(said: Wording, values: tuple[float, float] | None, meaning: Sense) -> int | None:
    """Who did better by all but the estimate: 1, -1, 0 if nothing says, None if they disagree."""
    by_values = _sign(values[0] - values[1]) * meaning.amount if values else 0
    of_event = said.of_risk and meaning.estimate < 0
    by_words = said.merit or said.amount * (meaning.estimate if of_event else meaning.amount)
    return None if by_values * by_words < 0 else by_values or by_words


def good_side(statement: Statement, estimate: Estimate, meaning: Sense, apart: int | None) -> int:
    """The side of no effect that is good for the intervention: 1, -1, or 0 if that is unsure."""
    lean = _sign((estimate.value or 0) - estimate.no_effect)
    if estimate.kind == "NNT":
        harm = re.search(r"harm|nnt?h", statement.lower[slice(*estimate.name)])
        return -1 if harm else 1
    expected = meaning.estimate
    if estimate.kind == "RRR":
        return 0 if (apart or 0) * lean < 0 and "efficacy" not in statement.lower else 1
    sure = side_of_no_effect(statement, estimate) != 0
    if estimate.kind in RATIOS:
        if not sure:
            return expected
        if apart is None or (apart and expected and apart != expected * lean):
            return 0
        return expected or apart * lean
    # A difference may be printed either way round, or as the size of a fall.
    if apart is None:
        return 0
    if apart < 0 < expected * lean:
        return 0
    if apart and lean:
        return apart * lean if sure or expected == apart * lean else 0
    if "reduction" in statement.lower[slice(*estimate.name)]:
        return 1
    if lean > 0 > expected and _FALL_AS_PLUS.search(statement.lower, 0, estimate.start):
        return 0
    # Signs and scales run either way, so an outcome's name alone does not show that harm was done.
    return 0 if sure and expected * lean < 0 and estimate.kind != "RD" else expected


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
