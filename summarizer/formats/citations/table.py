"""Any table of references, a row a record: one reader, which finds its columns by their names."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from summarizer.errors import SemMedError
from summarizer.files.opening import Line
from summarizer.files.strings import one_line, quoted
from summarizer.formats.citations import pmids
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record
from summarizer.formats.delimited import Row, rows
from summarizer.formats.entries import BadRecord, BarePmid
from summarizer.records import Citation


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_LAYOUT = layout_of("table")
_PART_OF = {name: part for part, names in _LAYOUT.items() for name in names}
_NAMES = {_letters(name): name for name in _PART_OF}
_DELIMITERS = ",;\t"
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum", re.IGNORECASE)
# Embase prints its whole query above the header.
_TOP_LINES = 40
# Embase can also give each field a row of its own.
BY_FIELD_SIGN = r'^"?TITLE"?[,;\t].*\n+(?:.*\n+)?"?(?:AUTHOR NAMES|SOURCE|ABSTRACT)"?[,;\t]'


def opens_with_header(start: str) -> bool:
    return _parts(start.lstrip().partition("\n")[0]) >= {"title", "abstract"}


def has_abstracts(start: str) -> bool:
    """Whether the rows are citations themselves, rather than names for PubMed's."""
    parts = _header_parts(start)
    return "abstract" in parts or ("title" in parts and "pmid" not in parts)


def has_pmids(start: str) -> bool:
    return "pmid" in _header_parts(start)


def parse(lines: Iterable[Line]) -> Iterator[Citation | BarePmid | BadRecord]:
    """Whatever stands above the header, and whichever delimiter it uses."""
    lines = iter(lines)
    start, header = next(((n, line) for n, line in lines if _parts(line)), (0, ""))
    names = _names(header)
    parts = set(map(_PART_OF.get, names))
    if not parts & {"title", "abstract", "pmid"}:
        raise SemMedError(f"the header at line {start} mixes delimiters; save the file as CSV")
    for item in rows(chain([(start, header)], lines), **_dialect(header)):
        if isinstance(item, BadRecord):
            yield item
        elif list(map(_name, item[1])) != names:  # Files that were joined repeat the header.
            yield _entry(item, names, only_names="pmid" in parts and "abstract" not in parts)


def parse_by_field(lines: Iterable[Line]) -> Iterator[Citation | BadRecord]:
    lines = iter(lines)
    start, first = next(((n, line) for n, line in lines if re.match('"?TITLE', line)), (0, ""))
    record: Record | None = None
    for item in rows(chain([(start, first)], lines), ragged=True, **_dialect(first[:8])):
        if isinstance(item, BadRecord):
            yield item
            continue
        number, (name, *values) = item
        if record and name == "TITLE":
            yield to_citation(record, _LAYOUT)
        if name == "TITLE" or not record:
            record = Record(number)
        for value in values if _name(name) else ():
            record.add(_name(name), value)
    if record:
        yield to_citation(record, _LAYOUT)


def _entry(row: Row, names: list[str], only_names: bool) -> Citation | BarePmid | BadRecord:
    number, cells = row
    if any(map(str.strip, cells[len(names) :])) and not only_names:
        return BadRecord(number, "the row has more cells than the header; put quotes around text")
    if not only_names and (len(cells) == 1 or _TOTAL.fullmatch(cells[0])):
        return BadRecord(number, f"{quoted(cells[0])} is no record of this table")
    record = Record(number)
    for name, cell in zip(names, cells, strict=False):
        if name:
            record.add(name, one_line(cell))
    pmid = record.first(*_LAYOUT["pmid"])
    if only_names and (pmid or not record.first(*_LAYOUT["title"])):
        return pmids.bare(pmid, number)
    return to_citation(record, _LAYOUT)


def _header_parts(start: str) -> set[str]:
    top = [line for line in start.split("\n") if line.strip()][:_TOP_LINES]
    return next(filter(None, map(_parts, top)), set())


def _parts(line: str) -> set[str]:
    """What the columns hold, if this line is a header."""
    if not re.search(f"[{_DELIMITERS}]", line):
        return set()
    names = map(_name, re.split(f"[{_DELIMITERS}]", line))
    parts = {_PART_OF[name] for name in names if name in _PART_OF}
    by_pmid = "pmid" in parts and not re.search(r"\d{5}", line)
    return parts if by_pmid or (len(parts) > 1 and parts & {"title", "abstract"}) else set()


def _dialect(header: str) -> dict[str, Any]:
    # Web of Science quotes nothing, and its titles may start with a quotation mark.
    quoting = csv.QUOTE_NONE if header.startswith("PT\t") else csv.QUOTE_MINIMAL
    return {"delimiter": max(_DELIMITERS, key=header.count), "quoting": quoting}


def _names(header: str) -> list[str]:
    cells = next(csv.reader([header], skipinitialspace=True, **_dialect(header)), [])
    return list(map(_name, cells))


def _name(cell: str) -> str:
    """The column's name in the table of fields, however its words were parted."""
    return _NAMES.get(_letters(cell), "") if len(cell) < 80 else ""
