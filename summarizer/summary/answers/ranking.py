"""Turns the edges that answer a point of view into the ranked list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import prod

from summarizer.appraisal.designs import DESIGNS
from summarizer.records import PRESUMED, Answer, Concept, Edge
from summarizer.summary.answers.groups import group_of
from summarizer.summary.answers.specificity import specificity
from summarizer.summary.answers.threshold import flag_weak
from summarizer.summary.edges import merged
from summarizer.summary.explanations import PRESUMPTION_WEIGHT, RECENT_YEARS
from summarizer.summary.inquiry import Inquiry
from summarizer.summary.voting import Vote, standing, tally, votes, weigh
from summarizer.vocabulary.type_groups import MEDICINE


def by_answer(edges: Iterable[Edge], inquiry: Inquiry) -> dict[Concept, list[Edge]]:
    """Edges of a seed, by their other end, best attested first."""
    found: dict[Concept, list[Edge]] = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: -len(edge.tally.supporting)):
        found[edge.object if edge.subject.id in inquiry.under else edge.subject].append(edge)
    return found


def rank_by_evidence(edges: Iterable[Edge], inquiry: Inquiry) -> list[Answer]:
    answers = []
    candidates = by_answer(edges, inquiry)
    focused = specificity(candidates, inquiry)
    for concept, own in candidates.items():
        cast = votes(merged(own))
        support, against = weigh(cast, "for"), weigh(cast, "against")
        parts = {
            "support": support + bool(support) * _presumption(own, cast),
            "agreement": support / (support + against) if support else 0.0,
            "focus": focused[concept],
        }
        answers.append(_answer(concept, own, cast, parts, inquiry))
    return flag_weak(_best_first(answers), inquiry.corpus.vocabulary)


def rank_by_occurrences(
    counts: Mapping[Concept, int], edges: Mapping[Concept, list[Edge]], inquiry: Inquiry
) -> list[Answer]:
    return _best_first(
        _answer(concept, own, votes(merged(own)), {"occurrences": count}, inquiry)
        for concept, count in counts.items()
        for own in [edges.get(concept, [])]
    )


def _presumption(edges: Sequence[Edge], cast: Sequence[Vote]) -> float:
    """The weight of the papers that find nothing on a claim, but take it for granted."""
    presuming = {
        paper.citation.pmid
        for edge in edges
        for paper, p, _ in edge.evidence
        if p.qualifier == PRESUMED and not p.negated
    }
    silent = (vote.paper for vote in cast if vote.stance == "studied" and vote.weight)
    return PRESUMPTION_WEIGHT * sum(paper.citation.pmid in presuming for paper in silent)


def _best_first(answers: Iterable[Answer]) -> list[Answer]:
    return sorted(
        answers,
        key=lambda a: (-a.score, -len(a.tally.against), -len(a.tally.studied), a.concept),
    )


def _answer(
    concept: Concept,
    edges: Sequence[Edge],
    cast: list[Vote],
    parts: Mapping[str, float],
    inquiry: Inquiry,
) -> Answer:
    standing = [vote for vote in cast if not vote.paper.citation.retracted]
    decisive = [vote for vote in standing if vote.stance == "for"] or standing
    designs = {vote.paper.study.design for vote in decisive}
    years = Counter(year for vote in standing if (year := vote.paper.citation.year))
    flags = _standing_flags(cast)
    if flags == ["only-studied"] and _presumption(edges, cast):
        flags = ["presumed"]
    latest = inquiry.years[1] if inquiry.years else 0
    if concept.type in MEDICINE and years and max(years) <= latest - RECENT_YEARS:
        flags.append("no-recent-papers")
    return Answer(
        concept=concept,
        tally=tally(cast),
        edges=tuple(edges),
        score=prod(parts.values()),
        parts=parts,
        group=group_of(concept, inquiry.corpus.vocabulary),
        best_design=next((design for design in DESIGNS if design in designs), "unknown"),
        papers_by_year=dict(sorted(years.items())),
        flags=tuple(flags),
    )


def _standing_flags(cast: list[Vote]) -> list[str]:
    stands = standing(cast)
    if stands not in ("supported", "contested"):
        return [stands] if cast else []
    alone = sum(vote.stance == "for" for vote in cast if vote.weight) == 1
    return ["limited"] * alone + ["contested"] * (stands == "contested")
