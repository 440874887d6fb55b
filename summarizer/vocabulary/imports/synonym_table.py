"""A user's table of synonyms and new concepts, as a spreadsheet saves it."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.files import opening
from summarizer.files.strings import quoted
from summarizer.vocabulary.imports.skipped import Skipped
from summarizer.vocabulary.reader import Vocabulary
from summarizer.vocabulary.semantic_types import GROUPS

_COLUMNS = {name: name for name in ("id", "name", "type", "synonyms", "parents")}
_COLUMNS |= {"synonym": "synonyms", "parent": "parents"}
_DELIMITERS = "\t,;"


def read_synonyms(path: Path, vocabulary: Vocabulary, skipped: Skipped) -> Iterator[dict[str, str]]:
    made: set[str] = set()
    with opening.opened(path) as stream:
        lines = [(n, line) for n, line in opening.lines(stream) if not line.startswith("#")]
        for row in _rows(lines, skipped):
            if fault := _fault(row, vocabulary, made):
                skipped.add(fault, int(row["line"]))
            else:
                made.update(filter(None, (row["id"], row["name"].lower())))
                yield row


def _rows(lines: Sequence[opening.Line], skipped: Skipped) -> Iterator[dict[str, str]]:
    lines = [(number, line) for number, line in lines if line.strip(_DELIMITERS + " \n")]
    delimiter = max(_DELIMITERS, key=lines[0][1].count) if lines else ","
    reader = csv.reader((line for _, line in lines), delimiter=delimiter, strict=True)
    try:
        header = [_COLUMNS.get(cell.strip().lower(), "") for cell in next(reader, [])]
        if not {"id", "name"} & set(header) or not {"synonyms", "type", "parents"} & set(header):
            raise SemMedError(
                "its first row must name the columns (id or name; then synonyms, type or "
                "parents); remove any title row, and save it as CSV or tab-separated text"
            )
        for cells in reader:
            number = lines[reader.line_num - 1][0]
            if any(cell.strip() for cell in cells[len(header) :]):
                skipped.add("more cells than columns; put | between synonyms", number)
                continue
            row = dict.fromkeys(_COLUMNS.values(), "") | {"line": str(number)}
            for column, cell in zip(header, cells, strict=False):
                if column and cell.strip():
                    parts = [" ".join(part.split()) for part in cell.strip().splitlines()]
                    row[column] = "|".join(filter(None, [row[column], *parts]))
            yield row | {"type": row["type"].lower(), "id": _prefixed(row["id"])}
    except csv.Error as error:
        number = lines[reader.line_num - 1][0]
        raise SemMedError(f"line {number} is not valid CSV ({error}); check its quotes") from None


def _prefixed(id: str) -> str:
    """A bare D008687 can only be MeSH's; a bare C025735 could also be a mistyped CUI."""
    prefix, colon, code = id.partition(":")
    if colon:
        return f"MESH:{code}" if prefix.upper() == "MESH" else id
    return f"MESH:{id}" if id[:1] == "D" and id[1:].isdigit() else id


def _fault(row: Mapping[str, str], vocabulary: Vocabulary, made: set[str]) -> str:
    id, name, type = row["id"], row["name"], row["type"]
    if not (id or name):
        return "neither an id nor a name"
    if id and (":" not in id or " " in id or "|" in id):
        return f"the id {quoted(id)} is not like MESH:D008687"
    if type and type not in GROUPS:
        return f"{quoted(type)} is not a semantic type such as phsu or dsyn"
    known = vocabulary.by_xref(id) if id else vocabulary.lookup(name)
    if not known and (id or name.lower()) not in made and not (name and type):
        return f"{quoted(id or name)} is unknown, and a new concept needs a name and a type"
    return ""
