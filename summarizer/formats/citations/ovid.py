"""Ovid's text exports: records numbered `<1>`, with two-letter tags or with labels spelt out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from summarizer.files.opening import Line
from summarizer.formats.citations.reference import layout_of, to_citation
from summarizer.formats.citations.tagged import Record, unclosed_records
from summarizer.formats.entries import BadRecord, Doubt, first_year
from summarizer.records import Citation, Heading

SIGN = r"^<\d+\.? ?>\s*\n(?:[A-Z][A-Z0-9]\s{1,2}[-–—]\s|[A-Z][A-Za-z ]{1,40}\n+[^\S\n]+\S)"
_NUMBER = re.compile(r"<\d+\.? ?>\s*$")
_TAGGED = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
_LABELLED = re.compile(r"([A-Z][\w /&()-]{1,60}?)(?::\s.*)?\s*$")
_QUALIFIER = re.compile(r"\[([^\]]+)\]")
_LAYOUT = layout_of("ovid")


def parse(lines: Iterable[Line]) -> Iterator[Citation | BadRecord | Doubt]:
    file = _File()
    for item in unclosed_records(lines, file.opens, file.field_of, _LAYOUT["abstract"]):
        yield _citation(item, file.database) if isinstance(item, Record) else item


class _File:
    """What the lines so far have shown: the database searched, and how fields are named."""

    database = ""
    tagged = False

    def opens(self, line: str) -> bool:
        if line.startswith("Database: ") and not self.database:
            self.database = line
        return bool(_NUMBER.match(line))

    def field_of(self, line: str) -> tuple[str, str] | None:
        if found := _TAGGED.match(line):
            self.tagged = True
            return found[1], line[found.end() :]
        found = None if self.tagged else _LABELLED.match(line)
        return (found[1], "") if found else None


def _citation(record: Record, database: str) -> Citation | BadRecord:
    if not record.first(*_LAYOUT["database"]):
        # Of Ovid's databases, only MEDLINE calls its numbers unique identifiers.
        record.add("DB", "MEDLINE" if record.first("UI", "Unique Identifier") else database)
    # "Quay Med. 3(1):1999-2005, 2020 Mar."
    source = record.first("SO", "Source")
    record.add("DP", str(first_year(source.rpartition(", ")[2]) or ""))
    record.add("JN", re.split(r"\. (?=[\d(]|Conference|Vol)", source)[0])
    citation = to_citation(record, _LAYOUT)
    if isinstance(citation, BadRecord) or "embase" in record.first("DB", "Database").lower():
        return citation
    return replace(citation, headings=tuple(map(_heading, record.lines(*_LAYOUT["headings"]))))


def _heading(text: str) -> Heading:
    """From `*Stroke/dt [Drug Therapy]`."""
    qualifiers = tuple(name.lower() for name in _QUALIFIER.findall(text))
    return Heading(text.lstrip("*").partition("/")[0], "", qualifiers, "*" in text)
