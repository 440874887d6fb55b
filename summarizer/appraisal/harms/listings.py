"""Reads a trial's table of adverse events where the abstract gives it in prose.

"The most common adverse events were nausea and rash" names no drug, so no reader of single
sentences can use it.
"""

import re
from collections.abc import Iterator

from summarizer.appraisal.harms.arms import EXCESS
from summarizer.appraisal.harms.report import Line, Report
from summarizer.appraisal.harms.words import DEATH, WORDS, beside, is_indication
from summarizer.records import Concept, Mention, Predication
from summarizer.text.significance import clause_around, significance
from summarizer.vocabulary.type_groups import MEDICINE

_CONFIDENCE = 0.85
_PERCENT = re.compile(r"(\d+(?:[.·]\d+)?) ?%")
_BRACKET = re.compile(r" ?[(\[](?:[^()]|\([^()]*\))*")


def listed_harms(report: Report) -> Iterator[Predication]:
    for line in report.lines:
        if line.conditions and line.sentence.role not in ("title", "objective", "methods"):
            start, end = _list_in(line)
            events = [m for m in line.conditions if start <= m.start < end]
            for event in events:
                for drug in (
                    _given(event, events, line, report) if _happened(event, line, report) else ()
                ):
                    yield line.harm(drug, event, _CONFIDENCE)


def _list_in(line: Line) -> tuple[int, int]:
    """The part of the text that lists events, which is empty if the sentence has none."""
    text, offset = line.text, line.sentence.start
    before = WORDS["named_before"].search(text)
    after = WORDS["named_after"].search(text)
    excess = WORDS["placebo"].search(text) and WORDS["excess"].search(text)
    if not (cue := after or before or excess) or WORDS["sought"].search(text):
        return 0, 0
    start, clause = clause_around(text, cue.start())
    end = start + len(clause)
    if significance(clause) == "no-difference":
        return 0, 0
    if before and any(start <= m.start - offset < before.start() for m in line.conditions):
        end = before.start()
    elif after:
        if WORDS["unlike"].search(text, start, after.end()):
            return 0, 0
        start = after.end()
    elif not excess or _more_on_placebo(text):
        return 0, 0
    unlike = WORDS["unlike"].search(text, start, end)
    return offset + start, offset + (unlike.start() if unlike else end)


def _more_on_placebo(text: str) -> bool:
    """Whether placebo is the arm that had more, not the one compared with."""
    placebo = WORDS["placebo"].search(text)
    return not (placebo and WORDS["versus"].search(text, 0, placebo.start()))


def _happened(event: Mention, line: Line, report: Report) -> bool:
    if event.concept in report.indications or is_indication(event, line.sentence):
        return False
    # Someone dies in every large trial; whether more did is for the results to say.
    if DEATH.search(event.concept.name):
        return False
    _, after = beside(event, line.sentence)
    bracket = _BRACKET.match(after)
    rates = [float(n.replace("·", ".")) for n in _PERCENT.findall(bracket[0] if bracket else "")]
    return len(rates) != 2 or rates[0] > EXCESS * rates[1]


def _given(event: Mention, events: list[Mention], line: Line, report: Report) -> list[Concept]:
    """The treatment of those who had the event, or nothing if that is not certain."""
    named = report.distinct(
        m for m in line.treatments if m.concept.type in MEDICINE or m.concept in report.tested
    )
    compared = WORDS["versus"].search(line.text)
    if not named:
        # What is listed for all arms together may be as common on placebo.
        pooled = WORDS["every_arm"].search(line.text) and not compared
        return [] if pooled else report.only_regimen
    # A second arm need not be a drug: "and cough in the usual care group".
    if len(named) == 1 and (compared or len(WORDS["arm"].findall(line.text)) < 2):
        return named
    if compared:
        return []
    if len(named) > 1 and set(named) <= set(report.only_regimen):
        return report.only_regimen
    # Either "with X, nausea; with Y, rash" or "nausea with X and rash with Y".
    arms = [m for m in line.treatments if m.concept in named]
    if arms[0].start < events[0].start:
        return [m.concept for m in arms if m.start < event.start][-1:]
    return [m.concept for m in arms if m.start > event.start][:1]
