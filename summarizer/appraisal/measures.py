"""Which outcomes are a condition's own: blood pressure is hypertension's, and not diabetes's."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from summarizer.appraisal import TABLES
from summarizer.records import Concept
from summarizer.tables import read_table

_ANY_CONDITION, *_ROWS = read_table(TABLES / "measures.tsv")


def _any_of(rows: Iterable[Mapping[str, str]]) -> re.Pattern[str]:
    patterns = [row[column] for row in rows for column in ("should_fall", "should_rise")]
    return re.compile("|".join(filter(None, patterns)) or "(?!)")


# Death, relapse and the like, which count for every condition.
GENERAL_MEASURES = _any_of([_ANY_CONDITION])


def has_measures(condition: Concept) -> bool:
    return bool(_rows(condition))


@lru_cache(maxsize=2048)
def own_measures(condition: Concept) -> re.Pattern[str]:
    """A pattern over lower-case text, which matches nothing if the table lacks the condition."""
    return _any_of(_rows(condition))


@lru_cache(maxsize=2048)
def _rows(condition: Concept) -> list[dict[str, str]]:
    return [row for row in _ROWS if re.search(row["condition"], condition.name.lower())]
