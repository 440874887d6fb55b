"""Applies synonym tables, the project's or a user's: more names, other types and new concepts."""

import re
from collections.abc import Iterable, Mapping

from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import GROUPS

Row = Mapping[str, str]


def add_synonyms(draft: Draft, rows: Iterable[Row], rank: Rank) -> list[tuple[Row, str]]:
    """Returns the rows that could not be used, each with the reason."""
    refused = []
    placed = []
    for row in rows:
        try:
            placed.append((row, _add_row(draft, row, rank)))
        except LookupError as error:
            refused.append((row, str(error)))
    # Parents last, since a row may name one that a later row makes.
    for row, entry in placed:
        for name in split(row.get("parents", "")):
            if parent := resolve(draft, name):
                entry.parents = tuple(dict.fromkeys((*entry.parents, parent.id)))
            else:
                refused.append((row, f"the parent {name!r} is not in the vocabulary"))
    return refused


def resolve(draft: Draft, id_or_name: str) -> Entry | None:
    id = draft.xrefs.get(id_or_name, id_or_name)
    return draft.entries.get(id) or draft.find(id_or_name, Rank.GENE)


def split(field: str) -> list[str]:
    return [part.strip() for part in field.split("|") if part.strip()]


def _add_row(draft: Draft, row: Row, rank: Rank) -> Entry:
    id, name, type = row.get("id", ""), row.get("name", ""), row.get("type", "")
    if type and type not in GROUPS:
        raise LookupError(f"{type!r} is not a semantic type such as phsu or dsyn")
    entry = resolve(draft, id) if id else draft.find(name, Rank.GENE)
    if not entry:
        if not (name and type):
            raise LookupError(f"{id or name!r} is unknown, and a new concept needs name and type")
        entry = draft.entry(id or "SEMMED:" + re.sub(r"\W+", "-", name.lower()).strip("-"), name)
        draft.add_name(entry.id, name, rank)
    if type:
        entry.type, entry.type_is_fixed = type, True
    for synonym in split(row.get("synonyms", "")):
        draft.add_name(entry.id, synonym, rank)
    return entry
