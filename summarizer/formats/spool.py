"""Holds several files' records on disk until later versions and deletions have had their say."""

import pickle
import sqlite3
from collections.abc import Iterator
from dataclasses import replace

from summarizer.formats.entries import Deletion, TableRow
from summarizer.formats.semrep.semmeddb_document import assemble
from summarizer.records import Citation, Extraction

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
        self.repeats = self.deleted = 0

    def add(self, entry: Citation | Extraction | Deletion | TableRow) -> None:
        run = self._database.execute
        if isinstance(entry, Deletion):
            self.deleted += run("DELETE FROM held WHERE pmid = ? AND version = ?", entry).rowcount
        elif isinstance(entry, TableRow):
            self._add_row(entry)
        elif isinstance(entry, Extraction):
            self.repeats += bool(self._get(entry.citation.pmid, "document"))
            self._set(entry.citation.pmid, "document", pickle.dumps(entry))
        else:
            held = self._get(entry.pmid, "citation")
            self.repeats += bool(held)
            if not held or _supersedes(entry, pickle.loads(held)):
                self._set(entry.pmid, "citation", pickle.dumps(entry))
                self._set(entry.pmid, "version", entry.version)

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
                merged = replace(citation, title=read.title, abstract=read.abstract)
                document = replace(document, citation=merged)
            yield document or citation

    def is_empty(self) -> bool:
        return self._database.execute("SELECT 1 FROM held").fetchone() is None

    def close(self) -> None:
        self._database.close()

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


def _supersedes(new: Citation, old: Citation) -> bool:
    """A later copy replaces an earlier one, unless it is an older version or a poorer export."""
    if new.version != old.version:
        return new.version > old.version
    if new.retracted != old.retracted:
        return new.retracted
    return not ((old.abstract and not new.abstract) or (old.headings and not new.headings))
