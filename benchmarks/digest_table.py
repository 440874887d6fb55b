"""Table 2 of Plaza, Stevenson and Díaz, at 30% of the sentences and at an equal number of words."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from rouge_metric import PyRouge
from rouge_score.tokenize import tokenize
from scipy.stats import wilcoxon

from benchmarks.articles import STEMMER
from benchmarks.common import report
from summarizer.digest.document import identify_concepts
from summarizer.digest.length import within_ratio, within_words
from summarizer.digest.methods import rank
from summarizer.linking.linker import Linker
from summarizer.records import Article
from summarizer.text.sentences import split_sentences
from summarizer.vocabulary import Vocabulary

SYSTEMS = {
    "random": ("random", "none"),
    "lead": ("lead", "none"),
    "none": ("paper", "none"),
    "ppr": ("paper", "ppr"),
    "w2w": ("paper", "w2w"),
    "w2w with features": ("paper-features", "w2w"),
}
TESTS = [("none", "random"), ("none", "lead"), ("w2w", "random"), ("w2w", "lead")]
TESTS += [("ppr", "none"), ("w2w", "none")]
LENGTHS = {"30% of sentences": lambda digest: within_ratio(digest, 0.3), "250 words": within_words}
METRICS = ("rouge-1", "rouge-2", "rouge-w-1.2", "rouge-su4")
_ROUGE = PyRouge(rouge_n=(1, 2), rouge_l=False, rouge_w=True, rouge_su=True, skip_gap=4)


def recall(pair: tuple[str, tuple[str, ...]]) -> list[float]:
    abstract, sentences = pair
    model = [tokenize(abstract[start:end], STEMMER) for start, end in split_sentences(abstract)]
    scores = _ROUGE.evaluate_tokenized([[tokenize(s, STEMMER) for s in sentences]], [[model]])
    return [scores[metric]["r"] for metric in METRICS]


def measure(articles: Sequence[Article], abstracts: Sequence[str], vocabulary: Vocabulary) -> None:
    linkers = {wsd: Linker(vocabulary, wsd) for wsd in ("none", "ppr", "w2w")}
    documents = {wsd: [identify_concepts(a, linkers[wsd]) for a in articles] for wsd in linkers}
    mentions = {
        wsd: {(n, s.text, m) for n, d in enumerate(each) for s in d.sentences for m in s.mentions}
        for wsd, each in documents.items()
    }
    for wsd in ("ppr", "w2w"):
        changed = mentions["none"] ^ mentions[wsd]
        places = {(n, text, mention.start) for n, text, mention in changed}
        report(f"Mentions that {wsd} reads otherwise", f"{len(places)} of {len(mentions['none'])}")
    digests = {
        name: [rank(document, vocabulary, method) for document in documents[wsd]]
        for name, (method, wsd) in SYSTEMS.items()
    }
    for length, cut in LENGTHS.items():
        pairs = {
            name: [
                (abstract, tuple(digest.document.sentences[n].text for n in cut(digest)))
                for abstract, digest in zip(abstracts, each, strict=True)
            ]
            for name, each in digests.items()
        }
        _print_table(length, pairs)


def _print_table(length: str, pairs: dict[str, list[tuple[str, tuple[str, ...]]]]) -> None:
    distinct = list({pair for each in pairs.values() for pair in each})
    with ProcessPoolExecutor(2) as pool:
        scored = dict(zip(distinct, pool.map(recall, distinct, chunksize=20), strict=True))
    scores = {name: np.array([scored[pair] for pair in each]) for name, each in pairs.items()}
    report(f"Table 2 at {length}", "recall: R-1, R-2, R-W, R-SU4; words")
    for name, each in pairs.items():
        words = np.mean([len(" ".join(sentences).split()) for _, sentences in each])
        report(f"  {name}", f"{_row(scores[name].mean(axis=0), '.4f')}; {words:.0f}")
    for first, second in TESTS:
        differences = (scores[first] - scores[second]).T
        chances = [wilcoxon(column).pvalue if column.any() else 1 for column in differences]
        report(f"  {first} against {second}: Wilcoxon p, two-sided", _row(chances, ".2g"))


def _row(values: Sequence[float], style: str) -> str:
    return "  ".join(format(value, style) for value in values)
