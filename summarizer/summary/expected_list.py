"""Reads a list of expected interventions: names, one a line, or a spreadsheet's CSV."""

import csv
from collections.abc import Callable, Iterator
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.formats.files import MEGABYTE, lines, opened

_HEADINGS = ("intervention", "drug", "treatment", "medication", "medicine", "name", "expected")


def read_expected(path: Path, is_known: Callable[[str], bool]) -> list[str]:
    """The column under a heading such as `Intervention`, or else the one with most known names."""
    with opened(path, limit=MEGABYTE) as stream:
        text = [f"{line}\n" for _, line in lines(stream) if not line.startswith(("#", "sep="))]
    try:
        columns = [column for column in _columns(text) if any(column)]
    except csv.Error as error:
        raise SemMedError(f"{path} is no list of names ({error}); give one name a line") from None
    headed = [c[1:] for heading in _HEADINGS for c in columns if _heading(c[0]) == heading]
    names = max(headed or columns, key=lambda column: sum(map(is_known, column)), default=[])
    if not headed and names not in columns[:1] and names and not is_known(names[0]):
        names = names[1:]
    if not any(names):
        raise SemMedError(f"{path} names no intervention; give one name a line")
    return [name for name in names if name]


def _heading(cell: str) -> str:
    return cell.casefold().removesuffix(" name").removesuffix("s")


def _columns(text: list[str]) -> Iterator[list[str]]:
    """Each way to read a column. Whole lines come first, since names may hold commas."""
    yield [_clean(line).strip('"') for line in text if line.strip(",; \t\n")]
    for delimiter in ",;\t":
        rows = [row for row in csv.reader(text, delimiter=delimiter) if "".join(row).strip()]
        if rows and len(rows[0]) > 1:
            for index in range(len(rows[0])):
                yield [_clean(row[index]) if index < len(row) else "" for row in rows]


def _clean(cell: str) -> str:
    return " ".join(cell.split()).lstrip("•*- ")
