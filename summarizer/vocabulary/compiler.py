"""Writes a finished draft as the tables of a store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from summarizer.vocabulary.draft import Draft, Entry, Name, Rank
from summarizer.vocabulary.pagerank import walks
from summarizer.vocabulary.semantic_types import group
from summarizer.vocabulary.store import Record, Table, new_store

_CLINICAL_WEIGHTS = {"DISO": 10, "CHEM": 5, "PROC": 2}


def write_store(draft: Draft, directory: Path, description: Mapping[str, Any]) -> None:
    senses = {key: _best(names) for key, names in draft.names.items()}
    terms = {
        key: "\n".join(f"{name.id}\t{name.symbol}\t{name.use}" for name in names)
        for key, names in senses.items()
    }
    ambiguous = {id for names in senses.values() if len(names) > 1 for id in _rivals(names)}
    with new_store(directory, description) as folder:
        Table.write(folder / "concepts", _records(draft))
        Table.write(folder / "terms", terms)
        Table.write(folder / "common", _common(draft, senses))
        Table.write(folder / "xrefs", draft.xrefs)
        Table.write(folder / "retracted", dict.fromkeys(draft.retracted, ""))
        Table.write(folder / "walks", walks(draft, sorted(ambiguous & draft.entries.keys())))


def _best(names: list[Name]) -> list[Name]:
    """Best first. In each case of a name, only its best-ranked senses are linked in text."""
    if len(names) == 1:
        return names
    kept: dict[tuple[str, str], Name] = {}
    ranks: dict[str, Rank] = {}
    for name in sorted(names, key=lambda name: (name.use != "text", name.rank)):
        if name.use == "text" and ranks.setdefault(name.symbol, name.rank) < name.rank:
            name = name._replace(use="lookup")
        kept.setdefault((name.id, name.symbol), name)
    return list(kept.values())


def _rivals(names: Sequence[Name]) -> list[str]:
    linked = [name for name in names if name.use == "text"]
    symbols = [name.symbol for name in linked]
    return [name.id for name in linked if symbols.count(name.symbol) > 1]


def _records(draft: Draft) -> dict[str, str]:
    children, related = defaultdict(list), defaultdict(list)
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
    )


def _common(draft: Draft, senses: Mapping[str, Sequence[Name]]) -> dict[str, str]:
    """The names worth suggesting, each with its weight and concept."""
    common = {}
    for key, (name, *_) in senses.items():
        entry = draft.entries.get(name.id)
        if not entry or name.use != "text":
            continue
        if entry.citations or entry.trees or entry.drug_class or name.rank <= Rank.PROJECT:
            weight = (entry.citations + 1) * _CLINICAL_WEIGHTS.get(group(entry.type), 0.1)
            weight *= 1 if name.rank <= Rank.HEADING or name.rank == Rank.SUPPLEMENT else 0.1
            common[key] = f"{weight * (0.01 if entry.is_vague else 1):.3g} {entry.id}"
    return common
