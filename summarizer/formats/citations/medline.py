"""PubMed format, also called MEDLINE or .nbib: `TAG - value` lines, wrapped with an indent."""

import re
from collections.abc import Iterable, Iterator

from summarizer.files.opening import CutOffError, Line
from summarizer.files.strings import quoted
from summarizer.formats.citations.markup import plain
from summarizer.formats.citations.sections import split_sections
from summarizer.formats.citations.standing import is_retracted, secondary_ids
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import PMID, BadRecord, Doubt, citation_id, first_year
from summarizer.records import Citation, Heading

# A word processor may have turned the hyphen into a dash.
_FIELD = re.compile(
    r"(?=[A-Z\s]{4}[-–—]|PMID|(?:TI|AB)\s?[-–—]\s)([A-Z]{2,4})\s*[-–—](?:\s|$|(?<=PMID-))"
)
# A second one of these after a blank line starts a record, even if that record has no PMID.
_ONCE = ("TI", "OWN", "DP")


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord | Doubt]:
    """Records in file order. Lines before the first field, such as a title, are ignored."""
    all_closed = None
    for record, last_line in _records(lines):
        # PubMed closes an article's record with SO, and a book's with nothing in particular.
        closed = "SO" in record.fields or "BTI" in record.fields
        if last_line and not closed:
            yield from _check_end(record, last_line, bool(all_closed))
        yield _citation(record)
        all_closed = closed and all_closed is not False


def _check_end(record: Record, last_line: str, others_closed: bool) -> Iterator[Doubt]:
    """Scripts and people write records without SO, so its absence alone proves nothing."""
    from_pubmed = "OWN" in record.fields and "STAT" in record.fields
    mid_line = not last_line.endswith(("\n", ".", "?", "!", ")", "]"))
    if others_closed or (from_pubmed and mid_line):
        raise CutOffError(f"the record at line {record.line} has no closing SO line")
    if from_pubmed or (mid_line and record.last_tag in ("PMID", "TI", "AB")):
        yield Doubt(record.line, "the last record seems unfinished; the file may be cut off")


def _records(lines: Iterable[Line]) -> Iterator[tuple[Record, str | None]]:
    """Each record; with the last of them, its last line."""
    record: Record | None = None
    after_blank, last_line = False, ""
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
            record = record or Record(number)
            record.add(tag, line[found.end() :])
        elif record and (line[0].isspace() or not after_blank):
            record.extend(line)
        else:
            continue
        last_line, after_blank = line, False
    if record:
        yield record, last_line


def _citation(record: Record) -> Citation | BadRecord:
    pmid, title = record.first("PMID"), plain(record.first("TI", "TT", "BTI"))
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
        pmid=pmid or citation_id(doi, title, abstract, year),
        title=title,
        abstract=split_sections(plain(abstract)),
        year=year,
        journal=record.first("JT", "TA", "BTI"),
        authors=tuple((record.all("AU") or record.all("FAU")) + record.all("CN")),
        doi=doi,
        pmcid=record.first("PMC"),
        language=record.first("LA"),
        publication_types=tuple(types),
        headings=tuple(map(heading, record.all("MH"))),
        retracted=is_retracted(title, types) or "RIN" in record.fields,
        registrations=secondary_ids(record.all("SI")),
    )


def heading(text: str) -> Heading:
    """From `Stroke/*drug therapy/etiology`, where a star marks a major topic."""
    name, *qualifiers = text.replace("*", "").split("/")
    return Heading(name, "", tuple(qualifiers), "*" in text)
