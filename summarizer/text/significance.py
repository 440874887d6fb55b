"""Reads whether a result statement reports a difference or none."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, cast

from summarizer.tables import read_table

Significance = Literal["difference", "no-difference"]

ALPHA = 0.05

_CUES = [
    (row["significance"], re.compile(row["pattern"]))
    for row in read_table(Path(__file__).parent / "tables/significance_cues.tsv")
]
_NUMBER = r"-?\d*\.?\d+"
_P_VALUE = re.compile(r"\bp(?:[ -]?values?)?(?: was| of|:)? ?([<>=≤≥⩽]+) ?(0?\. ?\d+|1(?:\.0+)?\b)")
_INTERVAL = re.compile(
    rf"(?:\bci\b|confidence interval)[^\d-]{{0,12}}({_NUMBER})%? ?(?:to|-|,|;) ?\+?({_NUMBER})"
)
_RATIO = re.compile(
    r"(?:hazard|odds|risk|rate) ratio|relative risk|\b(?:a?[hr]r|a?or|irr)\b[ =:,]*\d"
)
_CONTRAST = re.compile(
    r"(?<=[.;]) (?=[a-z])(?<!vs\. )(?![^(]*\))"
    r"|\b(?=(?:but|whereas|while|although|however|except|despite)\b)"
    r"|, (?=(?:and )?(?:with no|without|there w))"
)
_AFTERTHOUGHT = re.compile(
    r"\b(?:this|these|the|it)\b[\w -]{0,30}(?:differences?|not)\b|^\W*\w+ not (?:stat|sig)"
)
_BETWEEN_GROUPS = re.compile(r"(?:between|among)[\w -]{0,20}(?:group|arm|treatment)")
_ELLIPSIS = re.compile(r"but not (?!stat|sig)[\w -]{1,30},")
_SIGNS = str.maketrans(
    {"‐": "-", "−": "-", "–": "-", "·": ".", "\u2009": " ", "\u00a0": " ", "\u202f": " "}
)
_WORD = re.compile(r"[a-z][a-z\d]+")
_STOP_WORDS = frozenset({"the", "of", "and", "in", "to", "mean", "with", "for", "or", "at"})


def significance(statement: str, about: str = "") -> Significance | None:
    """What the statement reports; where its clauses disagree, the one that names `about`."""
    clauses = list(_clauses(_ELLIPSIS.sub("", statement.lower().translate(_SIGNS))))
    if not clauses:
        return None
    wanted = _stems(about.lower())
    return max(clauses, key=lambda clause: len(wanted & _stems(clause[0])))[1]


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
    for name, pattern in _CUES:
        if name == "statistics":
            if significant := list(_tests(clause)):
                return "difference" if any(significant) else "no-difference"
        elif pattern.search(clause):
            return cast(Significance, name)
    return None


def _tests(clause: str) -> Iterator[bool]:
    for sign, digits in (p_values := _P_VALUE.findall(clause)):
        yield sign[0] not in ">≥" and float(digits.replace(" ", "")) <= ALPHA
    if not p_values:
        null = 1 if _RATIO.search(clause) else 0
        for low, high in _INTERVAL.findall(clause):
            yield not float(low) <= null <= float(high)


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
