"""Whether a database file or a vocabulary is fit to be kept as a backup, or put back from one."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.vocabulary import Vocabulary, store

# Each gives a row for a fault. SQLite checks its pages' structure, but not the text in them.
_FAULTS = (
    "SELECT * FROM pragma_integrity_check(1) WHERE integrity_check <> 'ok'",
    "SELECT 'it is not SemMed''s' WHERE 'semmed' NOT IN (SELECT app FROM django_migrations)",
    "SELECT 'rows of ' || \"table\" || ' refer to nothing' FROM pragma_foreign_key_check",
    "SELECT 'citation ' || id || ' is garbled' FROM semmed_storedcitation "
    "WHERE checksum IS NOT md5(CAST(record AS BLOB))",
    "SELECT 'paper ' || citation_id || ' is garbled' FROM semmed_storedpaper "
    "WHERE NOT (json_valid(reading) AND json_valid(mentions))",
)
_INDEX_CHECK = "INSERT INTO semmed_library (semmed_library) VALUES ('integrity-check')"


def sqlite_fault(copy: Path) -> str:
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as database:
            database.create_function("md5", 1, _md5)
            for query in _FAULTS:
                if row := database.execute(query).fetchone():
                    return str(row[0]).rpartition("\n")[2]
            database.execute(_INDEX_CHECK)
    except sqlite3.Error as error:
        return str(error)
    return ""


def vocabulary_fault(directory: Path) -> str:
    """One in an earlier format is sound: `semmed setup` rebuilds it with its additions."""
    pointer = store.pointer(directory)
    try:
        if pointer["format"] == store.FORMAT:
            Vocabulary.open(directory)
    except (KeyError, TypeError, SemMedError):
        return "its vocabulary is damaged"
    return ""


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
