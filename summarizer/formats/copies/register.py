"""Gives each paper one id, however many records it has. On disk, so that memory stays flat."""

import json
import sqlite3

from summarizer.formats.copies.marks import Marks, Sign
from summarizer.formats.entries import PMID

_SCHEMA = """
    CREATE TABLE papers (id TEXT PRIMARY KEY, marks) WITHOUT ROWID;
    CREATE TABLE keys (key INTEGER, id TEXT, PRIMARY KEY (key, id)) WITHOUT ROWID;
    CREATE TABLE joined (id TEXT PRIMARY KEY, kept TEXT, sign) WITHOUT ROWID;
"""
# Of records that share a key, such as a supplement's DOI, only so many are compared.
MAX_RIVALS = 20


class Register:
    def __init__(self) -> None:
        # With no name, SQLite keeps a small cache and spills into a temporary file.
        self._database = sqlite3.connect("")
        self._database.executescript(_SCHEMA)
        self._run = self._database.execute

    def add(self, id: str, marks: Marks) -> list[tuple[str, str]]:
        """Notes a record. Returns each id that it shows to be a copy's, with the id that is kept.

        A PMID is kept before any other id, and an earlier id before a later. Two PMIDs never join.
        """
        joins = []
        keys = marks.hashes()
        id = self.kept(id)
        if earlier := self._marks(id):
            marks = earlier.filled(marks)
        for key, sign in keys:
            rivals = self._run("SELECT id FROM keys WHERE key = ? LIMIT ?", (key, MAX_RIVALS))
            for rival in [self.kept(found) for (found,) in rivals.fetchall()]:
                if rival == id or (PMID.fullmatch(rival) and PMID.fullmatch(id)):
                    continue
                if (theirs := self._marks(rival)) and marks.agrees(theirs, sign):
                    copy, id = (rival, id) if PMID.fullmatch(id) else (id, rival)
                    marks = theirs.filled(marks)
                    self._run("INSERT INTO joined VALUES (?, ?, ?)", (copy, id, sign))
                    self._run("DELETE FROM papers WHERE id = ?", [copy])
                    joins.append((copy, id))
        self._run("REPLACE INTO papers VALUES (?, ?)", (id, json.dumps(marks)))
        for key, _ in keys:
            self._run("INSERT OR IGNORE INTO keys VALUES (?, ?)", (key, id))
        return joins

    def kept(self, id: str) -> str:
        """The id of the paper that a record is a copy of, or else its own."""
        while row := self._run("SELECT kept FROM joined WHERE id = ?", [id]).fetchone():
            id = row[0]
        return id

    def sign(self, id: str) -> Sign | None:
        """What showed this record to be a copy of one with another id."""
        row = self._run("SELECT sign FROM joined WHERE id = ?", [id]).fetchone()
        return row[0] if row else None

    def close(self) -> None:
        self._database.close()

    def _marks(self, id: str) -> Marks | None:
        row = self._run("SELECT marks FROM papers WHERE id = ?", [id]).fetchone()
        return Marks(*json.loads(row[0])) if row else None
