"""A list of PMIDs, which only names its citations."""

import re
from collections.abc import Iterable, Iterator

from summarizer.files.opening import Line
from summarizer.files.strings import quoted
from summarizer.formats.entries import PMID, BadRecord, BarePmid, Doubt

_HEADER = r"(?i:pmids?|pubmed[ _]?ids?)"
# As typed, as a link, or as a spreadsheet leaves it: 123, PMID: 123, 123.0.
_PREFIX = r"(?i:(?:pmid|pubmed):? *|\S{0,40}pubmed\S{0,20}/)"
_ONE = re.compile(rf"'?{_PREFIX}?0*({PMID.pattern})(?:\.0+|/)?'?")
_TOKEN = re.compile(r'(?i:pmid:? *)?[^\s,;"]+')
# A spreadsheet that groups digits makes one PMID look like three.
_GROUPED = re.compile(r"\W*\d{1,3}(?:[, \u00a0\u202f]\d{3}){1,2}\W*")
_CELL = re.compile(r'[^\s,;"][^\t,;"]*')
_NUMBER = re.compile(r"-?[\d.]+ *")
_TOP_LINES = 10


def is_list(start: str) -> bool:
    """Whether most of the first lines hold only numbers, which allows a title but not prose."""
    lines = _top(start)
    listed = [line for line in lines if _only_numbers(_TOKEN.findall(line))]
    named = any(re.fullmatch(rf"\W*{_HEADER}\W*", line) for line in lines)
    if not any(re.search(r"\d", line) for line in listed):
        return False
    return named or (len(listed) * 2 >= len(lines) and not is_other_table(start))


def _top(start: str) -> list[str]:
    return [line for line in start.split("\n") if line.strip()][:_TOP_LINES]


def is_other_table(start: str) -> bool:
    """Whether the numbers are some table's, such as `age,sbp,dbp`, and no PMIDs."""
    header, *rest = [_CELL.findall(line) for line in _top(start)] or [[]]
    tokens = [cell for row in rest for cell in row if _NUMBER.fullmatch(cell)]
    if len(tokens) * 2 <= sum(map(len, rest)):
        return False
    named = not any(map(_ONE.fullmatch, header))
    # Only the first 10,000 of PubMed's millions have PMIDs so short.
    small = sum(len(token.partition(".")[0]) <= 4 for token in tokens) * 2 > len(tokens)
    in_columns = len(header) > 1 and all(len(row) == len(header) for row in rest)
    return (named and (in_columns or small)) or (in_columns and small)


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
            yield from (bare(token, number) for token in tokens)
            if not line.endswith("\n") and lengths[-1] < shortest - 2:
                yield Doubt(number, "the last PMID is short; the file may be cut off")
            shortest = min([*lengths, shortest or lengths[0]])


def bare(text: str, line: int) -> BarePmid | BadRecord:
    if found := _ONE.fullmatch(text):
        return BarePmid(found[1], line)
    return BadRecord(line, f"{quoted(text)} is not a PMID" if text else "no PMID")
