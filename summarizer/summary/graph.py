"""Orders a summary's edges outward from the seed, and cuts the graph to a readable size."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from summarizer.predicates import COMPARATIVES, DESCRIPTIONS
from summarizer.records import Answer, Concept, Edge, Summary
from summarizer.summary.answers.threshold import CUT

if TYPE_CHECKING:
    from networkx import MultiDiGraph


def by_importance(
    answers: Sequence[Answer], unsupported: Sequence[Answer], context: Iterable[Edge]
) -> list[Edge]:
    """The answers, with what failed among them; then the rest, by papers, descriptions last.

    What was cut is not drawn, since its arrow would look like any answer's.
    """
    listed, rest = list(answers), list(context)
    for answer in sorted(unsupported, key=lambda answer: -len(answer.tally.against)):
        if {"mostly-failed", "advised-against", "divided"}.intersection(answer.flags):
            above = sum(len(a.tally.supporting) >= len(answer.tally.against) for a in answers)
            listed.insert(above + len(listed) - len(answers), answer)
        elif CUT.isdisjoint(answer.flags):
            rest += answer.edges
    rest.sort(key=lambda edge: (edge.predicate in DESCRIPTIONS | COMPARATIVES, -_papers(edge)))
    return [edge for answer in listed for edge in answer.edges] + rest


def _papers(edge: Edge) -> int:
    return len(edge.tally.supporting) + len(edge.tally.against) + len(edge.tally.studied)


def outward(edges: Sequence[Edge], seeds: Iterable[Concept]) -> list[Edge]:
    """The edges connected to a seed, as near their given order as keeps each prefix connected."""
    touching: dict[str, list[int]] = defaultdict(list)
    for place, edge in enumerate(edges):
        touching[edge.subject.id].append(place)
        touching[edge.object.id].append(place)
    frontier: list[int] = []
    taken: dict[int, Edge] = {}

    def reach(concepts: Iterable[Concept]) -> None:
        for concept in concepts:
            for place in touching.pop(concept.id, ()):
                heappush(frontier, place)

    reach(seeds)
    while frontier:
        edge = taken.setdefault(place := heappop(frontier), edges[place])
        reach((edge.subject, edge.object))
    return list(taken.values())


def to_graph(summary: Summary, nodes: int | None = 40) -> "MultiDiGraph[str]":
    """The most important edges that fit in so many nodes, with any edge parallel to them.

    Nodes are concept ids, with `concept` and `seed`; edges are keyed by predicate, with `edge`.
    """
    # Importing networkx takes longer than most summaries.
    from networkx import MultiDiGraph

    graph: MultiDiGraph[str] = MultiDiGraph()
    for seed in summary.seeds:
        graph.add_node(seed.id, concept=seed, seed=True)
    full = False
    for edge in summary.edges:
        start, end = edge.subject.id, edge.object.id
        new = [concept for concept in (edge.subject, edge.object) if concept.id not in graph]
        full = full or (nodes is not None and bool(new) and len(graph) + len(new) > nodes)
        if not full or graph.has_edge(start, end) or graph.has_edge(end, start):
            for concept in new:
                graph.add_node(concept.id, concept=concept, seed=False)
            graph.add_edge(start, end, key=edge.predicate, edge=edge)
    return graph
