"""Where the other readers contradict the judge, so that the page takes no side."""

from collections.abc import Sequence, Set

from summarizer.appraisal.results.arms import is_control_arm
from summarizer.appraisal.verdicts.efficacy import main_results, results_testing
from summarizer.records import Extraction, Mention, Predication, Result


def is_disputed(
    verdict: Predication, claims: Sequence[Predication], results: Sequence[Result], read: Extraction
) -> bool:
    """`claims` are the extractor's on the same pair."""
    benefits = main_results(results)
    own = results_testing(_spellings(verdict.subject, read), benefits)
    if verdict.negated:
        return _met_its_end_point(own, _spellings(verdict.object, read))
    said = {p.negated for p in claims if p.sentence.start == verdict.sentence.start}
    return said == {True} or _missed_every_end_point(own, benefits)


def _met_its_end_point(own: Sequence[Result], condition: Set[str]) -> bool:
    """Of two primary end points, a trial may miss one and meet the one for this condition."""
    about = [r for r in own if any(name in r.outcome.lower() for name in condition)]
    return any(r.primary for r in about) and all(r.favours == "intervention" for r in about)


def _missed_every_end_point(own: Sequence[Result], benefits: Sequence[Result]) -> bool:
    """However warmly it concludes. A tie with another treatment may be what was hoped for."""
    controlled = any(r.primary and is_control_arm(r.comparator) for r in own)
    return controlled and all(r.favours == "neither" for r in benefits if r.primary)


def _spellings(mention: Mention, read: Extraction) -> set[str]:
    text = read.citation.text
    return {text[m.start : m.end].lower() for m in read.mentions if m.concept == mention.concept}
