"""Reads a list of expected interventions: names, one a line, or a spreadsheet's CSV."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path

from summarizer.errors import SemMedError
from summarizer.files.opening import MEGABYTE, lines, opened

# In order of preference, for a sheet that has several.
_HEADINGS = ("intervention", "drug", "treatment", "medication", "medicine", "name", "expected")
# A title may stand above the headings.
_HEADING_ROWS = 5
_BULLET = re.compile(r"^(?:[•*-]|\d+[.)]) ")
_ZIP = b"PK\x03\x04"


def read_expected(path: Path, is_known: Callable[[str], bool]) -> list[str]:
    """The column under a heading such as `Intervention`, or else the one with most known names."""
    with opened(path, limit=MEGABYTE) as stream:
        if stream.peek(len(_ZIP)).startswith(_ZIP):
            raise SemMedError("this is a workbook; save it as CSV")
        text = [
            f"{line}\n"
            for _, line in lines(stream)
            if line.strip('",; \t') and not line.startswith(("#", "sep=", "```"))
        ]
    try:
        whole, *columns = _columns(text)
    except csv.Error as error:
        raise SemMedError(f"{path} is no list of names ({error}); give one name a line") from None
    headed = next(_under_headings([whole, *columns]), None)
    names = max([whole, *columns], key=lambda column: sum(map(is_known, filter(None, column))))
    if headed is not None:
        names = headed
    elif names is not whole and not is_known(names[0]):
        names = names[1:]
    if not any(names):
        raise SemMedError(f"{path} names no intervention; give one name a line")
    return [name for name in names if name]


def _under_headings(columns: list[list[str]]) -> Iterator[list[str]]:
    for heading in _HEADINGS:
        for column in columns:
            for row, cell in enumerate(column[:_HEADING_ROWS]):
                if re.fullmatch(rf"(?:expected )?{heading}s?(?:[ _]name)?:?", cell.casefold()):
                    yield column[row + 1 :]


def _columns(text: list[str]) -> Iterator[list[str]]:
    """Each way to read a column. Whole lines come first, since names may hold commas."""
    yield [_clean(line).strip('"') for line in text]
    for delimiter in ",;\t":
        rows = list(csv.reader(text, delimiter=delimiter, skipinitialspace=True))
        if sum(len(row) > 1 for row in rows) > len(rows) / 2:
            yield from (list(map(_clean, column)) for column in zip_longest(*rows, fillvalue=""))


def _clean(cell: str) -> str:
    return _BULLET.sub("", " ".join(cell.split()))
