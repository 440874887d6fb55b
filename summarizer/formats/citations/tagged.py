"""A record of named fields, which every format of references is first read into."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from summarizer.files.opening import MAX_RECORD_BYTES, CutOffError, Line, too_large
from summarizer.files.strings import one_line
from summarizer.formats.entries import Doubt

_ENDINGS = ("\n", ".", "?", "!", ")", "]")


@dataclass(slots=True)
class Record:
    line: int
    fields: dict[str, list[list[str]]] = field(default_factory=dict)
    last_tag: str = ""
    size: int = 0

    def add(self, tag: str, value: str) -> None:
        self.fields.setdefault(tag, []).append([])
        self.last_tag = tag
        self.extend(value)

    def extend(self, line: str) -> None:
        """Continue the last field."""
        self.fields[self.last_tag][-1].append(line)
        self.size += len(line) + 1
        if self.size > MAX_RECORD_BYTES:
            raise too_large(self.line)

    def all(self, *tags: str) -> list[str]:
        fields = self.fields
        found = [value for tag in tags if tag in fields for value in fields[tag]]
        return [text for value in found if (text := one_line(" ".join(value)))] if found else []

    def lines(self, *tags: str) -> list[str]:
        """For a field that lists one thing a line."""
        parts = (part for tag in tags for value in self.fields.get(tag, ()) for part in value)
        return [text for part in parts for line in part.splitlines() if (text := one_line(line))]

    def first(self, *tags: str) -> str:
        for tag in tags:
            if tag in self.fields and (values := self.all(tag)):
                return values[0]
        return ""


def unclosed_records(
    lines: Iterable[Line],
    opens: Callable[[str], object],
    field_of: Callable[[str], tuple[str, str] | None],
    abstracts: Iterable[str],
) -> Iterator[Record | Doubt]:
    """Records that end only where the next `opens`. `field_of` gives a line's tag and value."""
    record: Record | None = None
    last_line = "\n"
    usual_end = ""
    for number, line in lines:
        if opens(line):
            if record:
                usual_end = record.last_tag
                yield record
            record = Record(number)
        if record is None or not line.strip():
            continue
        if found := field_of(line):
            record.add(*found)
        elif record.last_tag:
            record.extend(line)
        last_line = line
    if record is None:
        return
    if not last_line.endswith(_ENDINGS):
        if record.last_tag in abstracts or not record.fields:
            raise CutOffError(f"the record at line {record.line} stops in mid-line")
        if usual_end not in ("", record.last_tag):
            yield Doubt(record.line, "the last record seems unfinished; the file may be cut off")
    yield record
