"""What negation and comparison make of a proposal: it stands, is negated, or is dropped."""

import re
from collections.abc import Container
from functools import cache
from typing import NamedTuple

from summarizer.extraction.grammar import patterns
from summarizer.extraction.grammar.lexicon import CODES, TABLES
from summarizer.tables import read_table

_ROWS = read_table(TABLES / "negations.tsv")
_NOT = CODES["not"]


class Polarity(NamedTuple):
    """`row` names the row of negations.tsv that negated it."""

    negated: bool
    qualifier: str = ""
    row: str = ""


def decide(predicate: str, marks: Container[str], line: str) -> Polarity | None:
    """None to drop it. `marks` are the rule's, and `line` is the path's."""
    rows, matcher = _table(predicate)
    match = matcher.match(line)
    row = rows[match.lastindex - 1] if match and match.lastindex else None
    is_negative_rule = "negated" in marks
    if not row:
        return Polarity(is_negative_rule)
    if "if-not" in marks:
        # The rule has read the negation already.
        if not is_negative_rule:
            return Polarity(False)
    elif is_negative_rule or "strict" in marks:
        return None
    elif "fact" in marks and not _is_denied_directly(line):
        return Polarity(False)
    return Polarity(True, row["qualifier"], row["name"]) if row["outcome"] == "negated" else None


def _is_denied_directly(line: str) -> bool:
    between, before, _ = line.split("\n")
    return _NOT in between or before.endswith(_NOT)


@cache
def _table(predicate: str) -> tuple[list[dict[str, str]], re.Pattern[str]]:
    rows = [row for row in _ROWS if predicate in (row["predicates"].split() or [predicate])]
    return rows, patterns.first_of([patterns.expression(row["pattern"]) for row in rows])
