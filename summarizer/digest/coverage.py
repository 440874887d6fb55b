"""The default method: at each step, the sentence that adds most to the digest for its length.

A sentence brings its own worth, its role, its word pairs and its topic. Pairs and topics are worth
less once the digest holds them, which is what keeps repetition out and lets small topics in.
"""

import heapq
import re
from collections import Counter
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
_ROLES = read_table(Path(__file__).parent / "tables/roles.tsv")

# Gains are counted in word pairs that the authors' own summary is expected to share.
OWN_SHARE = 0.25
# A topic gains this for each of its sentences, up to a point.
TOPIC_GAIN, _TOPIC_SENTENCES = 0.2, 10
WORTH_WHEN_REPEATED = 0.25
# Charged to every sentence, so that scraps do not win by being short.
_OVERHEAD_WORDS = 3
_WHOLE = re.compile(r"""(?![a-z]+\b)(?:\S+\s){3}.*[.?!]["'’”)\]]*(?:\[?[\d,–\- ]+\]?)?""")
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
    handicaps = _handicaps(document, columns)
    lengths = np.array([sentence.words for sentence in document.sentences])
    own = OWN_SHARE * lengths * worth + _role_gains(document, columns, handicaps * worth)
    gains: dict[Hashable, float] = dict(zip(wording.pair_counts, likely, strict=True))
    gains.update(enumerate(own.tolist()))
    topics = [f"topic {topic}" for topic in voting.topics]
    for topic, size in Counter(voting.topics).items():
        gains[f"topic {topic}"] = 0 if topic is None else TOPIC_GAIN * min(size, _TOPIC_SENTENCES)
    brings = [(n, topics[n], *pairs) for n, pairs in enumerate(wording.pairs)]
    return _greedy(brings, gains, ((lengths + _OVERHEAD_WORDS) / handicaps).tolist())


def _role_gains(document: Document, columns: Columns, merits: Column) -> Column:
    """Each role goes to its best sentence; left open, it would go to the shortest."""
    gains = np.zeros(len(merits))
    for role in _ROLES:
        if candidates := _playing(role, document, columns):
            gains[candidates[merits[candidates].argmax()]] += float(role["gain"])
    return gains


def _playing(role: Mapping[str, str], document: Document, columns: Columns) -> list[int]:
    """The sentences that fit a role. Where sections are unknown, wording alone tells."""
    cues = role["cues"].split()
    parts = role["parts"].split() + [""] * bool(cues)
    return [
        n
        for n, sentence in enumerate(document.sentences)
        if sentence.part in parts
        and all(columns[cue][n] for cue in cues)
        and not any(columns[cue][n] for cue in role["unless"].split())
    ]


def _handicaps(document: Document, columns: Columns) -> Column:
    handicaps = np.ones(len(document.sentences))
    for row in CUES:
        handicaps *= float(row["handicap"]) ** columns[row["cue"]]
    said = set()
    for n, sentence in enumerate(document.sentences):
        if sentence.text in said or not _is_whole(sentence.text):
            handicaps[n] *= _FRAGMENT_HANDICAP
        said.add(sentence.text)
    return handicaps


def _is_whole(text: str) -> bool:
    """Plain text leaves scraps behind: half a sentence, a formula, the cells of a table."""
    return bool(_WHOLE.fullmatch(text)) and sum(map(str.isalpha, text)) > 0.4 * len(text)


def _greedy(
    brings: Sequence[Sequence[Hashable]], gains: dict[Hashable, float], costs: Sequence[float]
) -> list[int]:
    """Gains only fall, so a sentence needs scoring again only when it comes to the top."""

    def entry(n: int) -> tuple[float, int]:
        return -sum(gains[item] for item in brings[n]) / costs[n], n

    waiting = sorted(map(entry, range(len(brings))))
    ranking = []
    while waiting:
        fresh = entry(heapq.heappop(waiting)[1])
        if waiting and fresh > waiting[0]:
            heapq.heappush(waiting, fresh)
            continue
        ranking.append(fresh[1])
        for item in brings[fresh[1]]:
            gains[item] *= WORTH_WHEN_REPEATED
    return ranking
