"""Who did better. The estimate, the arms' own values and the wording each have a say."""

import re
from typing import NamedTuple

from summarizer.appraisal.results.polarity import is_time_without_event, more_is_good
from summarizer.appraisal.results.sides import Sides
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS, ends_with
from summarizer.text.statistics import RATIOS, Estimate, p_values

# Longer wordings come first: "greater reduction" is a fall, and "more effective" is better.
_WAYS = ("worse", "better", "fall", "up", "down")
_WORDING = re.compile(r"\b(?:{})\b".format("|".join(f"(?P<{w}>{PATTERNS[w]})" for w in _WAYS)))
_SET_AGAINST = re.compile(rf"(?:{PATTERNS['versus']}) (?:an? )?(?:mean |[\d.]+ ?% )?$")
_OF_RISK = re.compile(r" (?:\w+ ){0,4}?(?:risk|hazard)")
_FALL_AS_PLUS = re.compile(r"reduction|decrease|decline|improvement|loss")


class Wording(NamedTuple):
    """What the words say of the intervention: 1 for more or better, -1 for less or worse."""

    amount: int = 0
    merit: int = 0
    of_risk: bool = False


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
    event = {True: 1, False: -1, None: -is_feared}[good]
    if timed:
        return Sense(-event, event if kind in ("HR", "RR", "OR") else -event)
    if is_time_without_event(lower):
        return Sense(1, -1 if kind == "HR" else 1)
    return Sense(event, 1 if kind == "RRR" else event)


def wording(statement: Statement, place: Span, found: Sides, outcome: str) -> Wording:
    """By the last word of direction before the estimate, or one that directly follows it."""
    text = statement.lower
    start = max((turn.end() for turn in WORDS["turn"].finditer(text, 0, place.start)), default=0)
    favoured = [
        n
        for n in statement.named(start, place.end + 60)
        if ends_with("favouring", text, n.start, 20)
    ]
    if favoured:
        return Wording(merit=_side(favoured[-1].arm, found))
    own = text.find(outcome.lower()) if outcome else -1
    words = [
        word
        for word in _WORDING.finditer(text, start, place.start)
        if not (own >= 0 and own <= word.start() < own + len(outcome))
        and not statement.depths[word.start()]
        and not _SET_AGAINST.search(text, max(0, word.start() - 30), word.start())
    ]
    word = (
        _WORDING.match(text, statement.closed(place.end) + 1)
        if not statement.depths[place.start]
        else None
    )
    word = word or (words[-1] if words else None)
    if not word or WORDS["negation"].search(text, max(start, word.start() - 30), word.start()):
        return Wording()
    subjects = [
        n.arm for n in statement.named(start, len(text)) if not n.compared and _side(n.arm, found)
    ]
    compared = [n.arm for n in statement.namings if n.compared and _side(n.arm, found)]
    if compared:
        side = -_side(compared[0], found)
    elif len(set(subjects)) > 1:
        side = 0
    else:
        side = _side(subjects[0], found) if subjects else 1
    if word.lastgroup in ("better", "worse"):
        return Wording(merit=side if word.lastgroup == "better" else -side)
    return Wording(
        side if word.lastgroup == "up" else -side, 0, bool(_OF_RISK.match(text, word.end()))
    )


def side_of_no_effect(statement: Statement, estimate: Estimate) -> int:
    """1 above, -1 below and 0 if the interval includes it. On a bound, the P value decides."""
    null = estimate.no_effect
    if estimate.low < null < estimate.high or estimate.value == null:
        return 0
    if null in (estimate.low, estimate.high):
        tests = [p for p in p_values(statement.text) if 0 <= p.start - estimate.end < 20]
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
        return 1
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
    if apart and lean:
        return apart * lean if sure or expected == apart * lean else 0
    if "reduction" in statement.lower[slice(*estimate.name)]:
        return 1
    if lean > 0 > expected and _FALL_AS_PLUS.search(statement.lower, 0, estimate.start):
        return 0
    # Scales run either way, so a known one's name alone does not show that a treatment did harm.
    return 0 if sure and expected * lean < 0 < expected and estimate.kind != "RD" else expected


def _side(arm: frozenset[str], found: Sides) -> int:
    return 1 if arm == found.intervention else -1 if arm == found.comparator else 0


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
