"""Keeps what was tested and failed apart from what these abstracts merely leave open."""

from collections.abc import Sequence
from typing import NamedTuple

from semmed.web.listing import Heading, Row, headings

_OF_BENEFIT = ("treatment", "prevention")
_SHELVED_APART = frozenset({"mostly-failed", "advised-against"})


class Shelf(NamedTuple):
    """Part of a summary's `unsupported`. `id` names it on the page."""

    id: str
    title: str
    description: str
    rows: Sequence[Row]
    headings: Sequence[Heading]


def failed_title(view: str) -> str:
    return "Tested, no benefit" if view in _OF_BENEFIT else "Looked for, not found"


def failures(unsupported: Sequence[Row]) -> list[Row]:
    """Those with most papers against come first."""
    failed = (row for row in unsupported if "mostly-failed" in row.answer.flags)
    return sorted(failed, key=lambda row: -len(row.answer.tally.against))


def shelves(unsupported: Sequence[Row], view: str, order: str = "class") -> list[Shelf]:
    failed = failures(unsupported)
    avoided = [row for row in unsupported if "advised-against" in row.answer.flags]
    rest = [row for row in unsupported if _SHELVED_APART.isdisjoint(row.answer.flags)]
    rest.sort(key=lambda row: "divided" not in row.answer.flags)
    order = "rank" if order == "class" else order
    parts = [
        ("avoided", "Advised against", "Papers say that these are contraindicated.", avoided),
        ("failed", failed_title(view), "Most of the papers here are against these.", failed),
        (
            "unsupported",
            "Not established by these abstracts",
            "Only studied, taken for granted, divided or weak here. That does not rule them out.",
            rest,
        ),
    ]
    return [
        Shelf(name, title, description, rows, headings(rows, order))
        for name, title, description, rows in parts
        if rows
    ]
