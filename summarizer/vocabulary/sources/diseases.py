"""Merges Mondo, the Disease Ontology, HPO and EFO into MeSH, mostly for their synonyms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group

Term = Mapping[str, Any]

# The term under which an ontology's disorders stand, and the type of one that MeSH lacks. The
# last two ontologies only lend synonyms.
ONTOLOGIES = {
    "mondo": ("MONDO:0000001", "dsyn"),
    "hp": ("HP:0000118", "fndg"),
    "doid": ("", ""),
    "efo": ("", ""),
}
_PREFIXES = {"MSH": "MESH", "MeSH": "MESH", "UMLS_CUI": "UMLS"}
_JUNK = re.compile(r"[\[(;]|\bNOS\b|^obsolete|unspecified", re.IGNORECASE)


def add_ontology(draft: Draft, name: str, terms: Sequence[Term], mapped: Mapping[str, str]) -> None:
    prefix = name.upper()
    root, new_type = ONTOLOGIES[name]
    by_id = {_prefixed(prefix, term["id"]): term for term in terms}
    parents = {
        id: [_prefixed(prefix, above) for above in term.get("relations", {}).get("is_a", ())]
        for id, term in by_id.items()
    }
    placed: dict[str, Entry] = {}
    for id, term in by_id.items():
        if term["name"].startswith("obsolete"):
            continue
        entry = _counterpart(draft, term, mapped.get(id, ""))
        if not entry and root in _ancestors(id, parents):
            entry = draft.entry(id, term["name"])
            entry.type = new_type
        if entry:
            placed[id] = entry
            _lend_names(draft, entry, id, term)
    for id, entry in placed.items():
        if entry.id == id:
            above = (placed[other].id for other in parents[id] if other in placed)
            entry.parents = tuple(dict.fromkeys(above))
        if name == "mondo":
            above = (placed[other].id for other in _ancestors(id, parents) if other in placed)
            entry.mondo_ancestors = tuple(dict.fromkeys((*entry.mondo_ancestors, entry.id, *above)))


def _counterpart(draft: Draft, term: Term, mapped: str) -> Entry | None:
    """The disorder already in the draft that this term is: by name, else by cross-reference."""
    xrefs = list(_xrefs(term))
    mesh = [draft.entries[id] for id in (*xrefs, mapped) if id in draft.entries]
    shared = [draft.entries[draft.xrefs[xref]] for xref in xrefs if xref in draft.xrefs]
    named = draft.find(term["name"])
    if named and group(named.type) != "DISO" and named in mesh:
        return named
    synonymous = (draft.find(synonym, Rank.ENTRY_TERM) for synonym in term.get("synonyms", ()))
    agreed = [entry for entry in synonymous if entry in mesh]
    found = (named, *agreed, *mesh, *shared, draft.find(term["name"], Rank.SYNONYM))
    return next((entry for entry in found if entry and group(entry.type) == "DISO"), None)


def _lend_names(draft: Draft, entry: Entry, id: str, term: Term) -> None:
    if group(entry.type) == "DISO":
        draft.add_names(entry.id, [term["name"].removesuffix(" (disease)")], Rank.NAME)
        synonyms = (name for name in term.get("synonyms", ()) if not _JUNK.search(name))
        draft.add_names(entry.id, synonyms, Rank.SYNONYM)
    for xref in (id, *(xref for xref in _xrefs(term) if xref.startswith("UMLS:"))):
        if xref != entry.id:
            draft.xrefs.setdefault(xref, entry.id)


def _xrefs(term: Term) -> Iterator[str]:
    for xref in term.get("xrefs", ()):
        yield _prefixed(_PREFIXES.get(xref["namespace"], xref["namespace"]), xref["id"])


def _prefixed(prefix: str, id: str) -> str:
    return id if ":" in id else f"{prefix}:{id}"


def _ancestors(id: str, parents: Mapping[str, Sequence[str]]) -> list[str]:
    found = [id]
    for current in found:
        found += [parent for parent in parents.get(current, ()) if parent not in found]
    return found[1:]
