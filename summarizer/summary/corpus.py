"""The papers of one search, each once, with their predications laid out for filtering."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from summarizer.records import Concept, Evidence, Paper
from summarizer.summary.voting import evidence_of, strongest_first
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.vagueness import vagueness

Key = TypeVar("Key")


class Statement(NamedTuple):
    """A distinct predication with every occurrence of it, strongest first.

    `label` is its predicate, with NEG_ if it is negated; `vague` holds the ids of vague arguments.
    """

    subject: Concept
    predicate: str
    object: Concept
    label: str
    vague: tuple[str, ...]
    evidence: tuple[Evidence, ...]

    @property
    def pattern(self) -> tuple[str, str, str]:
        return self.subject.type, self.predicate, self.object.type

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.subject.id, self.predicate, self.object.id


class Corpus:
    """Never changes once built, so threads may share it. Its order is not the input's.

    Retracted papers count for nothing, so their statements are kept apart, only to be shown.
    `frequency` counts the papers that have a concept as an argument.
    """

    def __init__(self, papers: Iterable[Paper], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.papers = _distinct(papers)
        self.is_vague = vagueness(vocabulary)
        self.statements = self._statements(retracted=False)
        self.retracted = self._statements(retracted=True)
        papers_naming: Counter[Concept] = Counter()
        for paper in self.papers.values():
            papers_naming.update(
                {m.concept for p in paper.predications for m in (p.subject, p.object)}
            )
        self.frequency: Counter[str] = Counter()
        self.concepts: dict[str, Concept] = {}
        # SemRep gives one concept several types; the commonest stands for it.
        for concept, count in sorted(papers_naming.items(), key=lambda item: (-item[1], item[0])):
            self.concepts.setdefault(concept.id, concept)
            self.frequency[concept.id] += count

    def __len__(self) -> int:
        return len(self.papers)

    def _statements(self, retracted: bool) -> list[Statement]:
        said: dict[tuple[Concept, str, Concept, bool, bool | None], list[Evidence]]
        said = defaultdict(list)
        for paper in self.papers.values():
            if paper.citation.retracted == retracted:
                for p in paper.predications:
                    key = p.subject.concept, p.predicate, p.object.concept, p.negated, p.novel
                    said[key].append(evidence_of(paper, p))
        return [
            Statement(
                subject,
                predicate,
                target,
                f"NEG_{predicate}" if negated else predicate,
                self._vague(subject, target, novel),
                strongest_first(evidence),
            )
            for (subject, predicate, target, negated, novel), evidence in said.items()
            if subject.id != target.id
        ]

    def _vague(self, subject: Concept, target: Concept, novel: bool | None) -> tuple[str, ...]:
        """A source's own novelty flag outranks the vocabulary."""
        vague = tuple(c.id for c in (subject, target) if self.is_vague(c))
        if novel is None:
            return vague
        return () if novel else vague or (subject.id, target.id)


def occurrences(statements: Iterable[Statement]) -> int:
    return sum(len(s.evidence) for s in statements)


def count_by(statements: Iterable[Statement], key: Callable[[Statement], Key]) -> Counter[Key]:
    """Occurrences for each value of the key."""
    counts: Counter[Key] = Counter()
    for s in statements:
        counts[key(s)] += len(s.evidence)
    return counts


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
