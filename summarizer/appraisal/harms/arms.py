"""Reads harms from the comparison of a study's arms: in its numbers, or else in its words."""

from collections.abc import Iterator, Sequence

from summarizer.appraisal.harms.report import Line, Report
from summarizer.appraisal.harms.words import DEATH, WORDS, is_indication
from summarizer.records import Concept, Mention, Predication, Result
from summarizer.text.significance import clause_around, significance
from summarizer.vocabulary.type_groups import MEDICINE

_CONFIDENCE = 0.9
# Where no interval says so, an event counts as commoner in one arm at this many times the rate.
EXCESS = 1.25


def measured_harms(report: Report, results: Sequence[Result]) -> Iterator[Predication]:
    """A harm of the arm that had more of it. One with no clear excess is only a question."""
    lines = {line.sentence.start: line for line in report.lines}
    for result in results:
        if not (line := lines.get(result.sentence.start)):
            continue
        worse = _worse_arm(result)
        if not (result.harm or (worse == "intervention" and _against_nothing(result))):
            continue
        arm = result.comparator if worse == "comparator" else result.intervention
        drug = _treatment(arm, report, unnamed_is_tested=worse != "comparator")
        for event in outcomes_of(result, line.conditions) if drug else ():
            if drug and event.concept not in report.indications and _may_blame(event, result):
                harm = line.harm(drug, event, _CONFIDENCE)
                yield harm if worse else harm._replace(certainty="question")


def outcomes_of(result: Result, conditions: Sequence[Mention]) -> list[Mention]:
    """The one condition that a result counts. A composite says nothing of any of its parts."""
    sentence, outcome = result.sentence, result.outcome.lower()
    named = [
        m
        for m in conditions
        if m.start < m.end
        and sentence.text[m.start - sentence.start : m.end - sentence.start].lower() in outcome
        and not is_indication(m, sentence)
    ]
    single = len({m.concept for m in named}) == 1 and not WORDS["composite"].search(outcome)
    return named[:1] if single else []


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


def _against_nothing(result: Result) -> bool:
    """More strokes than on placebo is a harm. More than on another drug is only less benefit."""
    return bool(WORDS["placebo"].search(result.comparator.lower()))


def _may_blame(event: Mention, result: Result) -> bool:
    if not DEATH.search(event.concept.name):
        return True
    return result.low is not None and _against_nothing(result)


def _treatment(arm: str, report: Report, unnamed_is_tested: bool) -> Concept | None:
    """The one treatment that an arm's name stands for."""
    arm = arm.lower()
    named = report.narrowest(
        m for line in report.lines for m in line.treatments if line.words(m) in arm
    )
    if not named and unnamed_is_tested and not WORDS["placebo"].search(arm):
        named = report.tested
    return named[0] if len(named) == 1 else None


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
