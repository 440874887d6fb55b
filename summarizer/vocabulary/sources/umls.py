"""Merges a licensee's UMLS concepts: synonyms and types for known ones, and the rest as new."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group

# UMLS gives a substance one type for its structure and one for its use. The use matters here.
_PREFERRED_TYPES = ("antb", "vita", "horm", "phsu", "enzy", "rcpt", "hops", "imft", "bacs")


class UmlsConcept(NamedTuple):
    """`mesh` is the MeSH record that it belongs to; `is_heading` if it is that record's own."""

    cui: str
    names: Sequence[str]
    types: Sequence[str]
    mesh: str
    is_heading: bool
    parents: Sequence[str]
    related: Sequence[str]


def add_umls(draft: Draft, concepts: Iterable[UmlsConcept]) -> None:
    links = []
    for concept in concepts:
        id = f"UMLS:{concept.cui}"
        type = next((t for t in _PREFERRED_TYPES if t in concept.types), concept.types[0])
        entry = _counterpart(draft, concept, type) or draft.entry(id, concept.names[0])
        if entry.id == id or (concept.is_heading and not entry.type_is_fixed):
            entry.type = type
        if entry.id != id:
            draft.xrefs[id] = entry.id
        draft.add_names(entry.id, concept.names, Rank.SYNONYM)
        links.append((entry, concept.parents if entry.id == id else (), concept.related))
    for entry, parents, related in links:
        entry.parents = (*entry.parents, *_ids(draft, entry, parents))
        entry.related = (*entry.related, *_ids(draft, entry, related))


def _counterpart(draft: Draft, concept: UmlsConcept, type: str) -> Entry | None:
    known = draft.entries.get(f"MESH:{concept.mesh}") or draft.entries.get(
        draft.xrefs.get(f"UMLS:{concept.cui}", "")
    )
    named = known or draft.find(concept.names[0])
    return known or (named if named and group(named.type) == group(type) else None)


def _ids(draft: Draft, entry: Entry, cuis: Sequence[str]) -> list[str]:
    ids = dict.fromkeys(draft.xrefs.get(f"UMLS:{cui}", f"UMLS:{cui}") for cui in cuis)
    return [id for id in ids if id in draft.entries and id != entry.id]
