"""Finds which of a sentence's ratios is for one factor and one outcome."""

import re
from collections.abc import Sequence

from summarizer.predicates import HARMS
from summarizer.records import Mention, Paper, Predication, Sentence
from summarizer.text.statistics import RATIOS, Estimate, estimates, plain

_LINKS = HARMS | {"ASSOCIATED_WITH"}
# What may stand between a name and the estimate in brackets after it.
_JUST_AFTER = re.compile(
    r"(?: ?\([^()]*\))?[^,;()]{0,45}[(\[][^()]{0,45}(?:\([A-Za-z]+\)[^()]{0,6})?"
)
_FOR = re.compile(r"[^A-Za-z]*(?:[Pp] ?[<=>][^A-Za-z]*)?(?:for|among) (?:[\w-]+ ){0,3}")
_WORDS_BETWEEN = re.compile(r"[)\]][^(\[]*[a-z]{3}")


def estimate_of(p: Predication, paper: Paper) -> Estimate | None:
    """None if the sentence gives none, or if it might be another factor's or outcome's."""
    links = [
        p,
        *(o for o in paper.predications if o.sentence == p.sentence and o.predicate in _LINKS),
    ]
    one_factor = len({link.subject.concept for link in links}) == 1
    one_outcome = len({link.object.concept for link in links}) == 1
    found = ratios_in(p.sentence)
    if one_factor and one_outcome and len(found) == 1:
        return found[0]
    ends = [p.subject] * one_outcome + [p.object] * one_factor
    return next(filter(None, (beside(end, found, p.sentence) for end in ends)), None)


def ratios_in(sentence: Sentence) -> list[Estimate]:
    """All of its estimates, or none if one is no ratio or they are given "respectively"."""
    found = estimates(sentence.text)
    kinds = {e.kind for e in found if e.kind}
    if not kinds or not kinds <= RATIOS or "respectively" in sentence.text:
        return []
    if not all(e.is_sound for e in found):
        return []
    # Only the first of a list is named: "age (OR 2.0, ...), smoking (1.5, ...)".
    unnamed = min(kinds) if len(kinds) == 1 else "ratio"
    return [e._replace(kind=e.kind or unnamed) for e in found]


def beside(name: Mention, found: Sequence[Estimate], sentence: Sentence) -> Estimate | None:
    """Either "OR 2 (…) for X" or "X (OR 2, …)". A sentence keeps to one of the two."""
    text, start, end = plain(sentence.text), name.start - sentence.start, name.end - sentence.start
    if all(_FOR.match(text, e.end) for e in found):
        return next((e for e in found if _FOR.fullmatch(text, e.end, start)), None)
    following = [e for e in found if e.start >= end]
    if not following or not _JUST_AFTER.fullmatch(text, end, following[0].start):
        return None
    # In "X and Y raised it (OR 2, …; OR 3, …)" the first is not Y's.
    if len(following) > 1 and not _WORDS_BETWEEN.search(text, following[0].end, following[1].start):
        return None
    return following[0]


def written(estimate: Estimate) -> str:
    return f"{estimate.kind} {interval(estimate.value or 0, estimate.low, estimate.high)}"


def interval(value: float, low: float, high: float) -> str:
    """With as many decimals as the paper gave to any of the three."""
    places = max(len(f"{number:g}".partition(".")[2]) for number in (value, low, high))
    return f"{value:.{places}f} ({low:.{places}f}{' to ' if low < 0 else '–'}{high:.{places}f})"
