"""Files that only name their citations: a list of PMIDs, or a table such as PubMed's CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from summarizer.errors import SemMedError
from summarizer.files.opening import Line
from summarizer.files.strings import quoted
from summarizer.formats.delimited import rows
from summarizer.formats.entries import PMID, BadRecord, BarePmid, Doubt

_HEADER = r"(?i:pmids?|pubmed[ _]?ids?)"
# As typed, as a link, or as a spreadsheet leaves it: 123, PMID: 123, 123.0.
_ONE = re.compile(rf"'?(?i:pmid:? *|\S{{0,40}}pubmed\S{{0,20}}/)?0*({PMID.pattern})(?:\.0+|/)?'?")
_TOKEN = re.compile(r'(?i:pmid:? *)?[^\s,;"]+')
_COLUMN = re.compile(rf"""(?:^|[,;\t]) *"?{_HEADER}"? *(?:[,;\t]|$)""")
# A spreadsheet that groups digits makes one PMID look like three.
_GROUPED = re.compile(r"\W*\d{1,3}(?:[, \u00a0\u202f]\d{3}){1,2}\W*")
_TOP_LINES = 10


def is_table(start: str) -> bool:
    return any(map(_is_header, _top(start)))


def is_list(start: str) -> bool:
    """Whether most of the first lines hold only numbers, which allows a title but not prose."""
    lines = _top(start)
    listed = [line for line in lines if _only_numbers(_TOKEN.findall(line))]
    named = any(re.fullmatch(rf"\W*{_HEADER}\W*", line) for line in lines)
    return any(re.search(r"\d", line) for line in listed) and (
        named or len(listed) * 2 >= len(lines)
    )


def _top(start: str) -> list[str]:
    return [line for line in start.split("\n") if line.strip()][:_TOP_LINES]


def _is_header(line: str) -> bool:
    return bool(
        _COLUMN.search(line) and re.search(r"[,;\t]", line) and not re.search(r"\d{5}", line)
    )


def _only_numbers(tokens: list[str]) -> bool:
    return sum(bool(_ONE.fullmatch(token)) for token in tokens) * 3 > len(tokens) * 2


def parse_list(lines: Iterable[Line]) -> Iterator[BarePmid | BadRecord | Doubt]:
    """One PMID a line, or several parted by commas, semicolons or spaces."""
    shortest = 0
    for number, line in lines:
        tokens = _TOKEN.findall(line)
        if not tokens or re.fullmatch(rf"\W*{_HEADER}\W*", line):
            continue
        lengths = [len(token) for token in tokens]
        if _GROUPED.fullmatch(line):
            yield BadRecord(
                number, f"{quoted(line)} has grouped digits; save PMIDs as plain numbers"
            )
        elif not _only_numbers(tokens):
            # In "Searched 12 May 2024", the numbers are no PMIDs.
            yield BadRecord(number, f"{quoted(line)} is not a PMID")
        elif len(tokens) in (2, 3) and min(lengths) <= 4 < max(lengths):
            yield BadRecord(number, f"{quoted(line)} seems a table's row; head one column PMID")
        else:
            yield from (_pmid(token, number) for token in tokens)
            if not line.endswith("\n") and lengths[-1] < shortest - 2:
                yield Doubt(number, "the last PMID is short; the file may be cut off")
            shortest = min([*lengths, shortest or lengths[0]])


def parse_table(lines: Iterable[Line]) -> Iterator[BarePmid | BadRecord]:
    """The PMID column, whatever stands above the header and whichever delimiter it uses."""
    lines = iter(lines)
    start, header = next((number, line) for number, line in lines if _is_header(line))
    delimiter = max(",;\t", key=header.count)
    names = [name.strip() for name in next(csv.reader([header], delimiter=delimiter))]
    column = next((n for n, name in enumerate(names) if re.fullmatch(_HEADER, name)), None)
    if column is None:
        raise SemMedError(f"the header at line {start} mixes delimiters; save the file as CSV")
    for item in rows(chain([(start, header)], lines), delimiter=delimiter):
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
