"""Reads a case report whose title names a drug and an illness that ended when it was stopped."""

from collections.abc import Iterator

from summarizer.appraisal.harms.report import Report
from summarizer.appraisal.harms.words import WORDS, is_indication
from summarizer.records import Design, Predication
from summarizer.vocabulary.type_groups import MEDICINE

_CONFIDENCE = 0.8


def case_harms(report: Report, design: Design) -> Iterator[Predication]:
    if not report.lines or (title := report.lines[0]).sentence.role != "title":
        return
    told_as_case = any(WORDS["case"].search(line.text) for line in report.lines)
    if not (design == "case-report" or (design == "unknown" and told_as_case)):
        return
    # In "seizures on stopping X" it is the lack of the drug that harms.
    if WORDS["stopped"].search(title.text):
        return
    stopped = {
        m.concept
        for line in report.lines[1:]
        if WORDS["stopped"].search(line.text) and WORDS["recovered"].search(line.text)
        for m in line.treatments
    }
    for drug in report.narrowest(title.treatments):
        if drug in stopped and drug.type in MEDICINE:
            for illness in title.conditions:
                if not is_indication(illness, title.sentence):
                    yield title.harm(drug, illness, _CONFIDENCE)
