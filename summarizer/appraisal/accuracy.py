"""Reads a test's sensitivity, specificity, likelihood ratios and area under the curve."""

import re
from collections.abc import Iterator

from summarizer.text.statistics import plain

# The measures that are shown, by their labels. The rest are only counted past in a list.
_MEASURES = {
    "sensitivity": r"sensitivit(?:y|ies)",
    "specificity": r"specificit(?:y|ies)",
    "LR+ and LR−": r"positive and negative likelihood ratios?",
    "LR+": r"positive likelihood ratios?|\bplr\b|\blr ?\+|\+lr",
    "LR−": r"negative likelihood ratios?|\bnlr\b|\blr ?-|-lr",
    "AUC": r"area under (?:the )?[\w -]{0,45}?(?:curves?|roc)|\bau-?(?:ro)?cs?\b|c-statistic",
    "": r"(?:posi|nega)tive(?: and negative)? predictive values?|\b[pn]pv\b|accuracy|odds ratio",
}
_NAME = re.compile("|".join(f"({pattern})" for pattern in _MEASURES.values()))
_LABELS = list(_MEASURES)
# A percentage, or a decimal with no unit; alone or as the end of a range. Not a cut-off.
_RANGE = re.compile(
    r"(?<![\w.<>≥≤])(?:\d{1,3}(?:\.\d+)?%? ?(?:-|to) ?)?"
    r"(?:\d{1,3}(?:\.\d+)? ?%|\d{1,3}\.\d+(?![\d%]| %| ?[a-zµμ]+/))"
)
# Intervals, counts and abbreviations would be taken for further measures or values.
_ASIDE = re.compile(
    r"[(\[](?:9\d ?% ?c[^()\[\]]*(?:\[\w+\][^()\[\]]*)?|[a-z+-]{2,6}|p ?[<=][^()]*"
    r"|[\d.%, ]{1,20}(?:-|/|to|of)[\d.%, ]{1,20})[)\]]"
    r"|9\d ?% ?ci[:, =]*[\d.%]+ ?(?:-|to|,) ?[\d.%]+"
)
_LINK = re.compile(r"[ ,:=(]*(?:(?:of|was|were|is|are|values?|rang\w+ from|reached|being)[ :]+)*")
_JOIN = re.compile(r"(?:,|/| and|, and)? ?(?:the |a )?")
_VERB = re.compile(r"[^;\d]{0,90}\b(?:of|was|were|is|are|from)[ :]+|[ :=]*")


def measures(sentence: str) -> dict[str, str]:
    """Each measure with its value as printed. Nothing where a measure has several values."""
    if not _NAME.search(sentence.lower()):
        return {}
    text = _ASIDE.sub(lambda match: " " * len(match[0]), plain(sentence).lower())
    text = " ".join(text.split()).replace(" ,", ",")
    found: dict[str, str] = {}
    for names, start, end, limit in _lists(text):
        values = _values(text, end, limit) or _values_before(text, start, len(names))
        if len(values) != len(names):
            # Numbers that could not be placed may be a second test's.
            if any(names) and _RANGE.search(text, end, limit):
                return {}
            continue
        for name, value in zip(names, values, strict=True):
            if name and found.setdefault(name, value) != value:
                return {}
    # A specificity alone is where a threshold was set, not what was found.
    return {} if list(found) == ["specificity"] else found


def _lists(text: str) -> Iterator[tuple[list[str], int, int, int]]:
    """Runs of names, as in "sensitivity and specificity", with their span and the next's start."""
    runs: list[list[re.Match[str]]] = []
    for match in _NAME.finditer(text):
        if runs and _JOIN.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run, limit in zip(runs, [*(run[0].start() for run in runs[1:]), len(text)], strict=False):
        yield [name for m in run for name in _names(m)], run[0].start(), run[-1].end(), limit


def _names(match: re.Match[str]) -> list[str]:
    """Two for "positive and negative ..."."""
    label = _LABELS[(match.lastindex or 1) - 1]
    return label.split(" and ") if label else [""] * (1 + (" and " in match[0]))


def _values(text: str, start: int, limit: int) -> list[str]:
    """All those up to the next name, so that a second test's are noticed."""
    matches = list(_RANGE.finditer(text, start, limit))
    if not matches or not (
        _LINK.fullmatch(text, start, matches[0].start())
        or _VERB.fullmatch(text, start, matches[0].start())
    ):
        return []
    # In "90% sensitivity, 80% specificity" the value belongs to the name after it.
    if limit < len(text) and text[matches[-1].end() : limit] == " ":
        matches.pop()
    return [re.sub(r" ?(?:-|to) ?", "–", match[0]).replace(" ", "") for match in matches]


def _values_before(text: str, start: int, count: int) -> list[str]:
    """As in "90% sensitivity", but not the last of a list."""
    before = list(_RANGE.finditer(text, max(0, start - 24), start))
    if not before or before[-1].end() != start - 1 or count > 1:
        return []
    listed = len(before) > 1 and _JOIN.fullmatch(text, before[-2].end(), before[-1].start())
    return [] if listed else [before[-1][0].replace(" ", "")]
