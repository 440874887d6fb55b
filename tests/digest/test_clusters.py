"""Sections 4.3 and 4.4, on graphs small enough to work out on paper.

c -.5- a --1-- b -.25- e --1-- f        i -.5- j
        .5   .25        .5   .25
           d               g -.5- h
"""

import numpy as np
import pytest
from scipy import sparse

from summarizer.digest.clusters import clusters, graph_scores, hub_vertices, salience, votes
from summarizer.digest.graph import ConceptGraph
from summarizer.digest.records import Cluster


def graph_of(**edges):
    vertices = sorted(set("".join(edges)))
    weights = np.zeros((len(vertices), len(vertices)))
    for (first, second), weight in edges.items():
        weights[vertices.index(first), vertices.index(second)] = weight
    return ConceptGraph(vertices, sparse.csr_array(weights + weights.T))


GRAPH = graph_of(ab=1, ac=0.5, ad=0.5, bd=0.25, be=0.25, ef=1, eg=0.5, fg=0.25, gh=0.5, ij=0.5)
CLUSTERS = [Cluster(("a", "b"), frozenset("abcd")), Cluster(("e", "f"), frozenset("efgh"))]


def test_salience_is_the_sum_of_a_vertexs_weights():
    assert salience(GRAPH).tolist() == [2, 1.5, 0.5, 0.75, 1.75, 1.25, 1.25, 0.5, 0.5, 0.5]


def test_the_top_fifteen_per_cent_are_hubs():
    assert [GRAPH.vertices[n] for n in hub_vertices(GRAPH)] == ["a", "e"]


def test_hubs_pair_off_and_the_rest_attach_ring_by_ring():
    assert clusters(GRAPH, share=0.4) == CLUSTERS


def test_hubs_that_do_not_touch_lead_their_own_clusters():
    assert clusters(GRAPH) == [
        Cluster(("a",), frozenset("abcd")),
        Cluster(("e",), frozenset("efgh")),
    ]


@pytest.mark.parametrize(("across", "expected"), [(0.6, ["abcd"]), (0.5, ["ab", "cd"])])
def test_hub_sets_merge_only_when_the_connection_between_exceeds_that_within(across, expected):
    found = clusters(graph_of(ab=1, cd=1, ac=across, bd=across), share=1)
    assert ["".join(cluster.hubs) for cluster in found] == expected


def test_a_vertex_joins_the_cluster_with_the_greater_sum_not_the_heaviest_edge():
    found = clusters(graph_of(ab=1, cd=1, ax=0.4, cx=0.3, dx=0.3, by=0.3), share=0.66)
    assert {frozenset(c.members) for c in found} == {frozenset("aby"), frozenset("cdx")}


def test_a_hub_casts_a_vote_a_member_half_and_an_outsider_none():
    assert votes([set("abc"), set("dg"), set("i")], CLUSTERS) == [{0: 2.5}, {0: 0.5, 1: 0.5}, {}]


def test_a_score_is_votes_over_cluster_size():
    found = [CLUSTERS[0], Cluster(("e",), frozenset("ef"))]
    assert graph_scores([{0: 2.5}, {0: 0.5, 1: 1}, {}], found) == [2.5 / 4, 0.5 / 4 + 1 / 2, 0]
