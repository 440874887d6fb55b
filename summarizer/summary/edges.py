"""Gathers statements into edges, where each paper has one voice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from summarizer.records import Concept, Edge, Evidence, Paper, Role, Stance, Tally
from summarizer.summary.corpus import Statement
from summarizer.summary.designs import WEIGHTS

CONTESTED_SHARE = 0.25
SYMMETRIC = frozenset({"COEXISTS_WITH", "COMPARED_WITH", "INTERACTS_WITH", "SAME_AS"})

# What a paper found outweighs what it took for granted.
_AUTHORITY: Mapping[Role, int] = {
    "conclusions": 4,
    "results": 3,
    "title": 2,
    "": 2,
    "background": 1,
    "objective": 1,
    "methods": 1,
}
_STANCE_ORDER: Mapping[Stance, int] = {"for": 0, "against": 1, "studied": 2}


class Vote(NamedTuple):
    """A paper's overall stance."""

    paper: Paper
    stance: Stance

    @property
    def weight(self) -> float:
        return 0.0 if self.paper.citation.retracted else WEIGHTS[self.paper.study.design]


def gather(
    statements: Iterable[Statement], concepts: Mapping[str, Concept], under: Mapping[str, Concept]
) -> list[Edge]:
    """One edge a triple. `under` gives the seed that each narrower concept counts under."""
    by_triple: dict[tuple[str, str, str], list[Evidence]] = defaultdict(list)
    for s in statements:
        ends = s.subject.id, s.object.id
        subject, target = sorted(ends) if s.predicate in SYMMETRIC else ends
        by_triple[subject, s.predicate, target].append(s.evidence)
    folded: dict[tuple[Concept, str, Concept], list[Edge]] = defaultdict(list)
    for (subject, predicate, target), evidence in sorted(by_triple.items()):
        named = _edge(concepts[subject], predicate, concepts[target], evidence)
        first, second = under.get(subject, named.subject), under.get(target, named.object)
        if predicate in SYMMETRIC and second.id < first.id:
            first, second = second, first
        if first.id != second.id:
            folded[first, predicate, second].append(named)
    return [_fold(*triple, parts) for triple, parts in folded.items()]


def votes(evidence: Iterable[Evidence]) -> list[Vote]:
    """Each paper's stance, in the order in which the papers first appear."""
    by_paper: dict[str, list[Evidence]] = defaultdict(list)
    for item in evidence:
        by_paper[item.paper.citation.pmid].append(item)
    return [Vote(items[0].paper, _overall(items)) for items in by_paper.values()]


def tally(cast: Iterable[Vote]) -> Tally:
    pmids: dict[str, list[str]] = {"for": [], "against": [], "studied": [], "retracted": []}
    for paper, stance in cast:
        pmids["retracted" if paper.citation.retracted else stance].append(paper.citation.pmid)
    return Tally(*map(tuple, pmids.values()))


def weigh(cast: Iterable[Vote], stance: Stance) -> float:
    return sum(vote.weight for vote in cast if vote.stance == stance)


def is_contested(cast: list[Vote]) -> bool:
    support, against = weigh(cast, "for"), weigh(cast, "against")
    return support > 0 and against >= CONTESTED_SHARE * (support + against)


def strongest_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    return tuple(sorted(evidence, key=_weakness))


def _weakness(item: Evidence) -> tuple[bool, int, float, int, float, int, int, str, int]:
    paper, predication = item.paper, item.predication
    return (
        paper.citation.retracted,
        _STANCE_ORDER[item.stance],
        -WEIGHTS[paper.study.design],
        -_authority(item),
        -round(predication.confidence, 1),
        -(paper.study.size or 0),
        -(paper.citation.year or 0),
        paper.citation.pmid,
        predication.sentence.start,
    )


def _overall(items: list[Evidence]) -> Stance:
    """The stance of the most authoritative part of the paper that takes one."""
    if len(items) == 1:
        return items[0].stance
    # A doubt that it works takes no stance, but does overrule a less authoritative claim that it does.
    decisive = [item for item in items if item.stance != "studied" or _is_doubt(item)]
    authority = max(map(_authority, decisive), default=0)
    stances = [item.stance for item in decisive if _authority(item) == authority]
    net = stances.count("for") - stances.count("against")
    if net:
        return "for" if net > 0 else "against"
    denied = "for" not in stances and any(item.stance == "against" for item in items)
    return "against" if denied else "studied"


def _is_doubt(item: Evidence) -> bool:
    return item.predication.negated and item.predication.certainty == "hedged"


def _authority(item: Evidence) -> int:
    return _AUTHORITY[item.predication.sentence.role]


def _edge(
    subject: Concept,
    predicate: str,
    target: Concept,
    evidence: Iterable[Evidence],
    named: tuple[Edge, ...] = (),
) -> Edge:
    ordered = strongest_first(evidence)
    cast = votes(ordered)
    return Edge(subject, predicate, target, tally(cast), ordered, is_contested(cast), named)


def _fold(subject: Concept, predicate: str, target: Concept, parts: list[Edge]) -> Edge:
    if len(parts) == 1 and (parts[0].subject, parts[0].object) == (subject, target):
        return parts[0]
    evidence = (item for part in parts for item in part.evidence)
    return _edge(subject, predicate, target, evidence, tuple(parts))
