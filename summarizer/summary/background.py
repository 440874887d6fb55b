"""Combo's background: how often each predicate occurs where no point of view was asked for."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from summarizer.records import Background, Paper
from summarizer.summary.corpus import Corpus
from summarizer.summary.filters import novelty
from summarizer.summary.type_groups import TABLES
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

DEFAULT_TABLE = TABLES / "background.tsv"


def count_background(
    papers: Iterable[Paper], vocabulary: Vocabulary, description: str
) -> Background:
    standing = (p for p in Corpus(papers, vocabulary).statements)
    counts = Counter(s.label for s in novelty(standing) if not s.evidence.paper.citation.retracted)
    return Background(dict(sorted(counts.items())), description)


@cache
def default_background() -> Background:
    counts = {row["predicate"]: int(row["count"]) for row in read_table(DEFAULT_TABLE)}
    return Background(counts, "the default table, measured on the 2021 sample of PubMed")
