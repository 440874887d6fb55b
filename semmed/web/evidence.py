"""Finds the papers behind what a reader selects: a concept, edge, harm, class or comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from semmed.web import wording
from semmed.web.basis import divided, unlisted_badges
from semmed.web.cards import STANCES, Group, by_stance, grouped, of_edges
from semmed.web.harms import Harm, badges_of, harms_of
from summarizer.errors import SemMedError
from summarizer.predicates import BENEFITS
from summarizer.records import Answer, Comparison, Concept, Edge, Evidence, Predication, Summary
from summarizer.summary import SCORE_PARTS
from summarizer.summary.voting import standing, strongest_first, votes
from summarizer.vocabulary.semantic_types import type_name


@dataclass(frozen=True)
class Selection:
    """`key` names it in an address: `node:`, `edge:`, `harm:`, `class:` or `pair:`, and an id."""

    key: str
    title: str
    groups: Sequence[Group]
    edges: Sequence[Edge] = ()
    concept: Concept | None = None
    answer: Answer | None = None

    @cached_property
    def parts(self) -> list[Group]:
        """The groups as a reader sees them."""
        return list(divided(self.groups))

    @property
    def claims(self) -> list[tuple[str, Edge]]:
        return [(wording.claim(edge), edge) for edge in self.edges]

    @property
    def kind(self) -> str:
        return type_name(self.concept.type) if self.concept else ""

    @property
    def badges(self) -> list[wording.Badge]:
        if self.answer:
            return [*badges_of(self.answer), *unlisted_badges(self.answer.concept)]
        stands = standing(votes(self.edges[0].evidence)) if len(self.edges) == 1 else ""
        return [wording.badge(stands)] if stands in wording.DOUBTFUL else []

    @property
    def harms(self) -> list[Harm]:
        return harms_of(self.answer) if self.answer else []

    @property
    def score_parts(self) -> list[tuple[str, str, float]]:
        parts = self.answer.parts if self.answer else {}
        return [(*SCORE_PARTS[name], value) for name, value in parts.items()]

    @property
    def records(self) -> list[tuple[str, str, str]]:
        """Links to the concept's record, or to those of an edge's two ends."""
        ends = [self.edges[0].subject, self.edges[0].object] if len(self.edges) == 1 else []
        concepts = [self.concept] if self.concept else ends
        return [(wording.familiar(c), *link) for c in concepts if (link := wording.record_link(c))]


def select(summary: Summary, key: str) -> Selection:
    kind, _, name = key.partition(":")
    finders = {"node": _node, "edge": _edge, "harm": _harm, "class": _class, "pair": _pair}
    found = next(finders[kind](summary, name), None) if kind in finders else None
    if found is None:
        raise SemMedError(
            "That is not in this summary; choose another answer, or widen the filters."
        )
    return found


def readings_with(keys: Sequence[str], summary: Summary, show: str) -> list[str]:
    """These keys, and the other readings that would keep their sentence under the same claim.

    What the sentence says of another answer, or of a harm, may well be right, and is left.
    """
    shown = [
        e for group in select(summary, show).groups for card in group.cards for e in card.evidence
    ]
    wrong = [item for item in shown if item.key in keys]
    places = {_place(item) for item in wrong}
    others = [item for item in shown if _place(item) in places]
    for paper, said, stance in wrong:
        others += [
            Evidence(paper, other, stance)
            for other in paper.predications
            if {said.predicate, other.predicate} <= BENEFITS and _ends(other) == _ends(said)
        ]
    return list(dict.fromkeys([*keys, *(item.key for item in others)]))


def _place(item: Evidence) -> tuple[str, int]:
    return item.paper.citation.pmid, item.predication.sentence.start


def _ends(said: Predication) -> tuple[int, str, str]:
    return said.sentence.start, said.subject.concept.id, said.object.concept.id


def of_answer(answer: Answer) -> Selection:
    edges = answer.edges
    one_way = len({(edge.subject, edge.object) for edge in edges}) == 1
    title = wording.claim(*edges) if one_way else wording.familiar(answer.concept)
    evidence = strongest_first(item for edge in edges for item in edge.evidence)
    groups = grouped([(by_stance(answer.tally), evidence)], STANCES)
    return Selection(f"node:{answer.concept.id}", title, groups, edges, answer.concept, answer)


def of_edge(edge: Edge) -> Selection:
    return Selection(f"edge:{edge.key}", wording.claim(edge), of_edges([edge]), [edge])


def of_harm(harm: Harm) -> Selection:
    if not harm.warnings:
        return Selection(harm.key, wording.claim(*harm.edges), of_edges(harm.edges), harm.edges)
    # These are stored as negations of a benefit, but "against" would read as "against the warning".
    pmids = {"against": [item.paper.citation.pmid for item in harm.warnings]}
    groups = grouped([(pmids, harm.warnings)], {"against": "Warning"})
    return Selection(harm.key, f"{wording.familiar(harm.edges[0].subject)}: {harm.name}", groups)


def of_comparison(comparison: Comparison) -> Selection:
    first, second = map(wording.familiar, (comparison.first, comparison.second))
    outcomes = {
        "first": (f"Favours {first}", comparison.first_better),
        "second": (f"Favours {second}", comparison.second_better),
        "same": ("No difference", comparison.no_difference),
        "compared": ("No verdict", comparison.compared),
    }
    pmids = {name: found for name, (_, found) in outcomes.items()}
    labels = {name: label for name, (label, _) in outcomes.items()}
    groups = grouped([(pmids, comparison.evidence)], labels)
    return Selection(
        f"pair:{comparison.first.id}|{comparison.second.id}", f"{first} or {second}", groups
    )


def ranked(summary: Summary) -> list[Answer]:
    return [*summary.answers, *summary.unsupported]


def _node(summary: Summary, concept_id: str) -> Iterator[Selection]:
    key = f"node:{concept_id}"
    yield from (of_answer(a) for a in ranked(summary) if a.concept.id == concept_id)
    edges = [edge for edge in summary.edges if concept_id in (edge.subject.id, edge.object.id)]
    for concept in (*summary.seeds, *(end for e in edges[:1] for end in (e.subject, e.object))):
        if concept.id == concept_id:
            yield Selection(key, wording.familiar(concept), of_edges(edges), edges, concept)


def _edge(summary: Summary, key: str) -> Iterator[Selection]:
    return (of_edge(edge) for edge in summary.edges if edge.key == key)


def _harm(summary: Summary, ids: str) -> Iterator[Selection]:
    return (of_harm(h) for a in ranked(summary) for h in harms_of(a) if h.key == f"harm:{ids}")


def _class(summary: Summary, name: str) -> Iterator[Selection]:
    if edges := [edge for a in ranked(summary) if a.group == name for edge in a.edges]:
        yield Selection(f"class:{name}", name, of_edges(edges), edges)


def _pair(summary: Summary, ids: str) -> Iterator[Selection]:
    return (of_comparison(c) for c in summary.comparisons if f"{c.first.id}|{c.second.id}" == ids)
