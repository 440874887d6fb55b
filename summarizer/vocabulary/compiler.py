"""Writes a finished draft as the tables of a store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from pathlib import Path
from typing import Any

from summarizer.vocabulary import spelling
from summarizer.vocabulary.draft import Draft, Entry, Name, Rank
from summarizer.vocabulary.pagerank import walks
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.store import Record, Table, new_store

_LINKED = ("text", "context")
_OWN_NAMES = (Rank.USER, Rank.PROJECT, Rank.HEADING, Rank.SUPPLEMENT)
_CLINICAL_WEIGHTS = {"DISO": 4, "phsu": 4, "antb": 4, "topp": 2, "CHEM": 1, "PROC": 1}


def write_store(draft: Draft, directory: Path, description: Mapping[str, Any]) -> None:
    with new_store(directory, {**description, "concepts": len(draft.entries)}) as folder:
        Table.write(folder / "common", _common(draft))
        terms, undecided = _terms(draft)
        Table.write(folder / "terms", terms)
        del terms
        Table.write(folder / "concepts", _records(draft))
        Table.write(folder / "xrefs", draft.xrefs)
        Table.write(folder / "retracted", dict.fromkeys(draft.retracted, ""))
        Table.write(folder / "walks", walks(draft, undecided))


def _terms(draft: Draft) -> tuple[dict[str, str], set[str]]:
    """Each key's senses, and the concepts among which disambiguation will have to choose."""
    terms, undecided = {}, set[str]()
    while draft.names:
        key, names = draft.names.popitem()
        if len(names) > 1 or names[0].use == "context":
            names = _best(names)
            undecided.update(_rivals(names))
        terms[key] = "\n".join(
            [f"{name.id}\t{name.symbol}\t{name.use}\t{name.share}" for name in names]
        )
    return terms, undecided


def _best(names: Sequence[Name]) -> list[Name]:
    """Best first. In each case of a name, only its best-ranked senses are linked in text.

    A record whose own name shares a key with another's keeps its exact spelling: Insulins.
    """
    kept: dict[tuple[str, str, bool], Name] = {}
    ranks: dict[str, Rank] = {}
    spellings: dict[str, str] = {}
    for name in sorted(names, key=_precedence):
        if name.use == "text" and not name.symbol and name.rank in _OWN_NAMES:
            exact = spelling.exactly(name.term)
            is_rival = spellings and name.id not in spellings.values()
            if (
                spellings.setdefault(exact, name.id) == name.id
                and is_rival
                and name.rank > Rank.PROJECT
            ):
                name = name._replace(symbol=exact)
        if name.use in _LINKED and ranks.setdefault(name.symbol, name.rank) < name.rank:
            name = name._replace(use="lookup")
        kept.setdefault((name.id, name.symbol, name.use == "gene"), name)
    return list(kept.values())


def _precedence(name: Name) -> tuple[bool, Rank, int]:
    """Of two headings with one key, the singular is the shorter."""
    return name.use not in _LINKED, name.rank, len(name.term) * (name.rank == Rank.HEADING)


def _rivals(names: Sequence[Name]) -> list[str]:
    linked = [name for name in names if name.use in _LINKED]
    symbols = [name.symbol for name in linked]
    return [n.id for n in linked if n.use == "context" or symbols.count(n.symbol) > 1]


def _records(draft: Draft) -> dict[str, str]:
    children: defaultdict[str, list[str]] = defaultdict(list)
    related: defaultdict[str, list[str]] = defaultdict(list)
    for entry in draft.entries.values():
        for parent in entry.parents:
            children[parent].append(entry.id)
        related[entry.id] += entry.headings
        for other in entry.related:
            if other in draft.entries and other != entry.id:
                related[entry.id].append(other)
                related[other].append(entry.id)
    return {
        id: "\t".join(_record(entry, children[id], related[id]))
        for id, entry in draft.entries.items()
    }


def _record(entry: Entry, children: Sequence[str], related: Sequence[str]) -> Record:
    return Record(
        name=entry.name,
        type=entry.type,
        depth=str(entry.depth),
        flags="v" * entry.is_vague + "c" * entry.is_class,
        drug_class=entry.drug_class,
        citations=str(entry.citations),
        trees=" ".join(entry.trees),
        parents=" ".join(entry.parents),
        children=" ".join(children),
        related=" ".join(dict.fromkeys(related)),
        mondo_ancestors=" ".join(entry.mondo_ancestors),
        label=entry.label,
    )


def _common(draft: Draft) -> dict[str, str]:
    """The names worth suggesting, as they are typed, each with its weight and concept."""
    common: dict[str, str] = {}
    for names in draft.names.values():
        owner = (_best(names) if len(names) > 1 else names)[0].id
        for name in names:
            entry = draft.entries.get(name.id)
            if not entry or name.id != owner or name.use != "text":
                continue
            listed = name.rank <= Rank.HEADING or entry.drug_class
            if listed or (entry.citations and name.rank < Rank.SYNONYM):
                weight = _weight(entry) * (1 if _is_named(entry, name) else 0.15)
                common.setdefault(spelling.as_typed(name.term), f"{weight:.3g} {entry.id}")
    return common


def _weight(entry: Entry) -> float:
    kind = entry.type if entry.type in _CLINICAL_WEIGHTS else group(entry.type)
    return (
        sqrt(entry.citations + 1) * _CLINICAL_WEIGHTS.get(kind, 0.3) / (10 if entry.is_vague else 1)
    )


def _is_named(entry: Entry, name: Name) -> bool:
    """Whether a name starts as the concept's own does, so that the suggestion looks right."""
    return name.rank == Rank.HEADING or name.term[:6].lower() == entry.name[:6].lower()
