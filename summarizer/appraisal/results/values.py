"""The arms' own numbers: two percentages or two times, and which arm each belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from summarizer.appraisal.results.arms import NO_ARM
from summarizer.appraisal.results.namings import Arm
from summarizer.appraisal.results.statement import Span, Statement
from summarizer.appraisal.results.words import PATTERNS, WORDS
from summarizer.text.statistics import Estimate

_NO_TIME = re.compile(r"\b(?:at|by|after|over|within|for|through|first|up of|up was|to) $")
_LINK = re.compile(rf"(?<!\w)(?:{PATTERNS['versus']}|and|but|whereas|while|against|to)(?!\w)|[;,] ")
_VERSUS = re.compile(rf"(?<!\w)(?:{PATTERNS['versus']})(?!\w)")
_BARE_LIST = re.compile(r"(?:[^a-z]| of )*,[^a-z]*(?:and [^a-z]*)?")
_THIRD = re.compile(r" (?:and|vs\.?) ")
_BARE_AND = re.compile(
    r"[^a-z]*(?:(?:of|the|patients|n|ci|to)[^a-z]+)*and (?:in )?[^a-z]*(?:[a-z]+ [(\[])?"
)
_LEEWAY = 0.75
_LONGEST_GAP = 150


class Value(NamedTuple):
    number: float
    start: int
    end: int


class Pair(NamedTuple):
    """Two arms' values in the order printed. An arm is known only if it is named beside them."""

    first: Value
    second: Value
    first_arm: Arm = NO_ARM
    second_arm: Arm = NO_ARM

    @property
    def numbers(self) -> tuple[float, float]:
        return self.first.number, self.second.number


def rate_pairs(statement: Statement, contrasts: Sequence[Estimate]) -> list[Pair]:
    rates = [
        v
        for v in _values(statement, contrasts, WORDS["percent"], WORDS["no_rate"])
        if v.number <= 100
    ]
    return list(_pairs(statement, _without_parts(statement, rates), contrasts))


def _without_parts(statement: Statement, rates: list[Value]) -> list[Value]:
    """In `74% (complete in 53%) with A`, the bracket only breaks the rate down."""
    kept: list[Value] = []
    for rate in rates:
        gap = statement.lower[kept[-1].end : rate.start] if kept else ""
        is_part = gap.startswith((" (", " [")) and (
            min(statement.depths[kept[-1].end + 2 : rate.start + 1])
            > statement.depths[kept[-1].start]
        )
        if not is_part or _VERSUS.search(gap) or _VERSUS.match(statement.lower, rate.end + 1):
            kept.append(rate)
    return kept


def time_pairs(statement: Statement, within: Span) -> list[Pair]:
    times = _values(statement, (), WORDS["duration"], _NO_TIME)
    return list(_pairs(statement, [t for t in times if within.start <= t.start < within.end], ()))


def fits(
    rates: tuple[float, float], measure: str, estimate: Estimate, of_survival: bool = False
) -> bool:
    """Whether these rates, in this order, could have given the estimate.

    Beside a hazard ratio the rates may be `of_survival`, and count those who were spared.
    """
    a, b = (min(max(rate, 0.05), 99.95) / 100 for rate in rates)
    low, high = estimate.low, estimate.high
    implied = {
        "RD": [rates[0] - rates[1], a - b],
        "RR": [a / b],
        "OR": [a / (1 - a) / (b / (1 - b)), a / b],
        "HR": [log(a) / log(b)] if of_survival else [log(1 - a) / log(1 - b), a / b],
        "RRR": [100 * (1 - a / b)],
    }.get(measure, [])
    # Crude rates do not give an adjusted estimate exactly, but they come near the middle.
    value = estimate.value or 0
    least, most = value - _LEEWAY * (value - low), value + _LEEWAY * (high - value)
    slack = 0.5 if measure in ("RD", "RRR") and high - low > 1 else 0.02
    return any(least - slack <= x <= most + slack for x in implied)


def _values(
    statement: Statement,
    contrasts: Sequence[Estimate],
    pattern: re.Pattern[str],
    bar: re.Pattern[str],
) -> list[Value]:
    # An arm's own value may have an interval, whose bounds are no values.
    compared = {estimate.start for estimate in contrasts}
    taken = [
        (e.start + (e.start not in compared and e.value is not None), e.end)
        for e in statement.estimates
    ]
    taken += [(naming.start, naming.end) for naming in statement.namings]
    text = statement.lower
    return [
        Value(float(match[1] or 0), *match.span())
        for match in pattern.finditer(text)
        if not any(start <= match.start() < end for start, end in taken)
        and not bar.search(text, max(0, match.start() - 16), match.start())
    ]


def _pairs(
    statement: Statement, values: list[Value], contrasts: Sequence[Estimate]
) -> Iterator[Pair]:
    used = -1
    for index, (one, other) in enumerate(pairwise(values)):
        gap = statement.lower[one.end : other.start]
        if (
            index <= used
            or len(gap) > _LONGEST_GAP
            or any(one.end <= e.start < other.start for e in contrasts)
        ):
            continue
        following = values[index + 2] if index + 2 < len(values) else None
        listed = _BARE_LIST.fullmatch(_outside(statement, one.end, other.start)) or (
            index - 1 > used
            and _BARE_LIST.fullmatch(_outside(statement, values[index - 1].end, one.start))
        )
        listed = listed or (
            following and _THIRD.fullmatch(statement.lower, other.end, following.start)
        )
        named = statement.named(one.end, other.start)
        if listed or not (
            _VERSUS.search(gap) or _BARE_AND.fullmatch(gap) or (named and _LINK.search(gap))
        ):
            continue
        used = index + 1
        yield _with_arms(
            statement, one, other, following.start if following else len(statement.text)
        )


def _with_arms(statement: Statement, one: Value, other: Value, limit: int) -> Pair:
    text = statement.lower
    between = statement.named(one.end, other.start)
    after = [n for n in statement.named(other.end, limit) if n.start - other.end < 70]
    after = [n for n in after if not _LINK.search(_outside(statement, other.end, after[0].start))]
    if between:
        linked = _LINK.search(_outside(statement, one.end, between[0].start))
        if not linked or _VERSUS.search(text, between[0].end, other.start):
            second = between[-1] if between[-1].arm != between[0].arm else next(iter(after), None)
            return Pair(one, other, between[0].arm, second.arm if second else NO_ARM)
        return Pair(one, other, NO_ARM, between[-1].arm)
    if len(after) > 1 and re.fullmatch(
        r"[a-z -]{0,14}(?:and|vs?\.?|versus) (?:\w+ ){0,3}", text[after[0].end : after[1].start]
    ):
        return Pair(one, other, after[0].arm, after[1].arm)
    if (
        len(after) == 1
        and statement.depths[after[0].start] >= statement.depths[other.start] - 1
        and not re.search(r"[)\]] \w+ed\b", text[other.end : after[0].start])
    ):
        return Pair(one, other, NO_ARM, after[0].arm)
    return Pair(one, other)


def _outside(statement: Statement, start: int, end: int) -> str:
    """The text between two offsets, less any brackets opened there, and intervals."""
    floor = max(statement.depths[start], statement.depths[end])
    text = "".join(statement.lower[i] for i in range(start, end) if statement.depths[i] <= floor)
    return re.sub(
        r"[;,] 9\d.{0,40}?\d ?(?:to|-) ?\d|\b(?:assigned|allocated|randomi[sz]ed|switched) to",
        "",
        text,
    )
