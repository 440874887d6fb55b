"""Fits the default digest method's weights: `python -m scripts.fit_digest_weights`.

Two logistic regressions learn from the authors' abstracts: the share of a sentence's word pairs
that the abstract repeats, and whether it holds a given pair. Each is fitted twice, the second time
with the headings removed, for text that has none.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, Self

import django
import numpy as np

from benchmarks.articles import PATHS, abstract_of
from summarizer.digest.communities import vote_by_community
from summarizer.digest.coverage import WEIGHTS_FILE, Weights, probability
from summarizer.digest.document import identify_concepts, with_own_terms
from summarizer.digest.features import Columns, pair_features, sentence_features
from summarizer.digest.paper import Voting
from summarizer.digest.reading import read_article
from summarizer.digest.records import Document
from summarizer.digest.wording import Wording, stems
from summarizer.linking.linker import Linker
from summarizer.vocabulary import Vocabulary

RIDGE = 0.3
NEWTON_STEPS = 8


class Example(NamedTuple):
    document: Document
    abstract: str
    voting: Voting
    wording: Wording
    columns: Columns

    @classmethod
    def of(cls, document: Document, abstract: str, vocabulary: Vocabulary) -> Self:
        document = with_own_terms(document)
        voting, wording = vote_by_community(document, vocabulary), Wording.of(document)
        columns = sentence_features(document, wording, voting)
        return cls(document, abstract, voting, wording, columns)


def without_headings(document: Document) -> Document:
    return replace(document, sentences=tuple(s._replace(part="") for s in document.sentences))


def fit(examples: Sequence[Example]) -> Weights:
    shares, held, pair_columns = [], [], []
    for example in examples:
        wanted = set(pairwise(stems(example.abstract)))
        shares += [len(wanted.intersection(p)) / (len(p) + 2) for p in example.wording.pairs]
        held += [pair in wanted for pair in example.wording.pair_counts]
    sentence = regress([example.columns for example in examples], shares)
    for example in examples:
        worth = probability(example.columns, sentence).tolist()
        pair_columns.append(pair_features(example.document, example.wording, worth))
    return {"sentence": sentence, "pair": regress(pair_columns, held)}


def regress(articles: Sequence[Columns], targets: Sequence[float]) -> dict[str, float]:
    rows = np.vstack([np.column_stack(list(columns.values())) for columns in articles])
    wanted, weights = np.array(targets, dtype=float), np.zeros(rows.shape[1])
    for _ in range(NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (fitted * (1 - fitted))) @ rows + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (fitted - wanted) + RIDGE * weights)
    return dict(zip(articles[0], weights.round(2).tolist(), strict=True))


def installed_vocabulary() -> Vocabulary:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    django.setup()
    from semmed import runtime

    return runtime.vocabulary()


def main() -> None:
    vocabulary = installed_vocabulary()
    linker = Linker(vocabulary, "w2w")
    read = [(identify_concepts(read_article(p), linker), abstract_of(p)) for p in PATHS]
    sectioned = fit([Example.of(d, abstract, vocabulary) for d, abstract in read])
    plain = fit([Example.of(without_headings(d), abstract, vocabulary) for d, abstract in read])
    lines = [
        f"# Log-odds, fitted by scripts/fit_digest_weights.py to {len(read)} BioMed Central trial",
        "# reports (CC BY). `plain` serves articles without methods and results headings.",
        "model\tfeature\tsectioned\tplain",
        *(
            f"{model}\t{feature}\t{weight + 0:g}\t{plain[model][feature] + 0:g}"
            for model, weights in sectioned.items()
            for feature, weight in weights.items()
        ),
    ]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
