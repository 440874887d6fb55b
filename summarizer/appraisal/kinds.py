"""Tells protocols, notices and preprints from peer-reviewed reports of findings."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from summarizer.appraisal import TABLES
from summarizer.records import Citation
from summarizer.tables import read_table


class Kind(NamedTuple):
    """`weight` scales what the paper's design would count for; at 0 it supports nothing."""

    label: str
    description: str
    weight: float


_ROWS = read_table(TABLES / "kinds.tsv")
KINDS: Mapping[str, Kind] = {
    row["name"]: Kind(row["label"], row["description"], float(row["weight"])) for row in _ROWS
}
_SIGNS = [
    (
        row["name"],
        set(row["types"].lower().split("|")),
        {part: re.compile(row[part]) for part in ("title", "abstract", "source") if row[part]},
    )
    for row in _ROWS
]


def kind(citation: Citation) -> str:
    """A key of `KINDS`, or nothing for an ordinary paper."""
    types = {name.lower() for name in citation.publication_types}
    parts = {
        "title": citation.title.lower(),
        "abstract": citation.text[len(citation.title) :].lower(),
        "source": f"{citation.journal} {citation.doi}".lower(),
    }
    for name, own_types, patterns in _SIGNS:
        if own_types & types or any(sign.search(parts[part]) for part, sign in patterns.items()):
            return name
    return ""
