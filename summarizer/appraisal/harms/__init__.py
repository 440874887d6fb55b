"""What a paper says against its treatments: harms, interactions, warnings."""

from collections.abc import Iterable, Sequence

from summarizer.appraisal.harms.arms import comparators_harms, measured_harms
from summarizer.appraisal.harms.cases import case_harms
from summarizer.appraisal.harms.claims import as_claimed, without_settings
from summarizer.appraisal.harms.contraindications import contraindications
from summarizer.appraisal.harms.interactions import (
    checked_interactions,
    is_interaction,
    without_described,
)
from summarizer.appraisal.harms.listings import listed_harms
from summarizer.appraisal.harms.report import Report
from summarizer.appraisal.harms.words import DEATH
from summarizer.predicates import HARMS
from summarizer.records import Extraction, Mention, Predication, Result, Study
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import INTERVENTION

__all__ = ["DEATH", "WARNINGS", "appraise_harms", "as_adverse_event", "is_harm"]

WARNINGS = ("contraindicated", "withdrawn")


def is_harm(p: Predication) -> bool:
    """Whether `appraise_harms` has the last word on this predication."""
    return p.predicate in HARMS or p.qualifier in WARNINGS or is_interaction(p)


def appraise_harms(
    extraction: Extraction, study: Study, results: Sequence[Result], vocabulary: Vocabulary
) -> list[Predication]:
    """The extraction's harms and warnings as the paper claims them, and those it missed."""
    report = Report(extraction, vocabulary)
    read = extraction.predications
    warned = {_pair(p) for p in read if p.qualifier == "contraindicated"}
    missed = [p for p in contraindications(report) if _pair(p) not in warned]
    claimed = [
        said
        for p in (*read, *missed)
        if is_harm(p) and not is_interaction(p) and (said := as_claimed(p, study.design))
    ]
    # "One calcium antagonist was withdrawn" does not withdraw its class.
    claimed = [
        p._replace(certainty="question")
        if p.qualifier == "withdrawn" and vocabulary.is_class(p.subject.concept.id)
        else p
        for p in claimed
    ]
    claimed = without_settings(claimed)
    # A sentence's numbers overrule its words.
    measured = {_pair(p): p for p in measured_harms(report, results)}
    harms = [*measured.values(), *(p for p in claimed if p.qualifier or _pair(p) not in measured)]
    settled = {*measured, *(_pair(p) for p in claimed if p.certainty == "asserted")}
    for p in (
        *listed_harms(report),
        *comparators_harms(report, read),
        *(() if any(start == 0 for start, _, _ in settled) else case_harms(report, study.design)),
    ):
        if _pair(p) not in settled:
            harms = [*(other for other in harms if _pair(other) != _pair(p)), p]
            settled.add(_pair(p))
    interactions = checked_interactions(without_described(read, vocabulary))
    return sorted([*harms, *interactions], key=lambda p: p.sentence.start)


def as_adverse_event(harms: Iterable[Predication]) -> set[Mention]:
    """The mentions that more likely than not name a treatment's harm, and not its purpose."""
    return {
        p.object
        for p in harms
        if p.predicate in HARMS
        and p.subject.concept.type in INTERVENTION
        and p.certainty == "asserted"
        and not p.negated
        and p.confidence >= 0.5
    }


def _pair(p: Predication) -> tuple[int, str, str]:
    return p.sentence.start, p.subject.concept.id, p.object.concept.id
