"""PubMed format, also called MEDLINE or .nbib: `TAG - value` lines, wrapped with an indent."""

import re
from collections.abc import Iterable, Iterator

from summarizer.formats.entries import PMID, BadRecord, Doubt, first_year, own_id, quoted
from summarizer.formats.files import MAX_RECORD_BYTES, CutOffError, Line, too_large
from summarizer.formats.sections import split_sections
from summarizer.formats.tagged import Record
from summarizer.records import Citation, Heading

# A word processor may have turned the hyphen into a dash.
_FIELD = re.compile(
    r"(?=[A-Z\s]{4}[-–—]|PMID|(?:TI|AB)\s?[-–—]\s)([A-Z]{2,4})\s*[-–—](?:\s|$|(?<=PMID-))"
)
# A second one of these after a blank line starts a record, even if that record has no PMID.
_ONCE = ("TI", "OWN", "DP")
_ENDED = re.compile(r"[.?!)\]]\s*$")


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord | Doubt]:
    """Records in file order. Lines before the first field, such as a title, are ignored."""
    all_closed = None
    for record, last_line in _records(lines):
        closed = _is_closed(record)
        unended = last_line is not None and not last_line.endswith("\n")
        if (
            last_line is not None
            and not closed
            and (all_closed or (unended and "STAT" in record.fields))
        ):
            raise CutOffError(f"the record at line {record.line} has no closing SO line")
        yield _citation(record)
        if (
            unended
            and record.last_tag in ("PMID", "TI", "AB")
            and not _ENDED.search(last_line or "")
        ):
            yield Doubt(record.line, "the last record stops in mid-line; the file may be cut off")
        all_closed = closed and all_closed is not False


def _is_closed(record: Record) -> bool:
    """PubMed ends an article's record with SO, and a book's with its accession number."""
    return "SO" in record.fields or ("BTI" in record.fields and "AID" in record.fields)


def _records(lines: Iterable[Line]) -> Iterator[tuple[Record, str | None]]:
    """Each record; with the last of them, its last line."""
    record: Record | None = None
    size, after_blank, last_line = 0, False, ""
    for number, line in lines:
        if line.isspace() or not line:
            after_blank = True
            continue
        if found := line[0] != " " and _FIELD.match(line):
            tag = found[1]
            if record and (
                tag == "PMID" or (after_blank and tag in _ONCE and tag in record.fields)
            ):
                yield record, None
                record = None
            if record is None:
                record, size = Record(number), 0
            record.add(tag, line[found.end() :])
        elif record and (line[0].isspace() or not after_blank):
            record.extend(line)
        else:
            continue
        last_line, after_blank = line, False
        size += len(line)
        if size > MAX_RECORD_BYTES:
            raise too_large(record.line)
    if record:
        yield record, last_line


def _citation(record: Record) -> Citation | BadRecord:
    pmid, title = record.first("PMID"), record.first("TI", "TT", "BTI")
    abstract = " ".join(record.all("AB"))
    if not abstract and record.first("OABL") in ("", "eng"):
        abstract = record.first("OAB")
    if pmid and not PMID.fullmatch(pmid):
        return BadRecord(record.line, f"{quoted(pmid)} is not a PMID")
    if not (title or abstract or (pmid and len(record.fields) > 1)):
        return BadRecord(record.line, "the record has neither title nor abstract")
    year = first_year(record.first("DRDT", "CTDT", "DP"))
    dois = (value for value in record.all("AID") + record.all("LID") if value.endswith("[doi]"))
    doi = next(dois, "").removesuffix("[doi]").strip()
    types = record.all("PT")
    return Citation(
        pmid=pmid or (own_id(doi) if doi else own_id(title or abstract, str(year))),
        title=title,
        abstract=split_sections(abstract),
        year=year,
        journal=record.first("JT", "TA", "BTI"),
        authors=tuple((record.all("AU") or record.all("FAU")) + record.all("CN")),
        doi=doi,
        pmcid=record.first("PMC"),
        language=record.first("LA"),
        publication_types=tuple(types),
        headings=tuple(map(heading, record.all("MH"))),
        retracted="Retracted Publication" in types or "RIN" in record.fields,
    )


def heading(text: str) -> Heading:
    """From `Stroke/*drug therapy/etiology`, where a star marks a major topic."""
    name, *qualifiers = text.replace("*", "").split("/")
    return Heading(name, "", tuple(qualifiers), "*" in text)
