"""What a record says of its paper's standing, read alike whatever the format."""

import re
from collections.abc import Iterable
from pathlib import Path

from summarizer.tables import read_table

_TABLES = Path(__file__).parent / "tables"
_REGISTRIES = {row["name"].casefold() for row in read_table(_TABLES / "registries.tsv")}
_TYPES = {
    word.casefold(): row["type"]
    for row in read_table(_TABLES / "publication_types.tsv")
    for word in (row["type"], *row["words"].split("|"))
    if word
}
# Publishers put the mark before the title; Web of Science and some journals put it after.
_MARK = r"(?:retracted|withdrawn)(?: article| paper| manuscript| chapter)?"
_RETRACTED_TITLE = re.compile(
    rf"^\[?{_MARK} ?[:\]]|^(?-i:RETRACTED|WITHDRAWN)\b ?[-–—.] |[(\[]{_MARK}(?:[)\]]\.?$|\. see )",
    re.IGNORECASE,
)


def publication_types(names: Iterable[str]) -> tuple[str, ...]:
    """In PubMed's words where it has them. One name may list several, parted by semicolons."""
    parts = (part.strip() for name in names for part in name.split(";"))
    return tuple(dict.fromkeys(_TYPES.get(part.casefold(), part) for part in parts if part))


def is_type(name: str) -> bool:
    return name.casefold() in _TYPES


def is_retracted(title: str, types: Iterable[str] = ()) -> bool:
    """Whether the paper was retracted or withdrawn. Its notice is another record."""
    return "Retracted Publication" in types or bool(_RETRACTED_TITLE.search(title))


def registrations(accessions: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """Of pairs of a data bank and a number in it, the numbers in trial registries."""
    listed = (number.strip() for bank, number in accessions if bank.casefold() in _REGISTRIES)
    return tuple(dict.fromkeys(filter(None, listed)))


def secondary_ids(values: Iterable[str]) -> tuple[str, ...]:
    """The registrations among values such as `ClinicalTrials.gov/NCT01234567`."""
    return registrations(value.partition("/")[::2] for value in values)
