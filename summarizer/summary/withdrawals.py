"""Drugs that were taken off the US market, whatever the papers of a search say of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.tables import read_table

SOURCE = "21 CFR 216.24"


class Withdrawal(NamedTuple):
    """`forms` is empty when every form was withdrawn."""

    forms: str
    note: str

    @property
    def flag(self) -> str:
        return "form-withdrawn" if self.forms else "withdrawn"

    @property
    def label(self) -> str:
        return "Some forms withdrawn" if self.forms else "Withdrawn in the US"

    @property
    def description(self) -> str:
        scope = f", in these forms only: {self.forms}" if self.forms else ""
        said = f"Taken off the US market as unsafe or ineffective ({SOURCE}){scope}."
        return f"{said} {self.note}".strip()


_WITHDRAWALS = {
    key: Withdrawal(row["forms"], row["note"])
    for row in read_table(Path(__file__).parent / "tables/withdrawals.tsv")
    for key in (row["id"], row["name"].casefold())
    if key
}


def withdrawal_of(drug: Concept) -> Withdrawal | None:
    """None says only that the list does not name it: the list is of one country and one year."""
    return _WITHDRAWALS.get(drug.id) or _WITHDRAWALS.get(drug.name.casefold())


def withdrawn_seeds(seeds: Sequence[Concept]) -> Iterator[str]:
    """A seed has no row in the list to carry its mark, so the summary's warnings do."""
    for seed in seeds:
        if withdrawal := withdrawal_of(seed):
            yield f"{seed.name}: {withdrawal.description}"
