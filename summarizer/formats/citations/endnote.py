"""EndNote's own exports: tagged text (.enw), and XML."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from summarizer.files.opening import Line
from summarizer.files.safe_xml import Element, elements, line_of
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record, unclosed_records
from summarizer.formats.entries import BadRecord, Doubt
from summarizer.records import Citation

TAGGED_SIGN = r"^%0\s+[A-Z]"
_FIELD = re.compile(r"(%\S)(?:\s|$)")
_TAGGED, _XML = layout_of("enw"), layout_of("endnote")
_PATHS = {path for paths in _XML.values() for path in paths}
_FACES = {"superscript": "sup", "subscript": "sub"}


def parse_tagged(lines: Iterable[Line]) -> Iterator[Citation | BadRecord | Doubt]:
    for item in unclosed_records(lines, re.compile(r"%0\s").match, _field, _TAGGED["abstract"]):
        yield to_citation(item, _TAGGED) if isinstance(item, Record) else item


def _field(line: str) -> tuple[str, str] | None:
    found = _FIELD.match(line)
    return (found[1], line[found.end() :]) if found else None


def parse_xml(stream: BinaryIO) -> Iterator[Citation | BadRecord]:
    for element in elements(stream, ["record"], ["xml", "records"]):
        record = Record(line_of(element))
        for path in _PATHS:
            for field in element.iterfind(path):
                record.add(path, _styled(field))
        yield to_citation(record, _XML)


def _styled(element: Element) -> str:
    """The text of a field's runs of type, with raised and lowered ones marked as in HTML."""
    text = (element.text or "") + "".join(_styled(run) + (run.tail or "") for run in element)
    tag = next((_FACES[face] for face in element.get("face", "").split() if face in _FACES), "")
    return f"<{tag}>{text}</{tag}>" if tag else text
