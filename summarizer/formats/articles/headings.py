"""Tells from its headings what part of an article a paragraph belongs to."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import cast, get_args

from summarizer.records import Part
from summarizer.tables import read_table

_KINDS = [
    (row["kind"], re.compile(row["pattern"]))
    for row in read_table(Path(__file__).parent / "tables/headings.tsv")
]
_NUMBER = re.compile(r"^(?:\d+(?:\.\d+)*\.?|[ivx]+\.)\s*\|?\s*")
NOT_BODY = frozenset({"abstract", "aside", "references"})


@lru_cache(maxsize=1024)
def heading_kind(heading: str) -> str:
    """A `Part`, one of `NOT_BODY`, or nothing for a heading of the authors' own."""
    kind = _listed_kind(heading)
    return "" if kind == "closing" else kind


def is_end_matter(heading: str) -> bool:
    """For a heading that follows the discussion, where "Ethics approval" is no method."""
    return _listed_kind(heading) in ("aside", "closing")


def _listed_kind(heading: str) -> str:
    name = _NUMBER.sub("", heading.lower().replace("’", "'")).strip(" .:")
    return next((kind for kind, pattern in _KINDS if pattern.fullmatch(name)), "")


def part_of(headings: Sequence[str]) -> Part:
    """The section decides, except that a discussion may hold limitations and conclusions."""
    kinds = [kind for kind in map(heading_kind, headings) if kind in get_args(Part) and kind]
    if not kinds:
        return ""
    inner = kinds[0] in ("results", "discussion") and kinds[-1] in ("limitations", "conclusions")
    return cast(Part, kinds[-1] if inner else kinds[0])
