"""The table of words by which results are read."""

import re
from collections.abc import Mapping
from pathlib import Path

from summarizer.tables import read_table

TABLES = Path(__file__).parent / "tables"

PATTERNS: dict[str, str] = {}
for _row in read_table(TABLES / "words.tsv"):
    _pattern = re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{PATTERNS[name[1]]})", _row["pattern"])
    PATTERNS[_row["name"]] = "|".join(filter(None, [PATTERNS.get(_row["name"]), _pattern]))


class _Compiled(dict[str, re.Pattern[str]]):
    """Compiles on first use, since every command imports this and few read results."""

    def __missing__(self, name: str) -> re.Pattern[str]:
        return self.setdefault(name, re.compile(PATTERNS[name]))


WORDS: Mapping[str, re.Pattern[str]] = _Compiled()

_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset(
    [
        "a",
        "an",
        "the",
        "of",
        "in",
        "on",
        "or",
        "and",
        "for",
        "with",
        "to",
        "from",
        "at",
        "by",
        "any",
        "all",
        "due",
        "rate",
        "rates",
        "risk",
        "group",
        "arm",
    ]
)


def lowered(text: str) -> str:
    """Lower case with every offset unchanged; one capital has a lower case of two characters."""
    return text.replace("İ", "I").lower()


def stems(text: str) -> frozenset[str]:
    return frozenset(
        word.rstrip("s")[:6] for word in _WORD.findall(text.lower()) if word not in _FILLER
    )


def ends_with(name: str, text: str, end: int, reach: int = 70) -> re.Match[str] | None:
    """Matches a pattern that ends in `$` just before an offset."""
    return WORDS[name].search(text, max(0, end - reach), end)
