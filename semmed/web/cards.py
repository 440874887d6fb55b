"""Arranges evidence as a reader sees it: by stance, then by paper, then by sentence."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from semmed.web import marking, wording
from summarizer.predicates import BENEFITS
from summarizer.records import Edge, Evidence, Paper, Tally
from summarizer.summary.voting import strongest_first

STANCES = {"for": "For", "against": "Against", "studied": "Only studied", "retracted": "Retracted"}

PmidsByStance = Mapping[str, Sequence[str]]


class Quote(NamedTuple):
    """One sentence on one claim. It has several `keys` if it names a concept in several ways."""

    keys: list[str]
    role: str
    marked: SafeString
    reading: str


@dataclass(frozen=True)
class Card:
    """One paper. The sentences that decide its stance come first."""

    paper: Paper
    sentences: Sequence[Sequence[Evidence]]

    @property
    def evidence(self) -> list[Evidence]:
        return [item for readings in self.sentences for item in readings]

    @cached_property
    def quotes(self) -> list[Quote]:
        return list(map(_quote, self.sentences))

    @property
    def dissents(self) -> bool:
        return {"for", "against"} <= {item.stance for item in self.evidence}

    @property
    def abstract(self) -> list[tuple[str, SafeString]]:
        return marking.abstract(self.paper.citation, [e.predication for e in self.evidence])

    @property
    def design(self) -> str:
        return wording.design(self.paper.study.design)

    @property
    def source(self) -> str:
        return wording.SOURCES[self.paper.source]


class Group(NamedTuple):
    """The papers that take one stance, strongest first."""

    stance: str
    label: str
    cards: Sequence[Card]


def by_stance(tally: Tally) -> PmidsByStance:
    lists = tally.supporting, tally.against, tally.studied, tally.retracted
    return dict(zip(STANCES, lists, strict=True))


def of_edges(edges: Iterable[Edge]) -> list[Group]:
    """A paper that is for one of several claims and against another stands in both groups."""
    return grouped([(by_stance(edge.tally), edge.evidence) for edge in edges], STANCES)


def grouped(
    claims: Iterable[tuple[PmidsByStance, Sequence[Evidence]]], labels: Mapping[str, str]
) -> list[Group]:
    papers: dict[str, dict[str, list[list[Evidence]]]] = {s: defaultdict(list) for s in labels}
    for pmids, evidence in claims:
        stances = {pmid: stance for stance, found in pmids.items() for pmid in found}
        for pmid, readings in _sentences(evidence, stances):
            papers[stances[pmid]][pmid].append(readings)
    return [Group(s, labels[s], _cards(found)) for s, found in papers.items() if found]


def _sentences(
    evidence: Sequence[Evidence], stances: Mapping[str, str]
) -> list[tuple[str, list[Evidence]]]:
    found: dict[tuple[str, int, str], list[Evidence]] = defaultdict(list)

    # A paper ranks by the sentences that decide its stance, not by one that dissents. A head to
    # head has winners for stances, and its evidence comes with the deciding sentence first.
    def dissents(item: Evidence) -> bool:
        stance = stances[item.paper.citation.pmid]
        return stance in STANCES and item.stance != stance

    for item in sorted(evidence, key=dissents):
        pmid, said = item.paper.citation.pmid, item.predication
        # A verdict and the extractor's other claims of benefit in its sentence are quoted once.
        claim = "" if said.predicate in BENEFITS else f"{said.predicate} {item.stance}"
        found[pmid, said.sentence.start, claim].append(item)
    return [(pmid, readings) for (pmid, *_), readings in found.items()]


def _cards(by_pmid: Mapping[str, list[list[Evidence]]]) -> list[Card]:
    leads = strongest_first(sentences[0][0] for sentences in by_pmid.values())
    return [Card(lead.paper, by_pmid[lead.paper.citation.pmid]) for lead in leads]


def _quote(readings: Sequence[Evidence]) -> Quote:
    said = [item.predication for item in readings]
    keys = list(dict.fromkeys(item.key for item in readings))
    return Quote(keys, said[0].sentence.role, marking.quoted(*said), wording.reading(said[0]))
