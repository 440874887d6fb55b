"""Compiles the patterns of the rule tables into regular expressions over a path's codes."""

import re
from collections.abc import Sequence

from summarizer.extraction.grammar.lexicon import CODES, TABLES
from summarizer.tables import read_table

_NAME = re.compile(r"[A-Za-z]+|\.\.\.")
_SLOT = re.compile(r"\$\w")
_GROUP = re.compile(r"\((?!\?)")


def _expand(pattern: str, shorthand: dict[str, str], as_list: bool = False) -> str:
    def replace(name: re.Match[str]) -> str:
        found = CODES.get(name.group()) or shorthand[name.group()]
        before = name.string[: name.start()]
        # Outside brackets, a list means any one of its members.
        is_bare_list = "[" not in found and before.count("[") == before.count("]")
        return f"[{found}]" if is_bare_list and len(found) > 1 and not as_list else found

    # The line breaks that divide a path's parts are never crossed.
    return _NAME.sub(replace, _GROUP.sub("(?:", pattern).replace("[^", "[^\n")).replace(" ", "")


def _read_shorthand() -> dict[str, str]:
    shorthand: dict[str, str] = {}
    for row in read_table(TABLES / "shorthand.tsv"):
        pattern = row["stands for"]
        shorthand[row["name"]] = _expand(pattern, shorthand, as_list="[" not in pattern)
    return shorthand


_SHORTHAND = _read_shorthand()


def codes(names: str) -> str:
    """The codes of a list of cues, kinds and shorthand."""
    return _expand(names, _SHORTHAND, as_list=True)


def expression(pattern: str) -> str:
    """An expression that matches the `line` of a path that fits the pattern."""
    before, between, after = (_expand(part, _SHORTHAND) for part in _SLOT.split(pattern))
    return f"{between}\n.*{before}\n{after}" if before or after else f"{between}\n"


def first_of(expressions: Sequence[str]) -> re.Pattern[str]:
    """A match's `lastindex` is one more than the index of the first expression that fits."""
    return re.compile("|".join(f"{each}()" for each in expressions))
