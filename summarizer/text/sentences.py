"""Splits text into sentences, and gives each the part that it plays in an abstract."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from summarizer.records import Citation, Role, Section, Sentence
from summarizer.tables import read_table


class _Signs(NamedTuple):
    role: Role
    labels: tuple[str, ...]
    opens: tuple[str, ...]
    holds: tuple[str, ...]


_SIGNS = [
    _Signs(
        cast(Role, row["role"]),
        *(tuple(filter(None, row[part].split("|"))) for part in ("label", "opens", "holds")),
    )
    for row in read_table(Path(__file__).parent / "tables/roles.tsv")
]

# A full stop may carry closing marks and citation numbers: `as shown.[3,4] Next`.
_BOUNDARY = re.compile(r"""[.?!]["'’”)\]]{0,3}(?:\[[\d,–\- ]{1,20}\])?\s+(?=\S)""")
_NEVER_FINAL = re.compile(
    r"(?<![\w/])(?:e\.g|i\.e|vs|cf|viz|approx|ca|Figs?|Refs?|Eq|Nos?|Dr|Prof|St|Mrs?|U\.S|U\.K)$"
)
_FINAL_BEFORE_CAPITAL = re.compile(r"(?:\b(?:al|etc|spp?|resp|no|v)|\.[A-Za-z])$")
_BROKEN_NUMBER = re.compile(r"\d\. \d+ ?(?:mg|%|\)|[,;])|[ =<]\. \d")
_OPENER = re.compile(r"""["'“‘(\[]?(?:[A-Z\dα-ω]|[a-z]{1,3}-?[A-Z\d])""")
# Some exports run a structured abstract together, labels and all.
_INLINE_LABEL = re.compile(r"[A-Z][A-Z ,&/()-]{2,60}: +|[A-Z][a-z]+(?: (?:and )?[A-Za-z]+)?: +")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    spans = []
    for boundary in _BOUNDARY.finditer(text):
        if _ends_sentence(text, boundary):
            spans.append((start, boundary.start() + len(boundary.group().rstrip())))
            start = boundary.end()
    return [*spans, (start, end)] if start < end else spans


def sentences(citation: Citation) -> list[Sentence]:
    """The title as one sentence, then the abstract's. Offsets index `citation.text`."""
    found = [Sentence(citation.title, 0, "title")] if citation.title else []
    offset = len(citation.title) + 1 if citation.title else 0
    for section in citation.abstract:
        if section.labelled:
            found += _section_sentences(section, offset + len(section.labelled) - len(section.text))
            offset += len(section.labelled) + 1
    return found


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    if not _OPENER.match(text, boundary.end()):
        return False
    stop = boundary.start()
    before = text[max(0, stop - 8) : stop]
    # A number may have been broken after its point: "12. 5 mg".
    if _NEVER_FINAL.search(before) or _BROKEN_NUMBER.match(text, max(0, stop - 1)):
        return False
    if _FINAL_BEFORE_CAPITAL.search(before):
        following = text[boundary.end() : boundary.end() + 2]
        return following[0].isupper() and not following[1:].isupper()
    return True


def _section_sentences(section: Section, offset: int) -> list[Sentence]:
    role = _label_role(section.category) or _label_role(section.label)
    spans = split_sentences(section.text)
    found: list[Sentence] = []
    for index, (start, end) in enumerate(spans):
        label = _INLINE_LABEL.match(section.text, start, end)
        if label and (labelled := _label_role(label.group())):
            role, start = labelled, label.end()
        text = section.text[start:end]
        previous = found[-1].role if found else ""
        guess = role or _guess_role(text, index, len(spans), previous)
        found.append(Sentence(text, offset + start, guess))
    return found


@lru_cache(maxsize=1024)
def _label_role(label: str) -> Role:
    label = label.lower()
    # In "BACKGROUND AND AIMS" most sentences are background, and the aim has cues of its own.
    if label.startswith(("background", "introduction")):
        return "background"
    return next((signs.role for signs in _SIGNS if any(map(label.__contains__, signs.labels))), "")


def _guess_role(text: str, index: int, count: int, previous: Role) -> Role:
    lowered = text.lower()
    for signs in _SIGNS:
        if lowered.startswith(signs.opens) or any(map(lowered.__contains__, signs.holds)):
            return signs.role
    if count < 4:
        return ""
    if index == count - 1:
        return "conclusions"
    return previous if previous in ("results", "conclusions") else ""
