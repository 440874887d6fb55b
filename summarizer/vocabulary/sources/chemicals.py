"""Takes from ChEBI and DrugBank's list of names which of MeSH's chemicals are drugs, and how."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from summarizer.vocabulary.draft import Draft, Entry, Rank
from summarizer.vocabulary.semantic_types import group

_DRUG_ROLE = "drug"
# Endings of International Nonproprietary Names, which tell a drug that MeSH lacks from a food.
_GENERIC_NAME = re.compile(
    r"[A-Z][a-z]{3,}(?:mab|ib|vir|cept|stat|tide|relix|siran|rsen|gliflozin|gliptin|prazan|gron"
    r"|camten|sartan|conazole|olone|idinium|fermin|prost|terol|profen|afinil|fibranor|manid|pide)"
)


def add_chebi(draft: Draft, terms: Sequence[Mapping[str, Any]], mapped: Mapping[str, str]) -> None:
    by_id = {term["id"]: term for term in terms}

    @cache
    def lineage(role: str) -> tuple[str, ...]:
        above = by_id[role].get("relations", {}).get("is_a", ())
        return (by_id[role]["name"], *(name for id in above if id in by_id for name in lineage(id)))

    for id, term in by_id.items():
        roles = [role for role in term.get("relations", {}).get("has_role", ()) if role in by_id]
        if not roles and id not in mapped:
            continue
        entry = _chemical(draft, term["name"]) or draft.entries.get(mapped.get(id, ""))
        if not entry or group(entry.type) != "CHEM":
            continue
        draft.xrefs[id] = entry.id
        draft.add_names(entry.id, [term["name"]], Rank.NAME)
        _prefer_generic_name(entry, term["name"])
        names = (name for role in roles for name in lineage(role))
        entry.roles = tuple(dict.fromkeys((*entry.roles, *names)))
        entry.is_drug |= _DRUG_ROLE in entry.roles


def add_drugbank(draft: Draft, rows: Iterable[Sequence[str]]) -> None:
    """DrugBank lists single substances, many of them not drugs, under their generic names."""
    rows = list(rows)
    by_chebi = {id: f"CHEBI:{value}" for id, source, value, _ in rows if source == "CHEBI"}
    for id, source, name, _ in rows:
        if source != "NAME":
            continue
        entry = _chemical(draft, name) or draft.entries.get(
            draft.xrefs.get(by_chebi.get(id, ""), "")
        )
        if not entry and _GENERIC_NAME.fullmatch(name) and not draft.find(name, Rank.GENE):
            entry = draft.entry(f"DRUGBANK:{id}", name)
            entry.type = "phsu"
        if entry:
            entry.is_substance = True
            _prefer_generic_name(entry, name)
            draft.xrefs[f"DRUGBANK:{id}"] = entry.id
            draft.add_names(entry.id, [name], Rank.NAME)


def _prefer_generic_name(entry: Entry, name: str) -> None:
    """MeSH may know a drug by the formula or code that it had before it was named."""
    if not entry.trees and name.isalpha() and any(map(str.isdigit, entry.name)):
        entry.name = name.capitalize()


def _chemical(draft: Draft, name: str) -> Entry | None:
    entry = draft.find(name)
    return entry if entry and group(entry.type) == "CHEM" else None
