"""Adds MeSH records to a draft, with their names in the order that running text uses."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from summarizer.vocabulary.draft import Draft, Rank

_SYSTEMATIC = re.compile(r"\d.*\(|\(.*\d|\(.*\(")
_LONGEST_FORMULA = 45
# Proteins and RNAs of one species: a third of all records. HGNC stands for the human ones.
_GENE_PRODUCT = re.compile(r"(?:protein|RNA|peptide|receptor|ase), [A-Za-z]|RNA-?[\w-]+, [a-z]")
_REGIMEN = ("protocol", "regimen")


class MeshRecord(NamedTuple):
    """A descriptor, which has tree numbers, or a supplementary record, which has headings."""

    id: str
    name: str
    terms: Sequence[str]
    trees: Sequence[str] = ()
    headings: Sequence[str] = ()
    actions: Sequence[str] = ()
    see_also: Sequence[str] = ()


def add_mesh(draft: Draft, records: Iterable[MeshRecord], newer: Iterable[MeshRecord]) -> None:
    """A newer record replaces the one with its id, and any older one whose name it has taken."""
    for record in newer:
        _add_record(draft, record)
    current = set(draft.entries)
    for record in records:
        if record.id in current:
            earlier = map(in_reading_order, (record.name, *record.terms))
            draft.add_names(record.id, [t for t in earlier if not draft.find(t)], Rank.DERIVED)
        elif current and (heir := draft.find(record.name, Rank.ENTRY_TERM)) and heir.id in current:
            draft.xrefs[record.id] = heir.id
        else:
            _add_record(draft, record)
    _link_hierarchy(draft, current)


def _add_record(draft: Draft, record: MeshRecord) -> None:
    name, descriptor = record.name, record.id.startswith("MESH:D")
    if not descriptor and _GENE_PRODUCT.search(name):
        return
    terms = [term for term in record.terms if not _is_formula(term)]
    if not descriptor and not terms and _is_formula(name):
        return
    entry = draft.entry(record.id, name)
    entry.trees, entry.headings = tuple(record.trees), tuple(record.headings)
    entry.actions, entry.related = tuple(record.actions), tuple(record.see_also)
    rank = Rank.HEADING if descriptor else Rank.SUPPLEMENT
    heading = in_reading_order(name)
    draft.add_names(entry.id, [] if _is_formula(name) and not descriptor else [heading], rank)
    if heading != name:
        # It may be typed as it is, but in a text "pain back" is not back pain.
        draft.add_name(entry.id, name, rank, "lookup" if descriptor else "text")
    if name.endswith(_REGIMEN):
        # "Paclitaxel-cisplatin" names two drugs.
        terms = [term for term in terms if term.endswith(_REGIMEN)]
    if terms:
        in_order = dict.fromkeys(map(in_reading_order, terms))
        draft.add_names(entry.id, in_order, Rank.ENTRY_TERM if descriptor else Rank.NAME)


def _is_formula(term: str) -> bool:
    return len(term) > _LONGEST_FORMULA and bool(_SYSTEMATIC.search(term))


def in_reading_order(term: str) -> str:
    """Turns "Diabetes Mellitus, Type 2" round, but not a list or a chemical's formula."""
    if ", " not in term or "(" in term or ", and " in term:
        return term
    return " ".join(reversed(term.split(", ")))


def _link_hierarchy(draft: Draft, current: set[str]) -> None:
    """Parents come from tree numbers, or for a supplementary record from its headings."""
    entries = sorted(draft.entries.values(), key=lambda entry: entry.id in current)
    by_tree = {tree: entry.id for entry in entries for tree in entry.trees}
    for entry in entries:
        if entry.trees:
            above = [by_tree.get(tree.rpartition(".")[0]) for tree in entry.trees]
            entry.parents = tuple(dict.fromkeys(filter(None, above)))
        else:
            ids = (draft.xrefs.get(id, id) for id in entry.headings)
            entry.parents = entry.headings = tuple(id for id in ids if id in draft.entries)
