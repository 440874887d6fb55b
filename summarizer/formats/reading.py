"""Recognises a file by its content and hands it to its reader."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from summarizer.errors import SemMedError
from summarizer.files.opening import Line, head, lines, opened
from summarizer.files.strings import quoted
from summarizer.formats.citations import (
    bibtex,
    endnote,
    medline,
    ovid,
    pmids,
    pubmed_xml,
    ris,
    table,
    wos,
)
from summarizer.formats.entries import Entry
from summarizer.formats.semrep import semmeddb, semrep_text, semrep_xml
from summarizer.records import Citation
from summarizer.tables import read_table


class Format(NamedTuple):
    name: str
    matches: Callable[[str], object]
    parse: Callable[[BufferedReader], Iterator[Entry]]


def _sign(pattern: str) -> Callable[[str], object]:
    return lambda start: re.search(pattern, start, re.MULTILINE)


def _xml(root: str) -> Callable[[str], object]:
    return lambda start: start.lstrip()[:1] == "<" and re.search(f"<(?:!DOCTYPE )?{root}", start)


def _text(
    parse: Callable[[Iterable[Line]], Iterator[Entry]], only_unicode: bool = False
) -> Callable[[BufferedReader], Iterator[Entry]]:
    return lambda stream: parse(lines(stream, only_unicode))


_FORMATS = (
    # First, since its cells may hold lines of any other format.
    Format("table of references", table.opens_with_header, _text(table.parse)),
    Format("PubMed XML", _xml("Pubmed(?:Book)?Article"), pubmed_xml.parse),
    Format("SemRep XML", _xml("SemRepAnnotation"), semrep_xml.parse),
    Format("EndNote XML", _xml(r"records>\s*<record\b"), endnote.parse_xml),
    Format("RIS", _sign(r"^ *TY\s{1,2}[-–—]\s"), _text(ris.parse)),
    Format("PubMed format", _sign(r"^PMID ?[-–—]"), _text(medline.parse)),
    Format("Ovid text", _sign(ovid.SIGN), _text(ovid.parse)),
    Format("Web of Science text", _sign(wos.SIGN), _text(wos.parse)),
    Format("EndNote tagged text", _sign(endnote.TAGGED_SIGN), _text(endnote.parse_tagged)),
    Format("BibTeX", _sign(bibtex.SIGN), _text(bibtex.parse)),
    Format("SemRep output", _sign(r"^SE\|"), _text(semrep_text.parse_full)),
    Format(
        "SemRep output",
        _sign(r"^----- Citation |^\S+\.(?:ti|ab|tx)\.\d+[\s|]"),
        _text(semrep_text.parse_plain),
    ),
    *(
        # NLM's own tables hold a few bytes that are not UTF-8.
        Format(f"SemMedDB {t.name}", _sign(t.sign), _text(partial(semmeddb.parse, t), True))
        for t in semmeddb.TABLES
    ),
)
_LOOSE_FORMATS = (
    Format("table of references", _sign(table.BY_FIELD_SIGN), _text(table.parse_by_field)),
    Format("table of references", table.has_abstracts, _text(table.parse)),
    Format("table of PMIDs", table.has_pmids, _text(table.parse)),
    Format("list of PMIDs", pmids.is_list, _text(pmids.parse_list)),
)


def recognise(stream: BufferedReader) -> Format:
    start = head(stream).replace("\r", "\n")
    if found := next((known for known in _FORMATS if known.matches(start)), None):
        return found
    # Before tables and lists of PMIDs, for which the numbers in these files must not pass.
    for mistake in read_table(Path(__file__).with_name("mistakes.tsv")):
        if re.search(mistake["sign"], start):
            raise SemMedError(mistake["message"])
    if found := next((known for known in _LOOSE_FORMATS if known.matches(start)), None):
        return found
    if pmids.is_other_table(start):
        raise SemMedError(
            f"this table has no column of titles, abstracts or PMIDs (it starts {quoted(start)}); "
            "if one column holds PMIDs, head it PMID"
        )
    raise SemMedError(
        f"the format is not recognised (it starts {quoted(start)}); give PubMed XML, PubMed "
        "format, RIS, CSV, BibTeX, an export of EndNote, Ovid or Web of Science, a list of PMIDs, "
        "SemRep output or a SemMedDB table"
    )


def read(path: Path | str) -> Iterator[Entry]:
    """Everything in the file, in order. A file that is cut off raises after its whole records."""
    with opened(Path(path)) as stream:
        yield from recognise(stream).parse(stream)


def read_citations(path: Path | str) -> Iterator[Citation]:
    """The file's citations alone, every version of each."""
    return (entry for entry in read(path) if isinstance(entry, Citation))
