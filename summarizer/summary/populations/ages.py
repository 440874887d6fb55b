"""The ages of a study's participants, as its abstract or its indexing gives them."""

import re
from typing import NamedTuple

from summarizer.records import Citation

OLDEST = 120.0
_YEARS = {"year": 1.0, "yr": 1.0, "y": 1.0, "month": 1 / 12, "week": 1 / 52, "day": 1 / 365}
_NUMBER = r"(?<![\d.])\d{1,3}(?:\.\d+)?"
_UNIT = r"(?:year|yr|month|week|day|y)"
_AGED = (
    r"\b(?:aged|ages?(?: range[ds]?)?(?: of| from)?|ranging in age from)[ ,:]+(?:between |from )?"
)
_SPAN = (
    rf"(?P<low>{_NUMBER})(?: ?(?P<first>{_UNIT})s?)? ?(?:to|and|through|[-–]) ?"
    rf"(?P<high>{_NUMBER})(?:[ -]?(?P<unit>{_UNIT})s?\b)?"
)
_ANY_UNIT = rf"(?: ?(?P<unit>{_UNIT})s?\b)?"
_ABOVE = r"(?:over|above|older than|at least|more than|[>≥⩾]=?|> or =)"
_BELOW = r"(?:under|below|younger than|less than|[<≤⩽]=?|< or =)"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"{_AGED}{_SPAN}",
        rf"{_SPAN}[ -](?:of age|old)",
        rf"(?:{_AGED}{_ABOVE}|older than|over the age of) ?(?P<low>{_NUMBER}){_ANY_UNIT}",
        rf"{_ABOVE} ?(?P<low>{_NUMBER}) (?P<unit>{_UNIT})s? (?:of age|old)",
        rf"(?P<low>{_NUMBER}){_ANY_UNIT} (?:of age |old )?(?:or|and) (?:older|over\b)",
        rf"(?:{_AGED}{_BELOW}|younger than) ?(?P<high>{_NUMBER}){_ANY_UNIT}",
    )
]
_AVERAGE = re.compile(
    r"\b(?:mean|median|average)(?: [(\[][^)\]]{1,12}[)\]])? age(?: [(\[][^)\]]{1,12}[)\]])?"
    rf"(?: of(?: the \w+)?| was|[,:=])* ?(?P<low>{_NUMBER})[^a-z]{{0,22}}(?:(?P<unit>{_UNIT}))?"
)
_CASE = re.compile(rf"\ban? (?P<low>{_NUMBER})[- ](?P<unit>{_UNIT})s?[- ]old")
_HEADINGS = {
    "Infant, Newborn": (0, 0.1),
    "Infant": (0.1, 2),
    "Child, Preschool": (2, 6),
    "Child": (6, 13),
    "Adolescent": (13, 18),
    "Young Adult": (19, 24),
    "Adult": (19, 44),
    "Middle Aged": (45, 64),
    "Aged": (65, OLDEST),
    "Aged, 80 and over": (80, OLDEST),
}


class Ages(NamedTuple):
    """In years. `start` is where the text gives them."""

    low: float
    high: float
    start: int = -1


def stated_ages(text: str) -> Ages | None:
    """The first range or bound in the text, which is lower case. Later ones are of subgroups."""
    found = filter(None, (pattern.search(text) for pattern in _PATTERNS))
    if not (first := min(found, key=lambda match: match.start(), default=None)):
        return None
    parts = first.groupdict()
    unit = _YEARS[parts["unit"] or "year"]
    low = float(parts.get("low") or 0) * _YEARS.get(parts.get("first") or "", unit)
    high = float(parts["high"]) * unit if parts.get("high") else OLDEST
    return Ages(low, high, first.start()) if low <= high <= OLDEST else None


def typical_age(text: str) -> Ages | None:
    """The mean or the median, or a reported case's own."""
    if not (found := _AVERAGE.search(text) or _CASE.search(text)):
        return None
    age = float(found["low"]) * _YEARS[found["unit"] or "year"]
    return Ages(age, age, found.start())


def indexed_ages(citation: Citation) -> Ages | None:
    """MeSH has a heading for each age that any participant had."""
    spans = [_HEADINGS[heading.name] for heading in citation.headings if heading.name in _HEADINGS]
    return Ages(min(s[0] for s in spans), max(s[1] for s in spans)) if spans else None
