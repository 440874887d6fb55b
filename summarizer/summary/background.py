"""Combo's background: how often each predicate occurs where no point of view was asked for."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from summarizer.records import Background, Paper
from summarizer.summary.corpus import Corpus, count_by
from summarizer.summary.filters import novelty
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

DEFAULT_TABLE = Path(__file__).parent / "tables/background.tsv"


def count_background(
    papers: Iterable[Paper], vocabulary: Vocabulary, description: str
) -> Background:
    counts = count_by(novelty(Corpus(papers, vocabulary).statements), lambda s: s.label)
    return Background(dict(sorted(counts.items())), description)


@cache
def default_background() -> Background:
    counts = {row["predicate"]: int(row["count"]) for row in read_table(DEFAULT_TABLE)}
    return Background(counts, "the default table, measured on the 2021 sample of PubMed")
