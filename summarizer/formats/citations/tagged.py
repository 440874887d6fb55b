"""A record of tagged fields, as PubMed format and RIS both have."""

from dataclasses import dataclass, field

from summarizer.files.strings import one_line


@dataclass(slots=True)
class Record:
    line: int
    fields: dict[str, list[list[str]]] = field(default_factory=dict)
    last_tag: str = ""

    def add(self, tag: str, value: str) -> None:
        self.fields.setdefault(tag, []).append([value])
        self.last_tag = tag

    def extend(self, line: str) -> None:
        """Continue the last field."""
        self.fields[self.last_tag][-1].append(line)

    def all(self, *tags: str) -> list[str]:
        values = (one_line(" ".join(value)) for tag in tags for value in self.fields.get(tag, ()))
        return [value for value in values if value]

    def first(self, *tags: str) -> str:
        for tag in tags:
            if tag in self.fields and (values := self.all(tag)):
                return values[0]
        return ""
