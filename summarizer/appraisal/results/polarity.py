"""Whether more of an outcome is good, and how much the outcome matters to a patient."""

import re
from functools import lru_cache

from summarizer.appraisal.results.words import TABLES, WORDS
from summarizer.tables import read_table

DEATH, EVENT, SYMPTOM, SURROGATE = 1, 2, 3, 4

_ROWS = read_table(TABLES / "outcomes.tsv")
_OUTCOME = re.compile(r"\b(?:{})".format("|".join(f"({row['pattern']})" for row in _ROWS)))
_BOUNDARY = re.compile(r"[,(]| (?:of|in|to|from|for|or|and|with|without|at|on|after|by|due)\b")
# Reaching "a viral load below 200" is good, though the load is bad.
_UNDER = re.compile(r"(?:below|(?:less|lower) than|under|<|≤) ?\d|\bor less\b|undetectable")
_TURNING = re.compile(
    r"[<≤]|\b(?:care|management|prevention|effect|scores? of|predictor"
    r"|measured|tested|checked|low)\b(?! birth)"
)
_ALTERNATIVES = re.compile(r",| or | and |/")
# These turn round whatever follows them, so the words after them decide nothing.
_GOVERNS = re.compile(r"(?:of|from|without|^diagnos\w+|^normali[sz])$")


def is_outcome(phrase: str) -> bool:
    return bool(_OUTCOME.search(phrase))


@lru_cache(maxsize=4096)
def more_is_good(phrase: str) -> bool | None:
    """By the head of the phrase: its last known word before a preposition."""
    row = _head(phrase.lower())
    if row and row["rank"] in "34" and _UNDER.search(phrase.lower()):
        return row["more_is"] == "bad" or None
    return {"good": True, "bad": False}.get(row["more_is"]) if row else None


@lru_cache(maxsize=4096)
def rank(phrase: str) -> int:
    """A composite ranks as an event, though death is part of it. What is unknown ranks third."""
    phrase = phrase.lower()
    ranks = [int(_row(match)["rank"]) for match in _OUTCOME.finditer(phrase)]
    if DEATH in ranks:
        return EVENT if len(set(ranks)) > 1 and _ALTERNATIVES.search(phrase) else DEATH
    if SURROGATE in ranks:
        return SURROGATE
    return min(ranks, default=SYMPTOM)


def is_two_edged(phrase: str) -> bool:
    """Whether the phrase might also be read the other way, as `care for sepsis` might."""
    phrase = phrase.lower()
    matches = list(_OUTCOME.finditer(phrase))
    governed = any(_GOVERNS.search(match[0]) for match in matches)
    last_differs = matches and more_is_good(matches[-1][0]) != more_is_good(phrase)
    return bool((last_differs and not governed) or _TURNING.search(phrase))


def is_time_without_event(phrase: str) -> bool:
    """Survival and its like: longer is better, yet its hazard ratio is that of the event."""
    phrase = phrase.lower()
    return bool(WORDS["survival"].search(phrase)) and more_is_good(phrase) is not False


def _head(phrase: str) -> dict[str, str] | None:
    head = None
    for match in _OUTCOME.finditer(phrase):
        if head and (_GOVERNS.search(head[0]) or _BOUNDARY.search(phrase, head.end(), match.end())):
            break
        head = match
    return _row(head) if head else None


def _row(match: re.Match[str]) -> dict[str, str]:
    return _ROWS[(match.lastindex or 1) - 1]
