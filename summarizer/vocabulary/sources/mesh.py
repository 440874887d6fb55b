"""Adds MeSH records to a draft, with the forms of their names that running text uses."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from summarizer.vocabulary.draft import Draft, Rank

_SALT = re.compile(
    r"(.{6,}?)(?: (?:di|mono|tri|hemi)?(?:hydrochloride|hydrobromide|fumarate|maleate|mesylate"
    r"|besylate|tosylate|tartrate|citrate|succinate|sulfate|acetate|bromide|sodium|calcium"
    r"|potassium|phosphate|xinafoate|furoate|propionate|palmitate|hydrate|medoxomil|cilexetil"
    r"|etexilate|pamoate|oxalate|malate|dimesylate|olamine|tromethamine))+",
    re.IGNORECASE,
)
_SYSTEMATIC = re.compile(r"\d.*\(|\(.*\d|\(.*\(")
_LONGEST_SYSTEMATIC = 45
# Proteins and RNAs of one species: a third of all records. HGNC stands for the human ones.
_GENE_PRODUCT = re.compile(r"(?:protein|RNA|peptide|receptor|ase), [A-Za-z]")


class MeshRecord(NamedTuple):
    """A descriptor, which has tree numbers, or a supplementary record, which has headings."""

    id: str
    name: str
    terms: tuple[str, ...]
    trees: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    see_also: tuple[str, ...] = ()


def add_mesh(draft: Draft, records: Iterable[MeshRecord]) -> None:
    """A record that the draft already holds takes the new name and place, and keeps old terms."""
    for record in records:
        descriptor = record.id.startswith("MESH:D")
        if not descriptor and (_GENE_PRODUCT.search(record.name) or _is_formula(record.name, 70)):
            continue
        draft.entries.pop(record.id, None)
        entry = draft.entry(record.id, record.name)
        entry.trees, entry.headings = record.trees, record.headings
        entry.actions, entry.related = record.actions, record.see_also
        terms = [term for term in record.terms if not _is_formula(term, _LONGEST_SYSTEMATIC)]
        rank = Rank.HEADING if descriptor else Rank.SUPPLEMENT
        heading = in_reading_order(record.name)
        draft.add_names(entry.id, [heading], rank)
        if heading != record.name:
            # Typed as it is, but in a text "pain back" is not back pain.
            draft.add_name(entry.id, record.name, rank, "lookup" if descriptor else "text")
        terms = list(dict.fromkeys(map(in_reading_order, terms)))
        draft.add_names(entry.id, terms, Rank.ENTRY_TERM if descriptor else Rank.NAME)
        if salt := _SALT.fullmatch(record.name):
            _add_base(draft, entry.id, salt[1])


def _is_formula(term: str, longest: int) -> bool:
    return len(term) > longest and bool(_SYSTEMATIC.search(term))


def in_reading_order(term: str) -> str:
    """Turns "Diabetes Mellitus, Type 2" round, but not a list or a chemical's formula."""
    if ", " not in term or "(" in term or ", and " in term:
        return term
    return " ".join(reversed(term.split(", ")))


def _add_base(draft: Draft, id: str, base: str) -> None:
    """Quetiapine Fumarate is quetiapine; ferrous sulfate and ethyl acetate are not their bases."""
    if base.isalpha() and not base.lower().endswith(("yl", "ous", "ic", "ene")):
        draft.add_name(id, base, Rank.DERIVED)


def link_hierarchy(draft: Draft) -> None:
    """Parents come from tree numbers, or for a supplementary record from its headings."""
    by_tree = {tree: entry.id for entry in draft.entries.values() for tree in entry.trees}
    for entry in draft.entries.values():
        above = [by_tree.get(tree.rpartition(".")[0]) for tree in entry.trees]
        entry.parents = tuple(dict.fromkeys(filter(None, above)))
        if entry.headings:
            entry.headings = tuple(id for id in entry.headings if id in draft.entries)
            entry.parents = entry.headings
