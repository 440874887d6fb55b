"""A summary of findings: a treatment's trials, and their results grouped by outcome."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from summarizer.appraisal.results.polarity import EVENT, rank
from summarizer.appraisal.results.words import stems
from summarizer.predicates import BENEFITS
from summarizer.records import PRESUMED, Edge, Evidence, Paper
from summarizer.summary.findings.arms import Treatments
from summarizer.summary.findings.finding import Finding
from summarizer.summary.findings.trials import Reports, TrialCount, count, studies_of
from summarizer.tables import read_table

_SYNONYMS = [
    (row["outcome"], re.compile(row["pattern"]))
    for row in read_table(Path(__file__).parent / "outcomes.tsv")
]
# The designs whose numbers are their own, strongest first. A review only quotes others'.
_TIERS = {
    "rct": 0,
    "meta-analysis": 0,
    "trial": 1,
    "unknown": 2,
    "observational-meta-analysis": 2,
    "observational": 2,
}


class Outcome(NamedTuple):
    name: str
    findings: list[Finding]


@dataclass(frozen=True)
class Findings:
    """`papers` are those that speak of the treatment, and `ids` the concepts that stand for it.

    Given `against`, only the results that set it against one of those concepts are kept.
    `conditions` are the concepts that it was given for.
    """

    papers: Sequence[Paper]
    ids: Container[str]
    against: Container[str] | None = None
    conditions: Container[str] = ()

    @cached_property
    def studies(self) -> list[Reports]:
        return sorted(studies_of(self.papers), key=lambda s: (-(s.size or 0), s.main.citation.pmid))

    @cached_property
    def trials(self) -> list[Reports]:
        return [study for study in self.studies if study.is_trial]

    @property
    def count(self) -> TrialCount:
        return count(self.trials)

    @property
    def reviews(self) -> int:
        return sum(paper.study.design == "meta-analysis" for paper in self.papers)

    @cached_property
    def all(self) -> list[Finding]:
        """Strongest design first, then largest study; a study's further reports follow its main."""
        studies = sorted(self.studies, key=_tier)
        return [finding for study in studies for finding in self._of_study(study)]

    @cached_property
    def best(self) -> Finding | None:
        """The largest trial's primary result. Whom a result favours plays no part in the choice."""
        found = (f for f in self.all if f.result.estimate is not None and not f.result.harm)
        # A trial of something else, in which the treatment was the comparator, does not lead.
        found = (f for f in found if f.side > 0 or f.is_controlled or self.against is not None)
        return min(found, key=lambda finding: _weakness(finding, self.conditions), default=None)

    def benefits(self, controlled: bool) -> list[Outcome]:
        """Death and clinical events stand above symptoms and surrogates."""
        found = (f for f in self.all if not f.result.harm and f.is_controlled == controlled)
        return sorted(_by_outcome(found), key=lambda o: (rank(o.name), o.name != _SYNONYMS[0][0]))

    def harms(self) -> list[Outcome]:
        return _by_outcome(finding for finding in self.all if finding.result.harm)

    def _of_study(self, study: Reports) -> Iterator[Finding]:
        for paper in study.papers:
            if not paper.results or paper.study.design not in _TIERS:
                continue
            treatments, seen = Treatments(paper), set()
            for result in paper.results:
                numbers = result.estimate, result.low, result.high, result.rates
                if numbers in seen or set(numbers) == {None} or not result.outcome:
                    continue
                seen.add(numbers)
                side = treatments.side(result, self.ids)
                if side and (
                    self.against is None or treatments.side(result, self.against) == -side
                ):
                    yield Finding(study, paper, result, side)


def findings_of(edges: Iterable[Edge]) -> Findings:
    """Of an answer's edges, or one edge. Only a claim of benefit has findings.

    A paper that only mentions the treatment, or gives it to both arms, is no trial of it.
    """
    evidence = [item for edge in edges if edge.predicate in BENEFITS for item in edge.evidence]
    ids = {item.predication.subject.concept.id for item in evidence}
    papers = {item.paper.citation.pmid: item.paper for item in evidence if _is_tested(item, ids)}
    conditions = {item.predication.object.concept.id for item in evidence}
    return Findings(list(papers.values()), ids, conditions=conditions)


def reports_findings(paper: Paper) -> bool:
    """A protocol, a comment or a retracted paper adds no trial and no people."""
    return not paper.citation.retracted and paper.kind in ("", "preprint")


def _is_tested(item: Evidence, ids: Container[str]) -> bool:
    """Named in the title, judged in the conclusion, or an arm of some result."""
    paper, said, stance = item
    if not reports_findings(paper):
        return False
    if said.sentence.role == "conclusions" and stance != "studied" and said.qualifier != PRESUMED:
        return True
    if _is_titled(paper, ids):
        return True
    treatments = Treatments(paper) if paper.results else None
    return any(treatments.side(result, ids) for result in paper.results if treatments)


def _is_titled(paper: Paper, ids: Container[str]) -> bool:
    title_end = len(paper.citation.title)
    titled = takewhile(lambda mention: mention.end <= title_end, paper.mentions)
    return any(mention.concept.id in ids for mention in titled)


def _by_outcome(findings: Iterable[Finding]) -> list[Outcome]:
    groups: dict[object, list[Finding]] = defaultdict(list)
    names: dict[object, str] = {}
    for finding in findings:
        said = finding.result.outcome
        common = next((name for name, known in _SYNONYMS if known.fullmatch(said.lower())), "")
        key = common or stems(said)
        names.setdefault(key, common or said[0].upper() + said[1:])
        groups[key].append(finding)
    return [Outcome(names[key], found) for key, found in groups.items()]


def _tier(study: Reports) -> int:
    return min(_TIERS.get(paper.study.design, len(_TIERS)) for paper in study.papers)


def _weakness(finding: Finding, conditions: Container[str]) -> tuple[int, ...]:
    result = finding.result
    gravity = 0 if result.primary else rank(result.outcome)
    return (
        _tier(finding.study),
        finding.is_secondary,
        gravity > EVENT,
        # A larger trial in some other disease says less about this one.
        not _is_titled(finding.paper, conditions),
        not finding.is_controlled,
        finding.is_pooled,
        -(finding.study.size or 0),
        gravity,
    )
