"""Reads a study as a whole: one sentence raises a treatment, and another reports how it did.

An extractor sees one sentence at a time, so it takes "Effect of X in asthma" for a claim, and
misses "X did no better than placebo", which does not name the asthma.
"""

from summarizer.appraisal.arms import comparators_harms, is_background_therapy
from summarizer.appraisal.claims import as_claimed, is_benefit, with_certainty
from summarizer.appraisal.report import Report
from summarizer.records import Extraction, Predication


def read_as_study(extraction: Extraction) -> list[Predication]:
    """The predications, with aims marked as such, and the result of each aim where one is given."""
    read = extraction.predications
    if extraction.source != "builtin":
        read = list(map(with_certainty, read))
    predications = list(filter(None, map(as_claimed, read)))
    benefits = list(filter(is_benefit, predications))
    predications = [
        p._replace(certainty="question")
        if is_benefit(p) and is_background_therapy(p, benefits)
        else p
        for p in predications
    ]
    raised: dict[tuple[str, str, str], Predication] = {}
    settled = set()
    for p in filter(is_benefit, predications):
        triple = p.subject.concept.id, p.predicate, p.object.concept.id
        if p.certainty == "asserted" and p.sentence.role in ("results", "conclusions"):
            settled.add(triple)
        if p.sentence.role != "background":
            raised.setdefault(triple, p)
    if aims := [p for triple, p in raised.items() if triple not in settled]:
        report = Report(extraction, list(raised.values()))
        predications += filter(None, map(report.result, aims))
    return [*predications, *comparators_harms(predications, extraction.mentions)]
