"""The paper's summarizer: clusters vote for sentences, alone or with position and title."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizer.digest.clusters import clusters, graph_scores, votes
from summarizer.digest.graph import document_graph, sentence_graph
from summarizer.digest.records import Cluster, Document
from summarizer.vocabulary import Vocabulary

# Equation 4.
GRAPH_WEIGHT, LOCATION_WEIGHT, TITLE_WEIGHT = 0.8, 0.1, 0.1


class Voting(NamedTuple):
    """`tallies` holds each sentence's votes, by position in `clusters`."""

    clusters: Sequence[Cluster]
    tallies: Sequence[dict[int, float]]

    @property
    def scores(self) -> list[float]:
        return graph_scores(self.tallies, self.clusters)

    @property
    def topics(self) -> list[int | None]:
        """The cluster that each sentence gives most votes; in a tie, the later one."""
        return [max(reversed(tally), key=tally.__getitem__, default=None) for tally in self.tallies]


def vote(document: Document, vocabulary: Vocabulary) -> Voting:
    graphs = [sentence_graph(sentence, vocabulary) for sentence in document.sentences]
    types = {m.concept.id: m.concept.type for s in document.sentences for m in s.mentions}
    found = clusters(document_graph(graphs, types, vocabulary))
    return Voting(found, votes(graphs, found))


def with_features(document: Document, scores: Sequence[float]) -> list[float]:
    best = max(scores, default=0) or 1
    return [
        GRAPH_WEIGHT * score / best + LOCATION_WEIGHT * place + TITLE_WEIGHT * overlap
        for score, place, overlap in zip(
            scores, location(len(scores)), title_overlap(document), strict=True
        )
    ]


def location(count: int) -> list[float]:
    """1 at either end of the text, falling evenly to 0 in the middle."""
    return [abs(2 * n / max(count - 1, 1) - 1) for n in range(count)]


def title_overlap(document: Document) -> list[float]:
    """The share of the title's concepts that each sentence names."""
    title = document.title_concepts
    return [
        len(title.intersection(m.concept.id for m in sentence.mentions)) / (len(title) or 1)
        for sentence in document.sentences
    ]
