"""Recognises a file by its content and hands it to its reader."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from summarizer.errors import SemMedError
from summarizer.formats import medline, pmids, pubmed_xml, ris, semmeddb, semrep_text, semrep_xml
from summarizer.formats.entries import Entry, quoted
from summarizer.formats.files import head, lines, opened
from summarizer.records import Citation


class Format(NamedTuple):
    name: str
    sign: str
    parse: Callable[[BufferedReader], Iterator[Entry]]


def _table(table: semmeddb.Table, stream: BufferedReader) -> Iterator[Entry]:
    # NLM's own files hold a few bytes that are not UTF-8.
    return semmeddb.parse(table, lines(stream, errors="replace"))


# What people give in place of a format that is read. Their numbers must not pass for PMIDs.
_MISTAKES = {
    r"\APK\x03\x04": "this is a zip archive or an Excel file; unpack it, or save it as CSV",
    r"\A%PDF": "this is a PDF; `semmed digest` and the Digest page read articles",
    r"(?i)\A\s*<(?:!DOCTYPE )?html": "this is a web page; use PubMed's Save button instead",
    r"\A-- MySQL dump|\nINSERT INTO `": "this is an SQL dump; give SemMedDB's CSV files instead",
    r"""\A(?:"?\d+"?,){2}.*(?:,"?\d+"?){3},"?(?:PREP|VERB|NOM|MOD/HEAD|SPEC|INFER)\b""": (
        "SemMedDB's PREDICATION_AUX is not needed; give PREDICATION and SENTENCE"
    ),
    r'\A(?:"?\d+"?,){3}"?C\d{7}': "SemMedDB's ENTITY is not needed; give PREDICATION and SENTENCE",
    r"\A\s*1[.:] \S[\s\S]*PMID: ": (
        "this is PubMed's Summary or Abstract text; save the citations again in PubMed format"
    ),
}
FORMATS = (
    Format("PubMed XML", r"<(?:!DOCTYPE )?Pubmed(?:Book)?Article", pubmed_xml.parse),
    Format("SemRep XML", r"<(?:!DOCTYPE )?SemRepAnnotation", semrep_xml.parse),
    Format("PubMed format", r"^PMID ?-", lambda stream: medline.parse(lines(stream))),
    Format("RIS", r"^\s*TY\s{1,2}-\s", lambda stream: ris.parse(lines(stream))),
    Format("SemRep output", r"^SE\|", lambda stream: semrep_text.parse_full(lines(stream))),
    Format(
        "SemRep output",
        r"^----- Citation |^\S+\.(?:ti|ab|tx)\.\d+[ |]",
        lambda stream: semrep_text.parse_plain(lines(stream)),
    ),
    *(
        Format(f"SemMedDB {table.name}", table.sign, partial(_table, table))
        for table in semmeddb.TABLES
    ),
    Format("table of PMIDs", pmids.TABLE_SIGN, lambda stream: pmids.parse_table(lines(stream))),
    Format("list of PMIDs", pmids.LIST_SIGN, lambda stream: pmids.parse_list(lines(stream))),
)


def recognise(stream: BufferedReader) -> Format:
    start = head(stream).replace("\r", "\n")
    for sign, mistake in _MISTAKES.items():
        if re.search(sign, start):
            raise SemMedError(mistake)
    for candidate in FORMATS:
        if re.search(candidate.sign, start, re.MULTILINE):
            return candidate
    if not start.strip():
        raise SemMedError("the file is empty; export it again")
    raise SemMedError(
        f"the format is not recognised (it starts {quoted(start)}); give PubMed XML, PubMed "
        "format, RIS, PubMed's CSV, a list of PMIDs, SemRep output or a SemMedDB table"
    )


def read(path: Path | str) -> Iterator[Entry]:
    """Everything in the file, in order. A file that is cut off raises after its whole records."""
    with opened(Path(path)) as stream:
        yield from recognise(stream).parse(stream)


def read_citations(path: Path | str) -> Iterator[Citation]:
    """The file's citations alone, every version of each."""
    return (entry for entry in read(path) if isinstance(entry, Citation))
