"""Finds a drug's level, clearance, effect and the like in a sentence, with which way each moved."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from summarizer.tables import read_table
from summarizer.text.significance import clause_around, significance

_ROWS = read_table(Path(__file__).with_name("words.tsv"))
WORDS: Mapping[str, re.Pattern[str]] = {row["name"]: re.compile(row["pattern"]) for row in _ROWS}
_QUANTITIES = {row["name"]: row for row in _ROWS if row["up"]}
_QUANTITY = re.compile(
    "|".join(f"(?P<q{n}>{r['pattern']})" for n, r in enumerate(_QUANTITIES.values()))
)
# How many characters before and after a quantity the word that moves it may stand.
_BEFORE, _AFTER = 70, 90
_PASSIVE = re.compile(r"\b(was|were|is|are|be|been)\b[^,;]{0,30}$")
_NEXT_VERB = re.compile(r"(\band|,) (an? |the |\w+ly )?$")


class Change(NamedTuple):
    """`words` are such as "higher level". `start` and `end` are the quantity's offsets."""

    quantity: str
    words: str
    start: int
    end: int


def changes(text: str) -> Iterator[Change]:
    """Of a sentence in lower case. A quantity whose direction is in doubt is left out."""
    for match in _QUANTITY.finditer(text):
        row = list(_QUANTITIES.values())[int(str(match.lastgroup)[1:])]
        if direction := _direction(text, *match.span()):
            of_what = match[0].partition(" of ")[2] if row["name"] == "risk" else ""
            words = f"{row[direction]} of {of_what}" if of_what else row[direction]
            yield Change(row["name"], words, *match.span())


def _direction(text: str, start: int, end: int) -> str:
    opening, clause = clause_around(text, start)
    if WORDS["denial"].search(clause) or significance(clause) == "no-difference":
        return ""
    before = _moves(text, max(opening, start - _BEFORE), start)
    after = [
        move
        for move in _moves(text, end, min(opening + len(clause), end + _AFTER))
        if not _NEXT_VERB.search(text, end, move[0]) and not text.endswith("by ", 0, move[0])
    ]
    # In "the level rose and the clearance was reduced", the verb of the second comes after it.
    if after and (not before or _PASSIVE.search(text, end, after[0][0])):
        return after[0][1]
    if before and after and _NEXT_VERB.search(text, before[-1][0], start):
        return after[0][1]
    return before[-1][1] if before else ""


def _moves(text: str, start: int, end: int) -> list[tuple[int, str]]:
    return sorted(
        (match.start(), direction)
        for name, direction in (("rise", "up"), ("fall", "down"))
        for match in WORDS[name].finditer(text, start, end)
    )
