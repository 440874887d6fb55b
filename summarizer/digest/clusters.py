"""Degree-based clustering of the document graph, and the sentences' votes (sections 4.3, 4.4)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from summarizer.digest.graph import ConceptGraph
from summarizer.digest.records import Cluster

HUB_SHARE = 0.15
_UNASSIGNED = -1

Labels = NDArray[np.intp]


def salience(graph: ConceptGraph) -> NDArray[np.float64]:
    """The sum of each vertex's edge weights, rounded so that equal sums tie."""
    return np.asarray(graph.weights.sum(axis=1).round(9), dtype=np.float64)


def hub_vertices(graph: ConceptGraph, share: float = HUB_SHARE) -> Labels:
    """Positions of the most salient vertices, best first."""
    count = math.ceil(round(share * len(graph.vertices), 9))
    return np.argsort(-salience(graph), kind="stable")[:count]


def hub_sets(graph: ConceptGraph, hubs: Labels) -> Labels:
    """Each hub's set: it joins its most connected hub, and then closely tied sets merge."""
    among = graph.weights[hubs][:, hubs].toarray()
    nearest = np.zeros_like(among, dtype=bool)
    nearest[np.arange(len(hubs)), among.argmax(axis=1)] = among.max(axis=1) > 0
    labels: Labels = connected_components(sparse.csr_array(nearest), directed=False)[1]
    while pair := _mergeable(among, labels):
        labels[labels == pair[1]] = pair[0]
    return np.unique(labels, return_inverse=True)[1]


def _mergeable(among: NDArray[np.float64], labels: Labels) -> tuple[int, int] | None:
    """The two sets whose connection most exceeds the connection within either."""
    membership = _membership(labels)
    between = membership.T @ among @ membership
    within = between.diagonal() / 2
    excess = between - np.maximum.outer(within, within)
    np.fill_diagonal(excess, 0)
    first, second = np.unravel_index(excess.argmax(), excess.shape)
    return (int(first), int(second)) if excess[first, second] > 1e-9 else None


def _membership(labels: Labels) -> sparse.csr_array:
    rows = np.flatnonzero(labels != _UNASSIGNED)
    shape = len(labels), labels.max() + 1
    return sparse.csr_array((np.ones(len(rows)), (rows, labels[rows])), shape=shape)


def clusters(graph: ConceptGraph, share: float = HUB_SHARE) -> list[Cluster]:
    """Hub sets grown outwards, a ring at a time. A vertex that no hub reaches joins none."""
    if not graph.vertices:
        return []
    hubs = hub_vertices(graph, share)
    labels = np.full(len(graph.vertices), _UNASSIGNED, dtype=np.intp)
    labels[hubs] = hub_sets(graph, hubs)
    while True:
        connection = (graph.weights @ _membership(labels)).toarray()
        reached = (labels == _UNASSIGNED) & (connection.max(axis=1) > 0)
        if not reached.any():
            break
        labels[reached] = connection[reached].argmax(axis=1)
    return [
        Cluster(
            hubs=tuple(graph.vertices[hub] for hub in hubs[labels[hubs] == label]),
            members=frozenset(compress(graph.vertices, labels == label)),
        )
        for label in range(labels.max() + 1)
    ]


def votes(sentences: Iterable[Set[str]], found: Sequence[Cluster]) -> list[dict[int, float]]:
    """Each sentence's similarity to each cluster: a vote for a hub, half for another member."""
    ballot = {vertex: (n, 0.5) for n, cluster in enumerate(found) for vertex in cluster.members}
    ballot |= {hub: (n, 1.0) for n, cluster in enumerate(found) for hub in cluster.hubs}
    tallies = []
    for vertices in sentences:
        tally: dict[int, float] = defaultdict(float)
        for cluster, vote in (ballot[vertex] for vertex in vertices if vertex in ballot):
            tally[cluster] += vote
        tallies.append(dict(sorted(tally.items())))
    return tallies


def graph_scores(tallies: Iterable[dict[int, float]], found: Sequence[Cluster]) -> list[float]:
    """Equation 3: a sentence's votes for each cluster over that cluster's size, summed."""
    return [sum(vote / len(found[n].members) for n, vote in tally.items()) for tally in tallies]
