"""RIS, as Zotero, EndNote, Embase, Scopus, Ovid, Lens and the Cochrane Library write it."""

import re
from collections.abc import Iterable, Iterator

from summarizer.files.opening import CutOffError, Line
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import BadRecord
from summarizer.records import Citation

_FIELD = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
_LAYOUT = layout_of("ris")


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord]:
    """Records in file order. Text between records, such as Cochrane's banners, is ignored."""
    record: Record | None = None
    for number, line in lines:
        found = _FIELD.match(line.lstrip())
        tag = found[1] if found else ""
        if record and tag == "TY":
            yield BadRecord(record.line, "the record has no closing ER line")
            record = None
        if tag == "ER":
            if record:
                yield to_citation(record, _LAYOUT)
            record = None
        elif found:
            record = record or Record(number)
            record.add(tag, line.lstrip()[found.end() :])
        elif record:
            record.extend(line)
        elif line in ("T", "TY", "TY ", "TY  "):
            record = Record(number)
    if record:
        raise CutOffError(f"the record at line {record.line} has no closing ER line")
