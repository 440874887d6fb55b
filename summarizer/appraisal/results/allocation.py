"""Which treatments an abstract itself declares to be arms, and does not only mention."""

import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise

from summarizer.appraisal.results.namings import Arm, Naming
from summarizer.appraisal.results.words import WORDS, ends_with

_ALLOCATING = re.compile(
    r"\b(?:random(?:i[sz]ed|ly|i[sz]ation)|assigned|allocated|compar(?:ed?|ing))\b"
    r"(?:[^.]|\.(?! )|(?<=vs)\.){0,600}"
)
_PART_OF_MORE = " and ", " plus ", ", "
_RECURRING = 3
_VERSUS = re.compile(r" (?:\S+ )?(?:versus|vs\.?|compared (?:with|to)) (?:\S+ )?")


def attested(text: str, found: list[Naming], title_end: int, background: Set[Arm]) -> set[Arm]:
    """Those that are allocated, label a group, are compared with, or are the title's subject."""
    clauses = [clause.span() for clause in _ALLOCATING.finditer(text, title_end)]
    arms = {
        arm
        for arm, start, end, dose, _ in found
        if arm not in background
        and (
            dose
            or end <= title_end
            or any(first < start < last for first, last in clauses)
            or WORDS["arm_after"].match(text, end)
            or ends_with("compared", text, start)
        )
    }
    return arms | {frozenset(f"no {part}" for part in arm) for arm in arms}


def headed(
    text: str, found: list[Naming], title_end: int, main: tuple[Arm, Arm]
) -> tuple[Arm, Arm]:
    """A title's `A versus B` is about A, however often other treatments are named."""
    times = Counter(naming.arm for naming in found)
    for one, other in pairwise(naming for naming in found if naming.end <= title_end):
        if (
            _VERSUS.fullmatch(text, one.end, other.start)
            and not text.endswith(_PART_OF_MORE, 0, one.start)
            and times[one.arm] >= _RECURRING
            and not any(one.arm & arm for arm in (*main, other.arm))
            and not any(WORDS["control"].search(part) for arm in (*main, one.arm) for part in arm)
        ):
            return one.arm, other.arm
    return main
