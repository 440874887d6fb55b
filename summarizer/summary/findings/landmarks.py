"""The papers to read first: the newest guideline and systematic review, and the largest trials."""

from typing import NamedTuple

from summarizer.records import Paper, Summary
from summarizer.summary.findings.trials import Reports, trials_of

LARGEST = 3


class Landmarks(NamedTuple):
    guideline: Paper | None
    review: Paper | None
    trials: list[Reports]


def landmarks(summary: Summary) -> Landmarks:
    """Among the papers that speak to the answers."""
    answers = (*summary.answers, *summary.unsupported)
    papers = {
        item.paper.citation.pmid: item.paper
        for answer in answers
        for edge in answer.edges
        for item in edge.evidence
        if not (item.paper.citation.retracted or item.paper.kind)
    }.values()
    guideline, review = (
        max(
            (paper for paper in papers if paper.study.design == design),
            key=lambda p: (p.citation.year or 0, p.study.size or 0, p.citation.pmid),
            default=None,
        )
        for design in ("guideline", "meta-analysis")
    )
    trials = [t for t in trials_of(papers) if t.size and t.main.study.design == "rct"]
    return Landmarks(guideline, review, trials[:LARGEST])
