"""The default method on articles that it was not fitted to, and the faults that it should mend."""

from collections.abc import Sequence

import numpy as np

from benchmarks.articles import rouge, text_of
from benchmarks.common import report
from scripts.fit_digest_weights import Example, fit, without_headings
from summarizer.digest import paper
from summarizer.digest.coverage import rank_by_coverage
from summarizer.digest.document import identify_concepts
from summarizer.digest.length import within_words
from summarizer.digest.methods import rank
from summarizer.digest.records import Digest, Document
from summarizer.linking.linker import Linker
from summarizer.records import Article
from summarizer.vocabulary import Vocabulary

FOLDS = 3


def cross_validated(examples: Sequence[Example]) -> list[list[int]]:
    """Each article's digest, by weights fitted to the other folds."""
    weights = [
        fit([example for n, example in enumerate(examples) if n % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    return [
        within_words(Digest(e.document, rank_by_coverage(e.document, e.voting, weights[n % FOLDS])))
        for n, e in enumerate(examples)
    ]


def largest_share(voting: paper.Voting) -> float:
    sizes = [len(cluster.members) for cluster in voting.clusters]
    return max(sizes) / sum(sizes)


def topics_reached(voting: paper.Voting, chosen: Sequence[int]) -> float:
    topics = voting.topics
    return len({topics[n] for n in chosen} - {None}) / len(set(topics) - {None})


def measure(articles: Sequence[Article], abstracts: Sequence[str], vocabulary: Vocabulary) -> None:
    linker = Linker(vocabulary)
    documents = [identify_concepts(article, linker) for article in articles]
    shortest = np.argsort([article.words for article in articles])[: len(articles) // 5]

    def examples_of(these: Sequence[Document]) -> list[Example]:
        return [Example.of(*pair, vocabulary) for pair in zip(these, abstracts, strict=True)]

    examples = examples_of(documents)
    digests = {
        "Default, cross-validated": cross_validated(examples),
        "Default, cross-validated, no headings": cross_validated(
            examples_of([without_headings(document) for document in documents])
        ),
        "Paper": [within_words(rank(document, vocabulary, "paper")) for document in documents],
    }
    for name, chosen in digests.items():
        scores = np.array(list(map(rouge, abstracts, map(text_of, documents, chosen))))
        reached = np.mean(list(map(topics_reached, (e.voting for e in examples), chosen)))
        report(f"{name}: ROUGE-1, -2", scores.mean(axis=0).round(3))
        report("  on the shortest fifth", scores[shortest].mean(axis=0).round(3))
        report("  share of the default's topics that the digest reaches", f"{reached:.2f}")
    for name, votings in (
        ("Default", [example.voting for example in examples]),
        ("Paper", [paper.vote(document, vocabulary) for document in documents]),
    ):
        share = np.mean(list(map(largest_share, votings)))
        report(f"{name}: share of clustered vertices in the largest cluster", f"{share:.2f}")
