"""SemMedDB's tables as CSV, told apart by the shape of their rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile
from typing import NamedTuple

from summarizer.errors import SemMedError
from summarizer.files.opening import Line
from summarizer.files.strings import quoted
from summarizer.formats.delimited import rows
from summarizer.formats.entries import PMID, BadRecord, TableRow, first_year
from summarizer.formats.semrep.semrep_document import bare_predicate, sentence_text

# A CUI, gene ids, or both. `1|medd` and the like are corrupt.
_IDS = re.compile(r"(?:[A-Z]\d{7}|\d{1,18})(?:\|\d*)*")
# Older releases have `21975581 [2]` for a second version.
_PMID = re.compile(rf"({PMID.pattern})(?: \[\d+\]|\.0)?")


def _pmid(text: str) -> str:
    found = _PMID.fullmatch(text)
    if not found:
        raise ValueError(f"{quoted(text)} is not a PMID")
    return found[1]


def _number(text: str, column: str) -> str:
    """A table that has been through pandas has `16.0`."""
    whole = text.removesuffix(".0")
    if not (whole.isascii() and whole.isdigit() and len(whole) < 19):
        raise ValueError(f"{column} {quoted(text)} is not a plain whole number")
    return whole


def _predication(row: list[str]) -> TableRow:
    row[7], row[11] = row[7].removesuffix(".0"), row[11].removesuffix(".0")
    row[6], row[10] = row[6].lower(), row[10].lower()
    for ids, _, kind, novelty in (row[4:8], row[8:12]):
        if not (kind.isascii() and kind.isalpha()):
            raise ValueError(f"{quoted(kind)} is not a semantic type")
        if not _IDS.fullmatch(ids):
            raise ValueError(f"{quoted(ids)} is neither a CUI nor a gene id")
        if novelty not in ("0", "1", ""):
            raise ValueError(f"the novelty {quoted(novelty)} is neither 0 nor 1")
    bare_predicate(row[3])
    values = [_number(row[1], "SENTENCE_ID"), *row[3:12]]
    return TableRow("PREDICATION", _number(row[0], "PREDICATION_ID"), _pmid(row[2]), values)


def _sentence(row: list[str]) -> TableRow:
    """NLM's schema puts the sentence last, and its CSV files put it sixth."""
    last = row[5].removesuffix(".0").isdigit() and not row[6].removesuffix(".0").isdigit()
    values = [row[2].lower(), _number(row[3], "NUMBER"), sentence_text(row[8 if last else 5])]
    return TableRow("SENTENCE", _number(row[0], "SENTENCE_ID"), _pmid(row[1]), values)


def _citation(row: list[str]) -> TableRow:
    year = first_year(row[4]) or first_year(row[2])
    return TableRow("CITATIONS", _pmid(row[0]), _pmid(row[0]), [str(year or "")])


def _generic(row: list[str]) -> TableRow:
    if not _IDS.fullmatch(row[1]):
        raise ValueError(f"{quoted(row[1])} is not a CUI")
    return TableRow("GENERIC_CONCEPT", row[1].partition("|")[0], "", [row[2]])


class Table(NamedTuple):
    """`cells` are patterns for a row's first cells; `columns` name those whose order is fixed."""

    name: str
    cells: tuple[str, ...]
    columns: tuple[str, ...]
    widths: tuple[int, ...]
    read: Callable[[list[str]], TableRow]

    @property
    def sign(self) -> str:
        between = r'"? *[,;\t] *"?'
        return rf'^ *"?{between.join(self.cells)}"? *([,;\t])'


# Loose enough for a spreadsheet's spellings, so that the row's message can name them.
_ID = r"(?:\d[\d.E+\u00a0]{0,18}|\d{1,3}(?:,\d{3}){1,3})"
_ANY_PMID = _ID + r"(?: \[\d+\])?"
_ARGUMENTS = [
    f"{side}_{column}"
    for side in ("SUBJECT", "OBJECT")
    for column in ("CUI", "NAME", "SEMTYPE", "NOVELTY")
]
TABLES = (
    Table(
        "PREDICATION",
        (_ID, _ID, _ANY_PMID, "[A-Za-z_]{3,}", r"[A-Z]?\d[\d|]*"),
        ("PREDICATION_ID", "SENTENCE_ID", "PMID", "PREDICATE", *_ARGUMENTS),
        (12, 15),
        _predication,
    ),
    Table(
        "SENTENCE",
        (_ID, _ANY_PMID, "(?:ti|ab)", _ID),
        ("SENTENCE_ID", "PMID", "TYPE", "NUMBER", "SENT_START_INDEX"),
        (9,),
        _sentence,
    ),
    Table(
        "CITATIONS",
        (
            _ANY_PMID,
            r"(?:\d{4}-\d{3}[\dXx]|\\N|null|)",
            r'(?:\d{4}[^,;\t"\n]{0,30}|\\N|)',
            r"(?:[\d/.-]+|null|\\N|)",
        ),
        ("PMID", "ISSN", "DP", "EDAT", "PYEAR"),
        (5,),
        _citation,
    ),
    Table(
        "GENERIC_CONCEPT", (_ID, r"C\d{7}"), ("CONCEPT_ID", "CUI", "PREFERRED_NAME"), (3,), _generic
    ),
)


def parse(table: Table, lines: Iterable[Line]) -> Iterator[TableRow | BadRecord]:
    """Rows in file order. A header is checked, and a title above it is ignored."""
    lines = iter(lines)
    above: list[Line] = []
    for number, line in lines:
        above.append((number, line))
        if found := re.match(table.sign, line):
            break
    else:
        return
    delimiter = found[1]
    for _, line in above:
        _check_header(table, line, delimiter)
    data = dropwhile(lambda line: len(_filled(line[1], delimiter)) < 3, above[:-1])
    texts = (
        (number, _without_nulls(line, delimiter)) for number, line in chain(data, above[-1:], lines)
    )
    for item in rows(texts, delimiter=delimiter, escapechar="\\"):
        if isinstance(item, BadRecord):
            yield item
            continue
        number, row = item
        try:
            yield table.read(_cells(row, table))
        except ValueError as error:
            if row[0].strip().upper() != table.columns[0]:
                yield BadRecord(number, str(error))


def _filled(line: str, delimiter: str) -> list[str]:
    cells = (cell.strip(' "\n') for cell in line.split(delimiter))
    return [cell for cell in cells if cell]


def _without_nulls(line: str, delimiter: str) -> str:
    r"""MySQL's null, `\N`, would otherwise be read as an escaped N."""
    return line.replace(delimiter + "\\N", delimiter).replace('"\\N"', "")


def _cells(row: list[str], table: Table) -> list[str]:
    cells = list(map(str.strip, row))
    # A spreadsheet pads rows with empty cells.
    if len(cells) < table.widths[0] or any(cells[table.widths[-1] :]):
        expected = " or ".join(map(str, table.widths))
        raise ValueError(f"{len(cells)} columns where {table.name} has {expected}")
    return cells


def _check_header(table: Table, line: str, delimiter: str) -> None:
    names = tuple(name.upper() for name in _filled(line, delimiter))
    if len(set(names) & set(table.columns)) > 2 and names[: len(table.columns)] != table.columns:
        raise SemMedError(
            f"the columns of {table.name} are not in SemMedDB's order; "
            f"export them as {', '.join(table.columns)}"
        )
