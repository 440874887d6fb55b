"""The papers of one search, each once, with their predications laid out for filtering."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from summarizer.records import Concept, Evidence, Paper, Predication, Stance
from summarizer.summary.vagueness import is_vague
from summarizer.vocabulary import Vocabulary


class Statement(NamedTuple):
    """One occurrence of a predication.

    `label` is its predicate, with NEG_ if it is negated; `vague` holds the ids of vague arguments.
    """

    subject: Concept
    predicate: str
    object: Concept
    label: str
    pmid: str
    vague: tuple[str, ...]
    evidence: Evidence

    @property
    def pattern(self) -> tuple[str, str, str]:
        return self.subject.type, self.predicate, self.object.type


class Corpus:
    """Never changes once built, so threads may share it. Its order is not the input's."""

    def __init__(self, papers: Iterable[Paper], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.papers = _distinct(papers)
        self.is_vague = cache(lambda concept: is_vague(concept, vocabulary))
        self.statements = [s for paper in self.papers.values() for s in self._statements(paper)]
        named = {(c, s.pmid) for s in self.statements for c in (s.subject, s.object)}
        papers_naming = Counter(concept for concept, _ in named)
        self.frequency: Counter[str] = Counter()
        self.concepts: dict[str, Concept] = {}
        # SemRep gives one concept several types; the commonest stands for it.
        for concept, count in sorted(papers_naming.items(), key=lambda item: (-item[1], item[0])):
            self.concepts.setdefault(concept.id, concept)
            self.frequency[concept.id] += count

    def __len__(self) -> int:
        return len(self.papers)

    def _statements(self, paper: Paper) -> Iterator[Statement]:
        for p in paper.predications:
            subject, target = p.subject.concept, p.object.concept
            if subject.id == target.id:
                continue
            vague = tuple(c.id for c in (subject, target) if self.is_vague(c))
            if p.novel is not None:
                vague = () if p.novel else vague or (subject.id, target.id)
            label = f"NEG_{p.predicate}" if p.negated else p.predicate
            evidence = Evidence(paper, p, _stance(p))
            yield Statement(
                subject, p.predicate, target, label, paper.citation.pmid, vague, evidence
            )


def _stance(predication: Predication) -> Stance:
    if predication.certainty != "asserted":
        return "studied"
    return "against" if predication.negated else "for"


def _distinct(papers: Iterable[Paper]) -> dict[str, Paper]:
    """Of several records of one paper, the latest and fullest; retracted if any says so."""
    chosen: dict[str, Paper] = {}
    for paper in papers:
        if other := chosen.get(paper.citation.pmid):
            retracted = paper.citation.retracted or other.citation.retracted
            paper = max(paper, other, key=_fullness)
            paper = replace(paper, citation=replace(paper.citation, retracted=retracted))
        chosen[paper.citation.pmid] = paper
    return dict(sorted(chosen.items()))


def _fullness(paper: Paper) -> tuple[int, int, int, int, str]:
    citation = replace(paper.citation, retracted=False)
    indexing = len(citation.headings) + len(citation.publication_types)
    # The last term only makes the choice independent of order.
    content = repr((citation, tuple(paper.predications)))
    return citation.version, len(paper.predications), len(citation.text), indexing, content
