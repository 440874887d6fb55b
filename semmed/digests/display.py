"""Arranges a digest for its page: the chosen sentences, the whole body, and the topics' graph."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

import networkx as nx

from semmed.web.network import network_data
from summarizer.digest.output import by_section, digest_to_text, glossary
from summarizer.digest.records import Digest
from summarizer.records import Concept

TONES = ("blue", "red", "green", "purple", "orange", "sky", "yellow", "grey")
HUBS_SHOWN = 3
_LINKS_BETWEEN_TOPICS = 4


class ShownTopic(NamedTuple):
    number: int
    tone: str
    hubs: Sequence[Concept]
    sentences: Sequence[int]


class ShownSentence(NamedTuple):
    number: int
    text: str
    topic: int
    chosen: bool


def shown_topics(digest: Digest) -> list[ShownTopic]:
    """The main topics, numbered from 1: as many as there are colours to tell apart."""
    return [
        ShownTopic(number, tone, topic.hubs[:HUBS_SHOWN], topic.sentences)
        for number, (topic, tone) in enumerate(zip(digest.topics, TONES, strict=False), 1)
    ]


def _sentences(digest: Digest, chosen: Sequence[int]) -> list[ShownSentence]:
    topics = {n: topic.number for topic in shown_topics(digest) for n in topic.sentences}
    marked = set(chosen)
    return [
        ShownSentence(n, sentence.text, topics.get(n, 0), n in marked)
        for n, sentence in enumerate(digest.document.sentences)
    ]


def chosen_context(digest: Digest, chosen: Sequence[int], name: str) -> dict[str, Any]:
    document, sentences = digest.document, _sentences(digest, chosen)
    return {
        "article": document.article,
        "sections": [
            (heading, [sentences[n] for n in numbers])
            for heading, numbers in by_section(document, chosen)
        ],
        "glossary": list(glossary(document, chosen).items()),
        "chosen_count": len(chosen),
        "chosen_words": sum(document.sentences[n].words for n in chosen),
        "sentence_count": len(sentences),
        "plain": digest_to_text(digest, chosen, name),
    }


def body(digest: Digest, chosen: Sequence[int]) -> list[dict[str, Any]]:
    """Each paragraph's sentences, and the headings that open above it, with their levels."""
    document = digest.document
    paragraphs = []
    above: tuple[str, ...] = ()
    shown = _sentences(digest, chosen)
    for number, sentences in groupby(shown, lambda s: document.sentences[s.number].paragraph):
        path = document.article.paragraphs[number].headings
        opened = [(n, name) for n, name in enumerate(path) if path[: n + 1] != above[: n + 1]]
        paragraphs.append({"headings": opened, "sentences": list(sentences)})
        above = path
    return paragraphs


def topic_graph(digest: Digest) -> dict[str, Any]:
    """Lines join the hubs of a topic, and dashes those of two topics that share sentences."""
    named = [{m.concept.id for m in sentence.mentions} for sentence in digest.document.sentences]
    counts = Counter(concept for concepts in named for concept in concepts)
    shared = Counter(pair for concepts in named for pair in combinations(sorted(concepts), 2))
    most = max(counts.values(), default=1)
    graph: nx.Graph[str] = nx.Graph()
    for topic in shown_topics(digest):
        for hub in topic.hubs:
            size = 4 + 7 * (counts[hub.id] / most) ** 0.5
            graph.add_node(hub.id, label=hub.name, tone=topic.tone, size=size, topic=topic.number)
        ids = [hub.id for hub in topic.hubs]
        graph.add_edges_from(combinations(ids, 2), tone=topic.tone, width=2.5)
    between = [
        (a, b)
        for (a, b), _ in shared.most_common()
        if a in graph and b in graph and graph.nodes[a]["topic"] != graph.nodes[b]["topic"]
    ]
    graph.add_edges_from(between[:_LINKS_BETWEEN_TOPICS], dashes=True)
    return network_data(graph)
