"""Reads "it is contraindicated in ...", where the drug is named earlier and the list is long."""

from collections.abc import Iterator

from summarizer.appraisal.harms.report import Line, Report
from summarizer.appraisal.harms.words import WORDS
from summarizer.records import Concept, Predication
from summarizer.text.significance import clause_around
from summarizer.vocabulary.type_groups import MEDICINE

_CONFIDENCE = 0.85


def contraindications(report: Report) -> Iterator[Predication]:
    for line in report.lines:
        if line.sentence.role in ("objective", "methods"):
            continue
        for cue in WORDS["forbidden_in"].finditer(line.text):
            start, clause = clause_around(line.text, cue.start())
            reason = WORDS["list_ends"].search(line.text, cue.end(), start + len(clause))
            end = reason.start() if reason else start + len(clause)
            offset = line.sentence.start
            listed = [m for m in line.conditions if cue.end() <= m.start - offset < end]
            for drug in _forbidden(line, cue.start(), report):
                for condition in listed:
                    yield line.harm(drug, condition, _CONFIDENCE)._replace(
                        predicate="TREATS", negated=True, qualifier="contraindicated"
                    )


def _forbidden(line: Line, at: int, report: Report) -> list[Concept]:
    """The drug that opens the sentence, or the paper's only drug where a pronoun stands for it."""
    before = [m for m in line.treatments if m.start - line.sentence.start < at]
    if WORDS["the_drug"].search(line.text, 0, at):
        drugs = report.narrowest(before) or report.tested
    else:
        drugs = [m.concept for m in before if (m.start, m.end + 1) == _span(line, at)]
    return drugs if len(drugs) == 1 and drugs[0].type in MEDICINE else []


def _span(line: Line, until: int) -> tuple[int, int]:
    return line.sentence.start, line.sentence.start + until
