"""A concept's names as authors write them, which is seldom as MeSH does."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from summarizer.records import Concept
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.draft import TABLES
from summarizer.vocabulary.type_groups import MEDICINE

MOST_NAMES = 7
# A shorter abbreviation has other meanings too, and would find their papers.
_SHORTEST = 4
# A longer name is written out once, beside a shorter one.
_WORDY = 4
_SYNONYM_TABLES = ("disorders", "drugs", "care", "organisms")
_WORDINGS = [
    (re.compile(row["heading"]), row["wordings"].split("|"))
    for row in read_table(Path(__file__).parent / "tables/wordings.tsv")
]
_NOT_INVERTED = re.compile(r"\(|, (?:and|or|with|without|of|in|due) |, .* and |, \d+$|combination$")
_SYNTAX = re.compile(r'["“”*()\[\]:,]')


def names(concept: Concept, typed: str = "") -> list[str]:
    """The usual name first. None holds another, which would find nothing more."""
    synonyms = [name for name in _synonyms().get(concept.id, ()) if name.count(" ") < _WORDY]
    found = [*_own_names(concept), plain(typed), *(name for name in synonyms if name[0].isalpha())]
    found = _narrowest([name for name in found if len(name) >= _SHORTEST] or found[:1])[:MOST_NAMES]
    if concept.type in MEDICINE and concept.name.endswith("s"):
        found += [f"{name}s" for name in found if re.search(r"(?:in|or|er|ist|ic|I)$", name)]
    return list(dict.fromkeys(found))


def spoken(concept: Concept) -> str:
    """What a clinician would call it."""
    return _own_names(concept)[0]


def familiar(concept: Concept, vocabulary: Vocabulary) -> str:
    """The name to show: Statins, where MeSH has a chemist's."""
    label = vocabulary.label(concept.id) if vocabulary.is_class(concept.id) else concept.name
    # "Other antihypertensives" heads the drugs that no narrower class took; it names no concept.
    return concept.name if label.startswith("Other ") else label


def is_named_in(concept: Concept, query: str) -> bool:
    words = f" {spelling.as_typed(query)} "
    return any(f" {spelling.as_typed(name)} " in words for name in (concept.name, *names(concept)))


def plain(text: str) -> str:
    """Without what a query would take for syntax."""
    words = _SYNTAX.sub(" ", text).split()
    return " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in words)


def _own_names(concept: Concept) -> list[str]:
    heading = concept.name if concept.name.isupper() else concept.name.lower()
    parts = heading.split(", ")
    if len(parts) > 2 and (said := [s for s in _synonyms().get(concept.id, ()) if " " in s]):
        # Nobody says "BCR-ABL positive chronic myelogenous leukemia".
        return said[:1]
    if concept.id.startswith("MESH:D") and not _NOT_INVERTED.search(heading):
        heading = " ".join(reversed(parts))
    reworded = [
        pattern.sub(wording, heading)
        for pattern, wordings in _WORDINGS
        if pattern.search(heading)
        for wording in wordings
    ]
    is_label = reworded and not concept.id.startswith("MESH:")
    return [plain(name) for name in (reworded if is_label else [*reworded, heading])]


def _narrowest(found: Sequence[str]) -> list[str]:
    distinct: dict[str, str] = {}
    for name in found:
        distinct.setdefault(f" {spelling.as_typed(name)} ", name)
    return [name for words, name in distinct.items() if not _holds(words, distinct)]


def _holds(words: str, others: Iterable[str]) -> bool:
    return any(other != words and other in words for other in others)


@cache
def _synonyms() -> dict[str, list[str]]:
    """The project's own synonyms, which are those in everyday use."""
    found: dict[str, list[str]] = {}
    for table in _SYNONYM_TABLES:
        for row in read_table(TABLES / f"synonyms/{table}.tsv"):
            if row["id"] and row["synonyms"]:
                found.setdefault(row["id"], []).extend(map(plain, row["synonyms"].split("|")))
    return found
