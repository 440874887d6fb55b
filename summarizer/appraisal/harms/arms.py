"""Reads harms from the comparison of a study's arms: in its numbers, or else in its words."""

import re
from collections.abc import Iterator, Sequence

from summarizer.appraisal.harms.report import Line, Report
from summarizer.appraisal.harms.words import DEATH, WORDS, beside, is_indication
from summarizer.records import Concept, Mention, Predication, Result
from summarizer.text.significance import clause_around, significance
from summarizer.vocabulary.type_groups import MEDICINE

_CONFIDENCE = 0.9
# Where no interval says so, an event counts as commoner in one arm at this many times the rate.
EXCESS = 1.25
_RATE = re.compile(r"\d ?%(?! ?(?:ci|confid|cri))")


def measured_harms(report: Report, results: Sequence[Result]) -> Iterator[Predication]:
    """A harm of the arm that had more of it. One with no clear excess is only a question."""
    lines = {line.sentence.start: line for line in report.lines}
    for result in results:
        worse, line = _worse_arm(result), lines.get(result.sentence.start)
        if not line or not (result.harm or (worse == "intervention" and _is_worse_outcome(result))):
            continue
        event = outcome_of(result, line.conditions)
        if not event or event.concept in report.indications or not _may_blame(event, result, line):
            continue
        if worse == "comparator" and WORDS["untreated"].search(result.comparator.lower()):
            worse = ""
        arm = result.comparator if worse == "comparator" else result.intervention
        for drug in _treatments(arm.lower(), line, report, tested=worse != "comparator"):
            harm = line.harm(drug, event, _CONFIDENCE)
            yield harm if worse else harm._replace(certainty="question")


def outcome_of(result: Result, conditions: Sequence[Mention]) -> Mention | None:
    """The one condition that a result counts. A composite says nothing of any of its parts."""
    sentence, outcome = result.sentence, result.outcome.lower()
    words = {
        m: sentence.text[m.start - sentence.start : m.end - sentence.start].lower()
        for m in conditions
    }
    named = [
        m for m in conditions if words[m] and words[m] in outcome and not is_indication(m, sentence)
    ]
    if len({m.concept for m in named}) != 1:
        return None
    # In "higher creatinine and more hyperkalemia (18% vs. 9%)" the rates are the last one's.
    counted = outcome.rpartition(" and ")[2] if result.harm else outcome
    return (
        named[0] if words[named[0]] in counted and not WORDS["composite"].search(counted) else None
    )


def _worse_arm(result: Result) -> str:
    if result.low is not None or not result.rates:
        arms = {"comparator": "intervention", "intervention": "comparator"}
        return arms.get(result.favours or "", "")
    if significance(result.sentence.text, result.outcome) == "no-difference":
        return ""
    treated, other = result.rates
    if max(treated, other) <= EXCESS * min(treated, other):
        return ""
    return "intervention" if treated > other else "comparator"


def _is_worse_outcome(result: Result) -> bool:
    """More strokes than on placebo is a harm. More than on another drug is only less benefit."""
    counted = result.measure in ("HR", "RR", "OR") and not WORDS["prognostic"].search(
        result.sentence.text.lower()
    )
    return counted and bool(WORDS["placebo"].search(result.comparator.lower()))


def _may_blame(event: Mention, result: Result, line: Line) -> bool:
    if DEATH.search(event.concept.name):
        return result.low is not None and _is_worse_outcome(result)
    if WORDS["relieved"].search(beside(event, line.sentence)[0]):
        return False
    # With one rate beside it, or a third arm's or a grade's, the pair may be the wrong two.
    until = next((m.start for m in line.conditions if m.start >= event.end), line.sentence.end)
    following = line.text[event.end - line.sentence.start : until - line.sentence.start]
    return result.low is not None or len(_RATE.findall(following)) in (0, 2)


def _treatments(arm: str, line: Line, report: Report, tested: bool) -> list[Concept]:
    """What an arm's name stands for. With `tested`, a name such as "treatment group" will do."""
    if WORDS["untreated"].search(arm):
        return []
    named = report.narrowest(
        m for each in report.lines for m in each.treatments if each.words(m) in arm
    )
    if not named and tested:
        named = report.only_regimen
    elif len(named) != 1:
        return []
    # The arms were named in some other sentence, and this one speaks of another drug.
    here = {m.concept for m in line.treatments if m.concept.type in MEDICINE}
    return named if not here or here & set(named) else []


def comparators_harms(report: Report, read: Sequence[Predication]) -> Iterator[Predication]:
    """Reads "less bleeding with X than with warfarin" as a harm of warfarin."""
    lines = {line.sentence.start: line for line in report.lines}
    for p in read:
        if p.predicate != "COMPARED_WITH" or p.object.concept.type not in MEDICINE:
            continue
        said = p.certainty == "asserted" and p.sentence.role not in ("objective", "methods")
        if said and (line := lines.get(p.sentence.start)):
            for event in _rarer_than_with(p.object, line):
                if event.concept not in report.indications:
                    yield line.harm(p.object.concept, event, round(p.confidence * _CONFIDENCE, 2))


def _rarer_than_with(comparator: Mention, line: Line) -> Iterator[Mention]:
    at = comparator.start - line.sentence.start
    start, clause = clause_around(line.text, at)
    stated = line.text[start:at]
    if WORDS["not_rarer"].search(stated) or not WORDS["rarer"].search(stated):
        return
    if significance(clause) == "difference" and not WORDS["unsure"].search(line.text):
        for m in line.conditions:
            before = line.sentence.start + start <= m.start < comparator.start
            if before and WORDS["side_effect"].search(line.words(m)):
                yield m
