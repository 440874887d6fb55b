"""Rows of a delimited table, with their line numbers."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any

from summarizer.files.opening import MAX_RECORD_BYTES, CutOffError, Line
from summarizer.formats.entries import BadRecord

Row = tuple[int, list[str]]
# One cell of Scopus's may list a thousand authors with their addresses.
csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))


def rows(lines: Iterable[Line], ragged: bool = False, **dialect: Any) -> Iterator[Row | BadRecord]:
    """Rows that are not blank. An unended last row is cut off if narrower than the one before."""
    first, number, last, width = 0, 0, "", 0

    def texts() -> Iterator[str]:
        nonlocal first, number, last
        for number, last in lines:
            first = first or number
            yield last

    reader = csv.reader(texts(), strict=True, skipinitialspace=True, **dialect)
    while True:
        first = 0
        try:
            row = next(reader, None)
        except csv.Error as error:
            if "unexpected end" in str(error):
                raise CutOffError(f"the row at line {first} stops inside quotes") from None
            extent = f", and runs on to line {number}" * (number > first)
            yield BadRecord(first, f"the row has a stray quote or an overlong cell{extent}")
            continue
        if row is None:
            return
        if any(map(str.strip, row)):
            if len(row) < width and not last.endswith("\n"):
                raise CutOffError(f"the row at line {first} stops short")
            width = 0 if ragged else len(row)
            yield first, row
