"""The default method's clusters.

The paper's graph joins every disorder to every other by semantic type, so one cluster swallows
the rest. Here concepts are joined by what the article says of them, and cut by modularity, which
sets a cluster's inner weight against its size.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

import networkx as nx

from summarizer.digest.clusters import HUB_SHARE, votes
from summarizer.digest.paper import Voting
from summarizer.digest.records import Cluster, Document
from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.semantic_types import group

# With fewer recurring concepts than this the document is short, and a single mention counts too.
_ENOUGH_CONCEPTS = 12
_MOST_CONCEPTS = 150
_FEWEST_HUBS = 3
# Where and by whom a study was done is no topic of it.
_SETTING_GROUPS = ("GEOG", "OCCU", "ORGA")


def vote_by_community(document: Document, vocabulary: Vocabulary) -> Voting:
    named = [
        frozenset(m.concept.id for m in sentence.mentions if _is_topical(m.concept, vocabulary))
        for sentence in document.sentences
    ]
    counts = Counter(concept for concepts in named for concept in sorted(concepts))
    recurring = [concept for concept, count in counts.most_common(_MOST_CONCEPTS) if count > 1]
    concepts = recurring if len(recurring) >= _ENOUGH_CONCEPTS else list(counts)[:_MOST_CONCEPTS]
    graph = _graph(concepts, named, vocabulary)
    communities = nx.community.louvain_communities(graph, seed=0) if graph.size() else []
    groups = [{concepts[n] for n in members} for members in communities] or [{c} for c in concepts]
    # A lone concept is a topic only if the article dwells on it, or nothing is joined at all.
    kept = [g for g in groups if len(g) > 1 or not communities or counts[min(g)] > 3]
    kept.sort(key=lambda members: (-sum(counts[concept] for concept in members), min(members)))
    found = [_cluster(members, counts) for members in kept]
    return Voting(found, votes(named, found))


def _is_topical(concept: Concept, vocabulary: Vocabulary) -> bool:
    return not vocabulary.is_vague(concept.id) and group(concept.type) not in _SETTING_GROUPS


def _graph(
    concepts: Sequence[str], named: Sequence[frozenset[str]], vocabulary: Vocabulary
) -> "nx.Graph[int]":
    """Vertices are positions: Louvain walks sets, and only numbers hash alike in every process."""
    index = {concept: n for n, concept in enumerate(concepts)}
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for sentence in named:
        present = sorted(index[concept] for concept in sentence if concept in index)
        for pair in combinations(present, 2):
            # A long list of terms says little about any two of them.
            weights[pair] += 1 / (len(present) - 1)
    for concept, n in index.items():
        for other in (*vocabulary.ancestors(concept), *vocabulary.related(concept)):
            if other in index and other != concept:
                weights[min(n, index[other]), max(n, index[other])] += 1
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(len(concepts)))
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    return graph


def _cluster(members: set[str], counts: Counter[str]) -> Cluster:
    """Every cluster has hubs of its own, however small it is beside the others."""
    ranked = sorted(members, key=lambda concept: (-counts[concept], concept))
    hubs = ranked[: max(_FEWEST_HUBS, math.ceil(HUB_SHARE * len(members)))]
    return Cluster(tuple(hubs), frozenset(members))
