"""Holds several files' records on disk until copies, versions and deletions are settled."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from summarizer.files.strings import quoted
from summarizer.formats.copies import Register, marks_of, merged, reads_less
from summarizer.formats.entries import Deletion, TableRow
from summarizer.formats.semrep.semmeddb_document import assemble
from summarizer.records import Citation, Extraction

_EXAMPLES = 5
_SCHEMA = """
    CREATE TABLE held (pmid TEXT UNIQUE, version, citation, document, in_semmeddb);
    CREATE TABLE semmeddb (pmid TEXT, name, key, row, UNIQUE (pmid, name, key));
"""


class Spool:
    def __init__(self) -> None:
        # With no name, SQLite keeps a small cache and spills into a temporary file.
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        self._generic: set[str] = set()
        self._register = Register()
        self.repeats = self.deleted = 0
        # Records that went under another's id, counted by what the two shared.
        self.joined: Counter[str] = Counter()
        self._examples: list[tuple[str, str]] = []

    def add(self, entry: Citation | Extraction | Deletion | TableRow) -> None:
        run = self._database.execute
        if isinstance(entry, Deletion):
            self.deleted += run("DELETE FROM held WHERE pmid = ? AND version = ?", entry).rowcount
        elif isinstance(entry, TableRow):
            self._add_row(entry)
        elif isinstance(entry, Extraction):
            held = self._get(entry.citation.pmid, "document")
            self.repeats += bool(held)
            if not held or not reads_less(entry, pickle.loads(held)):
                self._set(entry.citation.pmid, "document", pickle.dumps(entry))
        else:
            self._add_citation(entry)

    def __iter__(self) -> Iterator[Citation | Extraction]:
        """One record a PMID, in the order of first appearance."""
        query = "SELECT pmid, citation, document, in_semmeddb FROM held ORDER BY rowid"
        for pmid, *blobs, in_semmeddb in self._database.execute(query):
            citation, document = (blob and pickle.loads(blob) for blob in blobs)
            if in_semmeddb and not document:
                rows = self._database.execute("SELECT row FROM semmeddb WHERE pmid = ?", [pmid])
                document = assemble(pmid, (pickle.loads(row) for (row,) in rows), self._generic)
            if citation and document:
                # The citation lends its year and study design; offsets need the text that was read.
                read = document.citation if document.citation.text else citation
                lent = replace(citation, title=read.title, abstract=read.abstract)
                document = replace(document, citation=lent)
            yield document or citation

    def notes(self) -> Iterator[str]:
        """What became of the records that are not given one by one."""
        if self.repeats:
            yield f"{self.repeats:,} repeated record(s) counted once, in the latest version"
        if self.joined:
            signs = ", ".join(f"{count:,} by {sign}" for sign, count in sorted(self.joined.items()))
            examples = "; ".join(f"{quoted(title)} ({id})" for title, id in self._examples)
            more = "; and others" * (self.joined.total() > _EXAMPLES)
            yield (
                f"{self.joined.total():,} duplicate record(s) joined to another copy of the same "
                f"paper ({signs}): {examples}{more}"
            )
        if self.deleted:
            yield f"{self.deleted:,} citation(s) left out because NLM has deleted them"

    def is_empty(self) -> bool:
        return self._database.execute("SELECT 1 FROM held").fetchone() is None

    def close(self) -> None:
        self._database.close()
        self._register.close()

    def _add_citation(self, citation: Citation) -> None:
        joins = self._register.add(citation.pmid, marks_of(citation))
        for copy, kept in joins:
            if held := self._get(copy, "citation"):
                self._move(copy, kept, pickle.loads(held))
        self._hold(self._register.kept(citation.pmid), citation, is_copy=bool(joins))

    def _move(self, copy: str, kept: str, citation: Citation) -> None:
        """A paper keeps the place where it first appeared, unless its new id has one."""
        self._database.execute("UPDATE OR IGNORE held SET pmid = ? WHERE pmid = ?", (kept, copy))
        self._database.execute("DELETE FROM held WHERE pmid = ?", [copy])
        self._hold(kept, citation, is_copy=True)

    def _hold(self, id: str, citation: Citation, is_copy: bool) -> None:
        if sign := self._register.sign(citation.pmid):
            self.joined[sign] += 1
            self._examples += [(citation.title, id)] * (len(self._examples) < _EXAMPLES)
        if held := self._get(id, "citation"):
            self.repeats += not (sign or is_copy)
            citation = merged(pickle.loads(held), citation)
        self._database.execute(
            "INSERT INTO held (pmid, version, citation) VALUES (?1, ?2, ?3) "
            "ON CONFLICT (pmid) DO UPDATE SET version = ?2, citation = ?3",
            (id, citation.version, pickle.dumps(replace(citation, pmid=id))),
        )

    def _add_row(self, row: TableRow) -> None:
        if row.table == "GENERIC_CONCEPT":
            self._generic.add(row.key)
            return
        values = row.pmid, row.table, row.key, pickle.dumps(row)
        self._database.execute("REPLACE INTO semmeddb VALUES (?, ?, ?, ?)", values)
        if row.table == "PREDICATION":
            self._set(row.pmid, "in_semmeddb", True)

    def _get(self, pmid: str, column: str) -> bytes | None:
        row = self._database.execute(f"SELECT {column} FROM held WHERE pmid = ?", [pmid]).fetchone()
        return row[0] if row else None

    def _set(self, pmid: str, column: str, value: object) -> None:
        self._database.execute(
            f"INSERT INTO held (pmid, {column}) VALUES (?, ?) "
            f"ON CONFLICT (pmid) DO UPDATE SET {column} = excluded.{column}",
            (pmid, value),
        )
