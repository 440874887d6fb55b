"""Web of Science's plain text: `TAG value` lines, wrapped with an indent, from PT to ER."""

import re
from collections.abc import Iterable, Iterator

from summarizer.files.opening import CutOffError, Line
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record
from summarizer.formats.entries import BadRecord
from summarizer.records import Citation

SIGN = r"^FN\s.*\n+VR\s|^PT\s[A-Z]\s*\n+(?:AU|AF|TI|AN|CA|BE|GP)\s"
_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
_OUTSIDE = ("FN", "VR", "EF")
_LAYOUT = layout_of("wos")


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord]:
    record: Record | None = None
    for number, line in lines:
        found = _FIELD.match(line)
        tag = found[1] if found else ""
        if record and tag == "PT":
            yield BadRecord(record.line, "the record has no closing ER line")
            record = None
        if tag == "ER":
            if record:
                yield to_citation(record, _LAYOUT)
            record = None
        elif found and tag not in _OUTSIDE:
            record = record or Record(number)
            record.add(tag, line[found.end() :])
        elif record and not found:
            record.extend(line)
    if record:
        raise CutOffError(f"the record at line {record.line} has no closing ER line")
