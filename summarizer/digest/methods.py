"""Ranks an article's sentences by the method asked for."""

import random
from dataclasses import replace

from summarizer.digest import paper
from summarizer.digest.communities import vote_by_community
from summarizer.digest.coverage import rank_by_coverage
from summarizer.digest.document import identify_concepts, with_own_terms
from summarizer.digest.records import Digest, Document, Topic
from summarizer.linking.linker import Linker
from summarizer.records import Article
from summarizer.vocabulary import Vocabulary

METHODS = ("coverage", "paper", "paper-features", "lead", "random")
DEFAULT_METHOD = "coverage"


def make_digest(
    article: Article, vocabulary: Vocabulary, linker: Linker, method: str = DEFAULT_METHOD
) -> Digest:
    if vocabulary.is_retracted(article.pmid):
        article = replace(article, retracted=True)
    return rank(identify_concepts(article, linker), vocabulary, method)


def rank(document: Document, vocabulary: Vocabulary, method: str) -> Digest:
    ranking = list(range(len(document.sentences)))
    if method == "random":
        # Seeded by the article, so that a figure can be measured again.
        random.Random(document.sentences[0].text).shuffle(ranking)
    if method in ("lead", "random"):
        return Digest(document, tuple(ranking))
    if method == "coverage":
        document = with_own_terms(document)
        voting = vote_by_community(document, vocabulary)
        ranking = rank_by_coverage(document, voting)
    else:
        voting = paper.vote(document, vocabulary)
        scores = voting.scores
        if method == "paper-features":
            scores = paper.with_features(document, scores)
        ranking.sort(key=lambda n: -scores[n])
    return Digest(document, tuple(ranking), _topics(document, voting, vocabulary))


def _topics(document: Document, voting: paper.Voting, vocabulary: Vocabulary) -> tuple[Topic, ...]:
    """The clusters that some sentence is about, those with most sentences first."""
    named = {m.concept.id: m.concept for s in document.sentences for m in s.mentions}
    about = voting.topics
    topics = [
        Topic(
            hubs=tuple(
                c for hub in cluster.hubs if (c := named.get(hub) or vocabulary.concept(hub))
            ),
            sentences=tuple(n for n, topic in enumerate(about) if topic == number),
        )
        for number, cluster in enumerate(voting.clusters)
    ]
    return tuple(sorted((t for t in topics if t.sentences), key=lambda t: -len(t.sentences)))
