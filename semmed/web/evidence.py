"""Finds the papers behind whatever a reader selects: a concept, an edge, a class or a comparison."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

from semmed.web import marking, wording
from summarizer.errors import SemMedError
from summarizer.records import Answer, Comparison, Concept, Edge, Evidence, Paper, Summary, Tally
from summarizer.summary import DESIGNS, SCORE_PARTS
from summarizer.summary.edges import strongest_first
from summarizer.vocabulary.semantic_types import type_name

STANCES = {"for": "For", "against": "Against", "studied": "Only studied", "retracted": "Retracted"}


class Quote(NamedTuple):
    key: str
    stance: str
    role: str
    marked: SafeString
    reading: str


@dataclass(frozen=True)
class Card:
    """One paper, with its sentences on the selection; those that decide its stance come first."""

    paper: Paper
    evidence: Sequence[Evidence]

    @property
    def quotes(self) -> list[Quote]:
        return [
            Quote(e.key, e.stance, p.sentence.role, marking.quoted(p), wording.reading(p))
            for e in self.evidence
            for p in [e.predication]
        ]

    @property
    def dissents(self) -> bool:
        return {"for", "against"} <= {item.stance for item in self.evidence}

    @property
    def abstract(self) -> list[tuple[str, SafeString]]:
        return marking.abstract(self.paper.citation, [e.predication for e in self.evidence])

    @property
    def design(self) -> str:
        design = self.paper.study.design
        return wording.SHORT_DESIGNS.get(design, DESIGNS[design])

    @property
    def source(self) -> str:
        return wording.SOURCES[self.paper.source]


class Group(NamedTuple):
    """The papers that take one stance, strongest first."""

    stance: str
    label: str
    cards: Sequence[Card]


@dataclass(frozen=True)
class Selection:
    """`key` is how an address names it: `node:`, `edge:`, `harm:`, `class:` or `pair:`, and an id."""

    key: str
    title: str
    groups: Sequence[Group]
    edges: Sequence[Edge] = ()
    concept: Concept | None = None
    answer: Answer | None = None

    @property
    def claims(self) -> list[tuple[str, Edge]]:
        return [(wording.claim(edge), edge) for edge in self.edges]

    @property
    def kind(self) -> str:
        return type_name(self.concept.type) if self.concept else ""

    @property
    def badges(self) -> list[wording.Badge]:
        if self.answer:
            return wording.badges(self.answer.flags)
        return wording.badges(["contested"] * (len(self.edges) == 1 and self.edges[0].contested))

    @property
    def harms(self) -> list[tuple[str, Edge]]:
        return [(harm_name(edge), edge) for edge in self.answer.harms] if self.answer else []

    @property
    def score_parts(self) -> list[tuple[str, str, float]]:
        parts = self.answer.parts if self.answer else {}
        return [(*SCORE_PARTS[name], value) for name, value in parts.items()]

    @property
    def records(self) -> list[tuple[str, str, str]]:
        """Links to the concept's record, or to those of an edge's two ends."""
        ends = [self.edges[0].subject, self.edges[0].object] if len(self.edges) == 1 else []
        concepts = [self.concept] if self.concept else ends
        return [(c.name, *link) for c in concepts if (link := wording.record_link(c))]


def select(summary: Summary, key: str) -> Selection:
    kind, _, name = key.partition(":")
    finders = {"node": _node, "edge": _edge, "harm": _harm, "class": _class, "pair": _pair}
    found = next(finders[kind](summary, name), None) if kind in finders else None
    if found is None:
        raise SemMedError("That is not in this summary; choose another answer, or widen the filters.")
    return found


def of_answer(answer: Answer) -> Selection:
    edges = answer.edges
    title = wording.claim(edges[0]) if len(edges) == 1 else answer.concept.name
    evidence = strongest_first(item for edge in edges for item in edge.evidence)
    groups = _groups([(_by_stance(answer.tally), evidence)], STANCES)
    return Selection(f"node:{answer.concept.id}", title, groups, edges, answer.concept, answer)


def of_edge(edge: Edge) -> Selection:
    return Selection(f"edge:{edge.key}", wording.claim(edge), _edge_groups([edge]), [edge])


def of_harm(edge: Edge) -> Selection:
    warned = [e for e in edge.evidence if e.predication.qualifier in wording.GRAVE]
    if not warned:
        return Selection(f"harm:{edge.key}", wording.claim(edge), _edge_groups([edge]), [edge])
    # These are stored as negations of a benefit, but "against" would read as "against the warning".
    pmids = {"against": [e.paper.citation.pmid for e in warned]}
    groups = _groups([(pmids, warned)], {"against": "Warnings"})
    return Selection(f"harm:{edge.key}", f"{edge.subject.name}: {harm_name(edge)}", groups)


def of_comparison(comparison: Comparison) -> Selection:
    first, second = comparison.first, comparison.second
    outcomes = {
        "first": (f"Favours {first.name}", comparison.first_better),
        "second": (f"Favours {second.name}", comparison.second_better),
        "same": ("No difference", comparison.no_difference),
        "compared": ("No verdict", comparison.compared),
    }
    pmids = {name: found for name, (_, found) in outcomes.items()}
    labels = {name: label for name, (label, _) in outcomes.items()}
    groups = _groups([(pmids, comparison.evidence)], labels)
    return Selection(f"pair:{first.id}|{second.id}", f"{first.name} or {second.name}", groups)


def harm_name(edge: Edge) -> str:
    said = {item.predication.qualifier for item in edge.evidence}
    if "contraindicated" in said:
        return f"Contraindicated in {edge.object.name}"
    return "Withdrawn" if "withdrawn" in said else edge.object.name


def ranked(summary: Summary) -> list[Answer]:
    return [*summary.answers, *summary.unsupported]


def _node(summary: Summary, concept_id: str) -> Iterator[Selection]:
    yield from (of_answer(a) for a in ranked(summary) if a.concept.id == concept_id)
    edges = [edge for edge in summary.edges if concept_id in (edge.subject.id, edge.object.id)]
    for concept in (*summary.seeds, *(end for e in edges[:1] for end in (e.subject, e.object))):
        if concept.id == concept_id:
            yield Selection(f"node:{concept_id}", concept.name, _edge_groups(edges), edges, concept)


def _edge(summary: Summary, key: str) -> Iterator[Selection]:
    return (of_edge(edge) for edge in summary.edges if edge.key == key)


def _harm(summary: Summary, key: str) -> Iterator[Selection]:
    return (of_harm(edge) for a in ranked(summary) for edge in a.harms if edge.key == key)


def _class(summary: Summary, name: str) -> Iterator[Selection]:
    if edges := [edge for a in ranked(summary) if a.group == name for edge in a.edges]:
        yield Selection(f"class:{name}", name, _edge_groups(edges), edges)


def _pair(summary: Summary, ids: str) -> Iterator[Selection]:
    return (of_comparison(c) for c in summary.comparisons if f"{c.first.id}|{c.second.id}" == ids)


def _by_stance(tally: Tally) -> dict[str, Sequence[str]]:
    lists = tally.supporting, tally.against, tally.studied, tally.retracted
    return dict(zip(STANCES, lists, strict=True))


def _edge_groups(edges: Iterable[Edge]) -> list[Group]:
    """A paper that is for one of several claims and against another stands in both groups."""
    return _groups([(_by_stance(edge.tally), edge.evidence) for edge in edges], STANCES)


def _groups(
    claims: Iterable[tuple[Mapping[str, Sequence[str]], Sequence[Evidence]]],
    labels: Mapping[str, str],
) -> list[Group]:
    papers: dict[str, dict[str, list[Evidence]]] = {stance: defaultdict(list) for stance in labels}
    for pmids, evidence in claims:
        stances = {pmid: stance for stance, found in pmids.items() for pmid in found}
        # A paper ranks by the sentences that decide its stance, not by one that dissents.
        for item in sorted(evidence, key=lambda e: e.stance != stances[e.paper.citation.pmid]):
            pmid = item.paper.citation.pmid
            papers[stances[pmid]][pmid].append(item)
    return [
        Group(stance, labels[stance], [Card(items[0].paper, items) for items in found.values()])
        for stance, found in papers.items()
        if found
    ]
