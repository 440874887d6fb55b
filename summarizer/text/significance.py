"""Reads whether a result statement reports a difference or none."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, cast

from summarizer.tables import read_table
from summarizer.text.statistics import estimates, p_values, plain

Significance = Literal["difference", "no-difference"]

_CUES = [
    (row["significance"], re.compile(row["pattern"]))
    for row in read_table(Path(__file__).parent / "tables/significance_cues.tsv")
]
_CONTRAST = re.compile(
    r"(?<=[.;]) (?=[a-z])(?<!vs\. )(?![^(]*\))"
    r"|\b(?=(?:but|whereas|while|although|however|except|despite)\b)"
    r"|, (?=(?:and )?(?:with no|without|there w))",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r"\b(?:this|these|the|it)\b[\w -]{0,30}(?:differences?|not)\b|^\W*\w+ not (?:stat|sig)",
    re.IGNORECASE,
)
_BETWEEN_GROUPS = re.compile(r"(?:between|among)[\w -]{0,20}(?:group|arm|treatment)", re.I)
_ELLIPSIS = re.compile(r"but not (?!stat|sig)[\w -]{1,30},", re.IGNORECASE)
_WORD = re.compile(r"[a-z][a-z\d]+")
_STOP_WORDS = frozenset({"the", "of", "and", "in", "to", "mean", "with", "for", "or", "at"})


def significance(statement: str, about: str = "") -> Significance | None:
    """What the statement reports; where its clauses disagree, the one that names `about`."""
    clauses = list(_clauses(_ELLIPSIS.sub("", plain(statement))))
    if not clauses:
        return None
    wanted = _stems(about.lower())
    return max(clauses, key=lambda clause: len(wanted & _stems(clause[0].lower())))[1]


def _clauses(text: str) -> Iterator[tuple[str, Significance]]:
    """Clauses with their findings. "But this was not significant" overrules the one before."""
    held, verdict = "", None
    for clause in _CONTRAST.split(text):
        found = _read(clause)
        afterthought = found == "no-difference" and (
            _AFTERTHOUGHT.search(clause) or _BETWEEN_GROUPS.search(clause)
        )
        if verdict and found and not afterthought:
            yield held, verdict
            held = ""
        held, verdict = f"{held} {clause}", found or verdict
    if verdict:
        yield held, verdict


def _read(clause: str) -> Significance | None:
    lowered = clause.lower()
    for name, pattern in _CUES:
        if name == "statistics":
            if significant := _tests(clause):
                return "difference" if any(significant) else "no-difference"
        elif pattern.search(lowered):
            return cast(Significance, name)
    return None


def _tests(clause: str) -> list[bool]:
    """Whether each P value is significant; with none, whether each interval excludes no effect."""
    return [p.significant for p in p_values(clause)] or [
        not found.low <= found.no_effect <= found.high
        for found in estimates(clause)
        if found.declared or found.kind
    ]


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _WORD.findall(text) if word not in _STOP_WORDS}


def clause_at(text: str, offset: int) -> str:
    """The clause that holds this offset, with any afterthought that overrules it."""
    return clause_around(text, offset)[1]


@lru_cache(maxsize=64)
def clause_around(text: str, offset: int) -> tuple[int, str]:
    """Where that clause starts, and its words."""
    cuts = [0, *(match.end() for match in _CONTRAST.finditer(text)), len(text)]
    index = max(1, min(bisect_right(cuts, offset), len(cuts) - 1))
    following = text[cuts[index] : cuts[min(index + 1, len(cuts) - 1)]]
    overruled = _AFTERTHOUGHT.search(following) and _read(following) == "no-difference"
    start = cuts[index - 1]
    return start, text[start : cuts[index]] + (following if overruled else "")
