"""RIS, as Zotero, EndNote, Embase, Scopus, Ovid and the Cochrane Library write it."""

import re
from collections.abc import Iterable, Iterator

from summarizer.files.opening import MAX_RECORD_BYTES, CutOffError, Line, too_large
from summarizer.files.strings import one_line
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.citations.standing import is_retracted, publication_types
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import PMID, BadRecord, citation_id, first_year
from summarizer.records import Citation

_FIELD = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_PMCID = re.compile(r"PMC\d+")
_NAMED_PMID = re.compile(
    r"(?:\bPMID|\bPUBMED|\bMEDLINE|pubmed\.ncbi\.nlm\.nih\.gov/|ncbi\.nlm\.nih\.gov/pubmed/)"
    rf"[: ]*({PMID.pattern})\b",
    re.IGNORECASE,
)
# Notes cite other papers by PMID too, so there it counts only where it opens a line.
_NOTED_PMID = re.compile(rf"^(?:<p>)?PMID:? *({PMID.pattern})\b", re.MULTILINE)
# Where each database puts a bare PMID. Elsewhere the same tags hold other numbers.
_PMID_TAGS = (
    (re.compile(r"embase", re.IGNORECASE), ("C5", "PM")),
    (re.compile(r"scopus", re.IGNORECASE), ("C2",)),
    (re.compile(r"pubmed|medline|\bNLM\b", re.IGNORECASE), ("AN", "ID", "U2")),
    (re.compile(r""), ("PM",)),
)
_MARKUP = re.compile(r"</?(?:i|b|em|strong|sub|sup|inf|u)>", re.IGNORECASE)


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord]:
    """Records in file order. Text between records, such as Cochrane's banners, is ignored."""
    record: Record | None = None
    size = 0
    for number, line in lines:
        found = _FIELD.match(line.lstrip())
        tag = found[1] if found else ""
        if record and tag == "TY":
            yield BadRecord(record.line, "the record has no closing ER line")
            record = None
        if tag == "ER":
            if record:
                yield _citation(record)
            record = None
        elif found:
            if record is None:
                record, size = Record(number), 0
            record.add(tag, line.lstrip()[found.end() :])
        elif record:
            record.extend(line)
        elif line in ("T", "TY", "TY ", "TY  "):
            record = Record(number)
        size += len(line) if record else 0
        if size > MAX_RECORD_BYTES:
            raise too_large(number)
    if record:
        raise CutOffError(f"the record at line {record.line} has no closing ER line")


def _citation(record: Record) -> Citation | BadRecord:
    title = _plain(record.first("TI", "T1", "CT", "BT"))
    abstract = _plain(" ".join(record.all("AB") or record.all("N2")))
    if not (title or abstract):
        return BadRecord(record.line, "the record has neither title nor abstract")
    year = first_year(record.first("PY", "Y1", "DA"))
    doi = _find(_DOI, record.first("DO", "DI"))
    types = publication_types(record.all("M3", "PT"))
    return Citation(
        pmid=_pmid(record) or citation_id(doi, title, abstract, year),
        title=title,
        abstract=split_sections(abstract),
        year=year,
        journal=record.first("JF", "T2", "JO", "JA", "J2"),
        authors=tuple(record.all("AU") or record.all("A1")),
        doi=doi,
        pmcid=_find(_PMCID, record.first("C2")),
        language=record.first("LA"),
        publication_types=types,
        retracted=is_retracted(title, types),
    )


def _pmid(record: Record) -> str:
    database = " ".join(record.all("DB", "DP"))
    for sign, tags in _PMID_TAGS:
        if sign.search(database):
            if pmid := next(filter(PMID.fullmatch, record.all(*tags)), ""):
                return pmid
            break
    named = _NAMED_PMID.search(" ".join(record.all("AN", "C3", "UR", "L2", "ID")))
    found = named or _NOTED_PMID.search("\n".join(record.all("N1")))
    return found[1] if found else ""


def _plain(text: str) -> str:
    return one_line(_MARKUP.sub("", text))


def _find(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[0] if found else ""
