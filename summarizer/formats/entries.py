"""What a file can hold besides citations and extractions."""

import hashlib
import re
from typing import NamedTuple

from summarizer.records import Citation, Extraction

PMID = re.compile(r"[1-9][0-9]{0,8}")
_YEAR = re.compile(r"(?<!\d)(?:1[789]|20)\d\d(?!\d)")


class Deletion(NamedTuple):
    """NLM has withdrawn this version of a citation."""

    pmid: str
    version: int = 1


class BarePmid(NamedTuple):
    """A citation that the file only names; PubMed has the rest."""

    pmid: str
    line: int


class TableRow(NamedTuple):
    """A row of a SemMedDB table: its primary key, its PMID if any, and the columns in use."""

    table: str
    key: str
    pmid: str
    values: list[str]


class BadRecord(NamedTuple):
    """A record that was skipped."""

    line: int
    reason: str


class Doubt(NamedTuple):
    """Something the user should check in a record that was kept."""

    line: int
    reason: str


Entry = Citation | Extraction | Deletion | BarePmid | TableRow | BadRecord | Doubt


def own_id(*identity: str) -> str:
    """An id for a record with no PMID, the same whichever file the record comes from."""
    letters = "|".join("".join(filter(str.isalnum, part.casefold())) for part in identity)
    return "local-" + hashlib.sha256(letters.encode()).hexdigest()[:16]


def citation_id(doi: str, title: str, abstract: str, year: int | None) -> str:
    """Neither part is enough: a meeting's abstracts share a DOI, and editorials a title."""
    return own_id(doi, title) if doi and title else own_id(title, abstract, str(year))


def first_year(date: str) -> int | None:
    found = _YEAR.search(date)
    return int(found[0]) if found else None
