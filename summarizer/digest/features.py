"""What the default method knows of a sentence and of a word pair, as named columns."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from summarizer.digest.paper import Voting, title_overlap
from summarizer.digest.records import Document
from summarizer.digest.wording import FUNCTION_WORDS, Wording
from summarizer.tables import read_table

T = TypeVar("T")
Column = NDArray[np.float64]
Columns = dict[str, Column]

CUES = read_table(Path(__file__).parent / "tables/cues.tsv")
_PATTERNS = {row["cue"]: re.compile(row["pattern"]) for row in CUES}
_SUBHEADINGS = {
    "under main outcome": re.compile("primary|efficacy|main|design"),
    "under baseline": re.compile("baseline|characteristic|demograph"),
    "under statistics": re.compile("statist|analys|sample size|power"),
}
_FIGURE = re.compile(r"\d\.\d|\d ?%")
_SECTIONS = ("introduction", "methods", "results", "discussion", "conclusions")


def sentence_features(document: Document, wording: Wording, voting: Voting) -> Columns:
    lowered = [sentence.text.lower() for sentence in document.sentences]
    words = _column(sentence.words for sentence in document.sentences)
    columns = {
        "constant": np.ones(len(words)),
        "article length": np.full(len(words), math.log(len(words))),
        "length": np.log(words),
        "short": _column(words < 10),
        **_places(document),
        **{cue: _column(bool(p.search(t)) for t in lowered) for cue, p in _PATTERNS.items()},
        **_centrality(wording),
        "title concepts": _column(title_overlap(document)),
        "topic votes": np.log1p(_column(sum(tally.values()) for tally in voting.tallies)),
    }
    figures = _column(min(len(_FIGURE.findall(text)), 6) ** 0.5 for text in lowered)
    return columns | {
        "statistic in results": columns["statistic"] * columns["in results"],
        "figures in results": figures * columns["in results"],
        "taken up later": _taken_up(wording, columns),
        **_subheadings(document),
    }


def _taken_up(wording: Wording, columns: Columns) -> Column:
    """How much of an earlier sentence the conclusions and the discussion's opening repeat."""
    verdict = np.flatnonzero((columns["in conclusions"] > 0) | (columns["opens discussion"] > 0.5))
    words = frozenset[str]().union(*(wording.words[n] for n in verdict)) - FUNCTION_WORDS
    shares = _column(len(each & words) / (len(each - FUNCTION_WORDS) + 3) for each in wording.words)
    return shares * (1 - columns["in conclusions"] - columns["in discussion"])


def _subheadings(document: Document) -> Columns:
    above = [" ".join(paragraph.headings[1:]).lower() for paragraph in document.article.paragraphs]
    return {
        name: _column(
            bool(s.part and pattern.search(above[s.paragraph])) for s in document.sentences
        )
        for name, pattern in _SUBHEADINGS.items()
    }


def _places(document: Document) -> Columns:
    parts = np.array([sentence.part for sentence in document.sentences])
    paragraphs = np.array([sentence.paragraph for sentence in document.sentences])
    number = np.arange(len(parts), dtype=np.float64)
    columns = {
        "near start": (number + 1) ** -0.5,
        "near end": (len(parts) - number) ** -0.5,
        "position": number / len(parts),
        "opens paragraph": _column(np.diff(paragraphs, prepend=-1) != 0),
    }
    for section in _SECTIONS:
        inside = _column(parts == section)
        columns[f"in {section}"] = inside
        columns[f"opens {section}"] = _nearness_to_first(inside)
    columns["closes introduction"] = _nearness_to_first(columns["in introduction"][::-1])[::-1]
    return columns


def _nearness_to_first(inside: Column) -> Column:
    return _column(inside / np.sqrt(np.maximum(inside.cumsum(), 1)))


def _centrality(wording: Wording) -> Columns:
    words = [sentence - FUNCTION_WORDS for sentence in wording.words]
    pairs = [[p for p in each if not FUNCTION_WORDS.issuperset(p)] for each in wording.pairs]
    title = wording.title_words
    return {
        "title words": _column(len(title & each) / (len(title) or 1) for each in words),
        "recurring words": _column(_recurrence(each, wording.word_counts) for each in words),
        "recurring pairs": _column(_recurrence(each, wording.pair_counts) for each in pairs),
    }


def _recurrence(items: Iterable[T], counts: Counter[T]) -> float:
    logs = [math.log(counts[item]) for item in items]
    return math.fsum(logs) / (len(logs) + 2)


def pair_features(document: Document, wording: Wording, worth: Sequence[float]) -> Columns:
    """A row for each of `wording.pair_counts`. `worth` is what the sentence model gives."""
    worths, parts = defaultdict(list), defaultdict(set)
    for sentence, pairs, value in zip(document.sentences, wording.pairs, worth, strict=True):
        for pair in pairs:
            worths[pair].append(value)
            parts[pair].add(sentence.part)
    counts = wording.pair_counts
    return {
        "constant": np.ones(len(counts)),
        "article length": np.full(len(counts), math.log(len(worth))),
        "sentences": np.log(_column(counts.values())),
        "best sentence": np.log(_column(max(worths[pair]) for pair in counts)),
        "all sentences": np.log(_column(sum(worths[pair]) for pair in counts)),
        "further sections": _column(len(parts[pair]) - 1 for pair in counts),
        "in title": _column(pair in wording.title_pairs for pair in counts),
        "function words": _column((a in FUNCTION_WORDS) + (b in FUNCTION_WORDS) for a, b in counts),
        "numbers": _column(a.isdigit() + b.isdigit() for a, b in counts),
    }


def _column(values: Iterable[float]) -> Column:
    return np.fromiter(values, dtype=np.float64)
