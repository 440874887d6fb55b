"""Orders a summary's edges outward from the seed, and cuts the graph to a readable size."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from summarizer.records import Concept, Edge, Summary

if TYPE_CHECKING:
    from networkx import MultiDiGraph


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
