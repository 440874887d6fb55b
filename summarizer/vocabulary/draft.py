"""The vocabulary while it is being built: entries that the sources add to, and their names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from summarizer.vocabulary import spelling
from summarizer.vocabulary.store import Use

TABLES = Path(__file__).parent / "tables"
# A drug before it is named: MK-801.
_CODE = re.compile(r"[A-Z]{2,3}[- ]?\d{3,}")


class Rank(IntEnum):
    """Where a name came from. Of the concepts that share a name, only the best ranked keep it."""

    USER = 0
    PROJECT = 1
    HEADING = 2
    ABBREVIATION = 3
    ENTRY_TERM = 4
    SUPPLEMENT = 5
    DERIVED = 6
    NAME = 7
    SYNONYM = 8
    GENE = 9


class Name(NamedTuple):
    rank: Rank
    id: str
    symbol: str
    use: Use
    term: str
    share: float = 1


@dataclass(slots=True, eq=False)
class Entry:
    """`headings` are those that MeSH maps a supplementary record to. `roles` are ChEBI's names."""

    id: str
    name: str
    type: str = ""
    trees: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    mondo_ancestors: tuple[str, ...] = ()
    drug_class: str = ""
    label: str = ""
    type_is_fixed: bool = False
    is_drug: bool = False
    is_substance: bool = False
    is_class: bool = False
    is_vague: bool = False
    depth: int = 0
    citations: int = 0


class Draft:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.names: dict[str, list[Name]] = {}
        self.xrefs: dict[str, str] = {}
        self.retracted: list[str] = []
        self.cooccurrences: list[tuple[str, str]] = []

    def entry(self, id: str, name: str) -> Entry:
        """The entry with this id, which is made if it is new."""
        if id not in self.entries:
            name = " ".join(name.split())
            plain = name.partition(" ")[0].isalpha() and name[:4].islower()
            self.entries[id] = Entry(id, name[0].upper() + name[1:] if plain else name)
        return self.entries[id]

    def add_name(self, id: str, term: str, rank: Rank, use: Use = "text") -> None:
        if key := spelling.key(term):
            symbol = spelling.symbol(term) if spelling.is_symbol(term) else ""
            self.names.setdefault(key, []).append(Name(rank, id, symbol, use, term))

    def add_names(self, id: str, terms: Iterable[str], rank: Rank) -> None:
        """Adds a source's names. Its short symbols mean too many things to be linked on sight."""
        trusted = rank <= Rank.ENTRY_TERM
        for term in terms:
            if trusted:
                doubtful = len(term) < 3
            elif len(term) < 7:
                word = len(term) > (3 if rank == Rank.SUPPLEMENT else 4)
                doubtful = not word or (spelling.is_symbol(term) and not _CODE.fullmatch(term))
            else:
                # Linked whole, "doxorubicin-induced cardiomyopathy" would hide its cause.
                doubtful = "induced " in term
            self.add_name(id, term, rank, "lookup" if doubtful else "text")

    def unlink(self, term: str) -> None:
        """Keeps a term, in the case given if it is a symbol, from being linked in any text."""
        symbol = spelling.symbol(term) if spelling.is_symbol(term) else ""
        names = self.names.get(spelling.key(term), [])
        self.names[spelling.key(term)] = [
            *(
                name._replace(use="lookup")
                if name.symbol == symbol and name.rank != Rank.USER
                else name
                for name in names
            ),
            Name(Rank.PROJECT, "", symbol, "text", term),
        ]

    def find(self, term: str, worst: Rank = Rank.NAME) -> Entry | None:
        """The entry with the best claim to a name, leaving out symbols in another case."""
        if not (names := self.names.get(spelling.key(term))):
            return None
        names = [n for n in names if n.id and (not n.symbol or n.symbol == spelling.symbol(term))]
        best = min(names, key=lambda name: name.rank, default=None)
        return self.entries[best.id] if best and best.rank <= worst else None
