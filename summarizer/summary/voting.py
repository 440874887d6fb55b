"""Gives each paper one voice: for, against, or only studied."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from summarizer.appraisal.designs import WEIGHTS
from summarizer.appraisal.kinds import KINDS
from summarizer.records import PRESUMED, UNCLEAR, Evidence, Paper, Predication, Role, Stance, Tally
from summarizer.summary.findings.trials import further_reports

Standing = Literal[
    "supported", "contested", "divided", "mostly-failed", "only-studied", "retracted"
]

CONTESTED_SHARE = 0.25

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
        return weight_of(self.paper)


class _Repeat(Vote):
    """The vote of a paper whose trial has a better report that votes too."""

    @property
    def weight(self) -> float:
        return 0.0


def weight_of(paper: Paper) -> float:
    """What a paper counts for, by its design; a preprint counts for less."""
    if paper.citation.retracted:
        return 0.0
    return WEIGHTS[paper.study.design] * (KINDS[paper.kind].weight if paper.kind else 1)


def evidence_of(paper: Paper, predication: Predication) -> Evidence:
    if predication.certainty != "asserted" or predication.qualifier == PRESUMED:
        return Evidence(paper, predication, "studied")
    return Evidence(paper, predication, "against" if predication.negated else "for")


def votes(evidence: Iterable[Evidence]) -> list[Vote]:
    """Each paper's stance, in the order in which the papers first appear."""
    by_paper: dict[str, list[Evidence]] = defaultdict(list)
    for item in evidence:
        by_paper[item.paper.citation.pmid].append(item)
    cast = [Vote(items[0].paper, _overall(items)) for items in by_paper.values()]
    # A trial counts once, by its main report, or by the best of those that take a side.
    if further := further_reports(vote.paper for vote in cast if vote.stance != "studied"):
        return [_Repeat(*vote) if vote.paper.citation.pmid in further else vote for vote in cast]
    return cast


def tally(cast: Iterable[Vote]) -> Tally:
    pmids: dict[str, list[str]] = {"for": [], "against": [], "studied": [], "retracted": []}
    for paper, stance in cast:
        pmids["retracted" if paper.citation.retracted else stance].append(paper.citation.pmid)
    return Tally(*map(tuple, pmids.values()))


def weigh(cast: Iterable[Vote], stance: Stance) -> float:
    return sum(vote.weight for vote in cast if vote.stance == stance)


def standing(cast: Sequence[Vote]) -> Standing:
    """Where the papers leave a claim. The list and the graph both go by this."""
    support, against = weigh(cast, "for"), weigh(cast, "against")
    papers = Counter(vote.stance for vote in cast if vote.weight)
    if against and (against >= support or papers["against"] > papers["for"]):
        failed = against > support and papers["against"] > papers["for"]
        return "mostly-failed" if failed else "divided"
    if not support:
        return "retracted" if any(vote.stance == "for" for vote in cast) else "only-studied"
    return "contested" if is_contested(cast) else "supported"


def is_contested(cast: Sequence[Vote]) -> bool:
    against = weigh(cast, "against")
    return against > 0 and 0 < weigh(cast, "for") <= against / CONTESTED_SHARE - against


def strongest_first(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    items = tuple(evidence)
    return items if len(items) == 1 else tuple(sorted(items, key=_weakness))


def _weakness(
    item: Evidence,
) -> tuple[bool, int, bool, bool, float, int, float, int, int, str, int]:
    paper, predication = item.paper, item.predication
    return (
        paper.citation.retracted,
        _STANCE_ORDER[item.stance],
        predication.qualifier != UNCLEAR,
        bool(paper.kind),
        -WEIGHTS[paper.study.design],
        -_AUTHORITY[predication.sentence.role],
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
    if not any(item.predication.negated for item in items):
        return "for" if any(item.stance == "for" for item in items) else "studied"
    # A doubt that it works takes no stance, but overrules a less authoritative claim that it does.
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
