"""Files that only name their citations: a list of PMIDs, or a table such as PubMed's CSV."""

import csv
import re
from collections.abc import Iterable, Iterator

from summarizer.errors import SemMedError
from summarizer.formats.delimited import rows
from summarizer.formats.entries import PMID, BadRecord, BarePmid, quoted
from summarizer.formats.files import Line

_HEADER = r"(?i:pmids?|pubmed[ _]?ids?)"
# As typed, as a link, or as a spreadsheet leaves it: 123, PMID: 123, 123.0.
_ITEM = rf"(?i:pmid:? *|\S*pubmed\S*/)?0*({PMID.pattern})(?:\.0+|/)?"
_COLUMN = rf"""(?:^|[,;\t]) *"?{_HEADER}"? *(?:[,;\t]|$)"""
TABLE_SIGN = rf"\A(?:.*\n){{0,10}}?(?=.*[,;\t] *\"?[^\W\d])(?=.*?{_COLUMN})"
LIST_SIGN = rf"""\A\s*(?:.*\n\s*){{0,5}}?(?:["']?{_ITEM}["']?(?:[,;\t ]+|$))+(?:$|\d*\Z)"""

_ONE = re.compile(rf"'?{_ITEM}'?")
_TOKEN = re.compile(r'(?i:pmid:? *)?[^\s,;"]+')
# A spreadsheet that groups digits makes one PMID look like three.
_GROUPED = re.compile(r"\W*\d{1,3}(?:[, \u00a0\u202f]\d{3}){1,2}\W*")


def parse_list(lines: Iterable[Line]) -> Iterator[BarePmid | BadRecord]:
    """One PMID a line, or several parted by commas, semicolons or spaces."""
    for number, line in lines:
        tokens = _TOKEN.findall(line)
        if _GROUPED.fullmatch(line):
            yield BadRecord(
                number, f"{quoted(line)} has grouped digits; save PMIDs as plain numbers"
            )
        elif all(map(_ONE.fullmatch, tokens)) or sum(
            not _ONE.fullmatch(token) for token in tokens
        ) * 2 < len(tokens):
            yield from (_pmid(token, number) for token in tokens)
        elif not re.fullmatch(rf"\W*{_HEADER}\W*", line):
            # In "Searched 12 May 2024", the numbers are no PMIDs.
            yield BadRecord(number, f"{quoted(line)} is not a PMID")


def parse_table(lines: Iterable[Line]) -> Iterator[BarePmid | BadRecord]:
    """The PMID column, whatever stands above the header and whichever delimiter it uses."""
    lines = iter(lines)
    start, header = next(
        (number, line)
        for number, line in lines
        if re.search(_COLUMN, line) and re.search(r"[,;\t]", line)
    )
    delimiter = max(",;\t", key=header.count)
    names = [name.strip() for name in next(csv.reader([header], delimiter=delimiter))]
    column = next((n for n, name in enumerate(names) if re.fullmatch(_HEADER, name)), None)
    if column is None:
        raise SemMedError(f"the header at line {start} mixes delimiters; save the file as CSV")
    for item in rows(lines, len(names), delimiter=delimiter):
        if isinstance(item, BadRecord):
            yield item
            continue
        number, row = item
        cell = row[column].strip() if column < len(row) else ""
        if not re.fullmatch(_HEADER, cell):
            yield _pmid(cell, number)


def _pmid(text: str, line: int) -> BarePmid | BadRecord:
    if found := _ONE.fullmatch(text):
        return BarePmid(found[1], line)
    return BadRecord(line, f"{quoted(text)} is not a PMID" if text else "no PMID")
