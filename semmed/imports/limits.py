"""Keeps the part of a large file that concerns some PMIDs or concepts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from semmed import runtime
from summarizer.errors import SemMedError
from summarizer.extraction.semrep.joining import Joiner
from summarizer.formats import BadRecord, Doubt, Entry, TableRow, read
from summarizer.formats.semrep.semmeddb_document import concepts_of
from summarizer.records import Concept, Extraction

_CUI = re.compile(r"(?:UMLS:)?(C\d{7})", re.IGNORECASE)


@dataclass(frozen=True)
class Limits:
    """Either set, when empty, limits nothing. `concepts` holds ids."""

    pmids: frozenset[str] = frozenset()
    concepts: frozenset[str] = frozenset()

    def __str__(self) -> str:
        return " ".join([*sorted(self.pmids), *sorted(self.concepts)])

    def apply(self, entries: Iterable[Entry]) -> Iterator[Entry | None]:
        """The entries, with None for each that is left out.

        A citation that names a wanted concept keeps all its predications: a search would take a
        part of them for the whole.
        """
        if not (self.pmids or self.concepts):
            yield from entries
            return
        joiner = Joiner(runtime.vocabulary()) if self.concepts else None
        faults: list[Entry] = []
        for pmid, run in groupby(_without_faults(entries, faults), _pmid):
            group = list(run)
            wanted = not pmid or not self.pmids or pmid in self.pmids
            if wanted and joiner and (named := [c for entry in group for c in _concepts(entry)]):
                wanted = any({c.id, joiner.concept(c).id} & self.concepts for c in named)
            yield from group if wanted else [None] * len(group)
            yield from faults
            faults.clear()
        yield from faults


def read_limits(pmid_file: Path | None, concepts: Sequence[str]) -> Limits:
    pmids = set()
    for entry in read(pmid_file) if pmid_file else ():
        if isinstance(entry, BadRecord):
            raise SemMedError(f"{pmid_file}, line {entry.line}: {entry.reason}; correct the line")
        pmids.add(_pmid(entry))
    if pmid_file and not any(pmids):
        raise SemMedError(f"{pmid_file} lists no PMIDs; give one a line")
    return Limits(frozenset(pmids - {""}), frozenset(map(_concept_id, concepts)))


def _concept_id(text: str) -> str:
    if cui := _CUI.fullmatch(text):
        return f"UMLS:{cui[1].upper()}"
    vocabulary = runtime.vocabulary()
    found = vocabulary.by_xref(text) or next(iter(vocabulary.lookup(text)), None)
    if not found:
        raise SemMedError(f"no concept is called {text!r}; check the spelling, or give its CUI")
    return found.id


def _without_faults(entries: Iterable[Entry], faults: list[Entry]) -> Iterator[Entry]:
    """A bad row must not part the rows of the citation that it stands in."""
    for entry in entries:
        if isinstance(entry, BadRecord | Doubt) and len(faults) < 1000:
            faults.append(entry)
        else:
            yield entry


def _pmid(entry: Entry) -> str:
    if isinstance(entry, BadRecord | Doubt):
        return ""
    return entry.citation.pmid if isinstance(entry, Extraction) else entry.pmid


def _concepts(entry: Entry) -> list[Concept]:
    if isinstance(entry, Extraction):
        return [mention.concept for mention in entry.mentions]
    return concepts_of(entry) if isinstance(entry, TableRow) else []
