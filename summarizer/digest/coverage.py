"""The default method: at each step, the sentence that adds most to the digest for its length.

A sentence brings its own worth, its word pairs, its topic and its section. Each of these is worth
less once the digest holds it, which is what keeps repetition out and lets small topics in.
"""

import heapq
import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from summarizer.digest.features import CUES, Column, Columns, pair_features, sentence_features
from summarizer.digest.paper import Voting
from summarizer.digest.records import Document
from summarizer.digest.wording import Wording
from summarizer.tables import read_table

# By model, `sentence` or `pair`, and then by feature.
Weights = Mapping[str, Mapping[str, float]]

WEIGHTS_FILE = Path(__file__).parent / "tables/weights.tsv"
# Gains are counted in word pairs that the authors' own summary is expected to share.
OWN_SHARE = 0.5
TOPIC_GAIN = 1.0
SECTION_GAINS = {"introduction": 1.0, "methods": 1.0, "results": 3.0, "conclusions": 3.0}
WORTH_WHEN_REPEATED = 0.25
# Charged to every sentence, so that scraps do not win by being short.
_OVERHEAD_WORDS = 3
_WHOLE = re.compile(r"""\W*(?![a-z]+\b)(?:\S+\s+){3,}.*[.?!]["'’”)\]]*(?:\[?[\d,–\- ]+\]?)?""")
_FRAGMENT_HANDICAP = 0.1


def is_sectioned(document: Document) -> bool:
    return {"methods", "results"} <= {sentence.part for sentence in document.sentences}


@cache
def fitted_weights(sectioned: bool) -> Weights:
    weights: dict[str, dict[str, float]] = {"sentence": {}, "pair": {}}
    for row in read_table(WEIGHTS_FILE):
        weights[row["model"]][row["feature"]] = float(row["sectioned" if sectioned else "plain"])
    return weights


def probability(columns: Columns, weights: Mapping[str, float]) -> Column:
    odds = np.sum([weights[name] * column for name, column in columns.items()], axis=0)
    return np.asarray(1 / (1 + np.exp(-odds)))


def rank_by_coverage(
    document: Document, voting: Voting, weights: Weights | None = None
) -> list[int]:
    weights = weights or fitted_weights(is_sectioned(document))
    wording = Wording.of(document)
    columns = sentence_features(document, wording, voting)
    worth = probability(columns, weights["sentence"]).tolist()
    likely = probability(pair_features(document, wording, worth), weights["pair"]).tolist()
    gains: dict[Hashable, float] = dict(zip(wording.pair_counts, likely, strict=True))
    gains |= {("section", part, None): gain for part, gain in SECTION_GAINS.items()}
    brings: list[list[Hashable]] = []
    for n, (sentence, topic) in enumerate(zip(document.sentences, voting.topics, strict=True)):
        gains[n] = OWN_SHARE * worth[n] * sentence.words
        gains["topic", topic, None] = 0 if topic is None else TOPIC_GAIN
        brings.append([n, ("topic", topic, None), ("section", sentence.part, None)])
        brings[n] += wording.pairs[n]
    return _greedy(brings, gains, _costs(document, columns))


def _costs(document: Document, columns: Columns) -> list[float]:
    costs = np.array([sentence.words + _OVERHEAD_WORDS for sentence in document.sentences], float)
    for row in CUES:
        costs /= float(row["handicap"]) ** columns[row["cue"]]
    said = set()
    for n, sentence in enumerate(document.sentences):
        if sentence.text in said or not _WHOLE.fullmatch(sentence.text):
            costs[n] /= _FRAGMENT_HANDICAP
        said.add(sentence.text)
    return list(costs)


def _greedy(
    brings: Sequence[Sequence[Hashable]], gains: dict[Hashable, float], costs: Sequence[float]
) -> list[int]:
    """Gains only fall, so a sentence needs scoring again only when it comes to the top."""

    def entry(n: int) -> tuple[float, int]:
        return -sum(gains.get(item, 0) for item in brings[n]) / costs[n], n

    waiting = sorted(map(entry, range(len(brings))))
    ranking = []
    while waiting:
        fresh = entry(heapq.heappop(waiting)[1])
        if waiting and fresh > waiting[0]:
            heapq.heappush(waiting, fresh)
            continue
        ranking.append(fresh[1])
        for item in brings[fresh[1]]:
            gains[item] = gains.get(item, 0) * WORTH_WHEN_REPEATED
    return ranking
