"""Statements that only restate the question: antihypertensive agents treat hypertension."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from summarizer.predicates import BENEFITS
from summarizer.records import Concept
from summarizer.summary.corpus import Statement
from summarizer.tables import read_table

_ROWS = read_table(Path(__file__).parent / "tables/tautologies.tsv")


def restating(about_seed: Iterable[Statement], seeds: Sequence[Concept]) -> list[Statement]:
    names = {
        name
        for row in _ROWS
        if any(re.search(row["seeds"], seed.name.lower()) for seed in seeds)
        for name in row["answers"].split("|")
    }
    return [s for s in about_seed if s.subject.name in names and s.predicate in BENEFITS]
