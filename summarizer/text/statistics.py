"""The one parser of estimates, their intervals and P values, as journals print them.

Offsets index the text that was given: `plain` changes signs, never lengths.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple, cast

from summarizer.tables import read_table

Kind = Literal["HR", "RR", "OR", "ratio", "RD", "MD", "SMD", "difference", "RRR", "NNT", ""]
RATIOS = frozenset({"HR", "RR", "OR", "ratio"})
ALPHA = 0.05

_ROWS = read_table(Path(__file__).parent / "tables/statistics.tsv")
_NAME = re.compile(
    r"(?<![^\W\d])(?:{})(?![^\W\d])".format(
        "|".join(f"(?P<{row['kind']}>(?i:{row['words']})|{row['short']})" for row in _ROWS)
    )
)
_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—−﹣－", "-")
    | dict.fromkeys("·∙⋅•‧", ".")
    | dict.fromkeys("\u00a0\u2002\u2003\u2005\u2006\u2008\u2009\u200a\u202f\n\t", " ")
    | {"{": "[", "}": "]", "％": "%", "＝": "=", "⩽": "≤", "⩾": "≥", "’": "'", "∼": "~"}
)
_COMMA_INTERVAL = re.compile(r"(?<![\d.,])\d\d?,\d\d? ?(?:-|to) ?-?\d\d?,\d\d?(?![\d]|\.\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d\d?),(?=\d\d?(?!\d|[.,]\d))")

_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,3}(?:\.\d{1,6})?|\d{1,9}(?:\.\d{1,6})?|\.\d{1,6})(?!\.?\d)"
_SIGNED = rf"(?:[-+] ?)?{_DIGITS}"
_UNIT = r"(?: ?%| ?(?!to\b|and\b|vs?\b)[A-Za-zµμ][A-Za-zµμ/]{0,11}(?: (?:points?|Hg))?)?"
_BOUNDS = rf"(?P<low>{_SIGNED}){_UNIT}(?: ?[-,;~/:] ?|,? ?to ?| and )(?P<high>{_SIGNED})"
_LEVEL = r"(?P<level>[89]\d(?:\.\d{1,3})?) ?(?:%|per ?cent)"
_INTERVAL_NAME = (
    r"(?:(?i:(?:confiden(?:ce|tial)|credib(?:le|ility)|uncertainty)[ -](?:interval|limit|bound)s?)"
    r"|(?<![A-Za-z])(?:CIs?|C\.I\.?|Cr[Il]s?|(?<=[% ])(?:ci|Cl|CL|IC|UI))(?![A-Za-z]))"
)
_NAMED_INTERVAL = re.compile(
    rf"(?:{_LEVEL}[ ,-]{{0,2}}(?:[A-Za-z-]{{4,12}} ){{0,2}}?)?{_INTERVAL_NAME}"
    r"(?: ?[(\[](?:9\d ?% ?)?C[A-Za-z.]{1,3}[)\]])?(?: ?\(?9\d ?%\)?(?=[ :=,]+[-\d(\[]))?"
    r"(?: (?:for|of|on) [A-Za-z -]{3,40}?)?(?: (?:of|was|were|is|from|between|rang\w+ from))?"
    rf"[ ,:;=\])]{{0,4}}[(\[]? ?{_BOUNDS}(?! ?(?:-|to) ?-?\.?\d)"
)
_BARE_INTERVAL = re.compile(
    rf"(?<![\w.])(?P<value>{_SIGNED}){_UNIT}(?: ?[(\[] ?|[,;] ?[(\[]?)"
    rf"(?:{_LEVEL}[ ,:]+(?={_SIGNED} ?(?:to|-)))?{_BOUNDS}(?! ?(?:-|to) ?-?\.?\d)"
    rf"(?={_UNIT} ?(?:[)\],;]|\.?$))"
)
_MAY_HOLD_INTERVAL = re.compile(r"\d[%A-Za-zµμ/, ]{0,22}(?:[-,;~/:]|to|and) ?[-+]? ?\.?\d")
_VALUE = re.compile(
    rf"(?:(?<![\w.])|(?<=Δ))(?:(?<![%)\]])[-+] ?|(?<![A-Za-z]-)){_DIGITS}"
    rf"|(?<=[HOR]R){_DIGITS}"
)
_ASIDE = re.compile(
    r"(?:\b(?:[PpnNkz]|SE|SD|SEM|IQR|I2|df)\b[ a-z]{0,7}[=<>≤≥,]{0,2}|±|\+/-?|[a-z]\((?=$)) ?$"
    r"|I[²2] ?[=:,]? ?$"
)
# A number inside a unit or a time: "mL/min/1.73 m2", "at 12 months".
_NO_VALUE = re.compile(r"(?:(?<=/)|(?<=per ))1\.73|(?<=at )\d+ (?:day|week|month|year)")
_A_LIST = re.compile(r"[-\d.]+, [-\d.]+, [-\d.]+")
_COUNT_OF_STUDIES = re.compile(r" (?:stud|trial|RCT)")
_P_VALUE = re.compile(
    r"\b[Pp](?:[ -]?values?)?(?: was| of|:)? ?([<>=≤≥]+) ?(0?\. ?\d{1,9}|1(?:\.0+)?\b)"
)
_CLOSED_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_IN_A_WORD = re.compile(r"-(?!fold|point|unit)[a-z]")
_DENIED = re.compile(r"(?:\bno|significant|meaningful|important) $")
_DIGIT = re.compile(r"\d")
_REACH = 170
_NEAR = 45


class PValue(NamedTuple):
    start: int
    significant: bool


class Estimate(NamedTuple):
    """An interval, with the value and the statistic's name that stand before it, if any do.

    `name` is that name's span. `start` is the value's offset, and `end` the interval's end.
    `declared`: the text calls it a confidence or credible interval. Otherwise it may be a range.
    """

    kind: Kind
    value: float | None
    low: float
    high: float
    level: float | None
    declared: bool
    name: tuple[int, int]
    start: int
    end: int
    interval_start: int

    @property
    def is_sound(self) -> bool:
        """A value outside its own interval is a misprint."""
        return self.value is not None and self.low <= self.value <= self.high

    @property
    def no_effect(self) -> int:
        return 1 if self.kind in RATIOS and self.low >= 0 else 0


def plain(text: str) -> str:
    """The text with ASCII signs, spaces and decimal points, and every offset unchanged."""
    text = text.replace("{", "[").replace("}", "]") if text.isascii() else text.translate(_SIGNS)
    return _DECIMAL_COMMA.sub(r"\1.", text) if _COMMA_INTERVAL.search(text) else text


def estimates(text: str) -> list[Estimate]:
    """Every interval in the text, in order."""
    text = plain(text)
    if not _MAY_HOLD_INTERVAL.search(text):
        return []
    found: list[Estimate] = []
    for match in _intervals(text):
        floor = max(found[-1].end if found else 0, match.start() - _REACH)
        low, high = _bounds(match)
        declared = match.re is _NAMED_INTERVAL
        value: float | None
        if declared:
            value, start = _value_before(text, floor, match.start(), low, high)
        else:
            value, start = number(match["value"]), match.start()
        low, high = _with_lost_minus(match, value, low, high)
        kind, name = _name_before(text, floor, start)
        level = float(match["level"]) if match["level"] else None
        spans = name, start, match.end(), match.start()
        found.append(Estimate(kind, value, low, high, level, declared, *spans))
    return found


def p_values(text: str) -> list[PValue]:
    return [
        PValue(match.start(), match[1][0] not in ">≥" and number(match[2]) <= ALPHA)
        for match in _P_VALUE.finditer(plain(text))
    ]


def number(printed: str) -> float:
    return float(printed.replace(" ", "").replace(",", ""))


def _bounds(match: re.Match[str]) -> list[float]:
    low, high = number(match["low"]), number(match["high"])
    # MEDLINE once wrote a dash as two hyphens: "0.6--1.3".
    is_dash = low >= 0 and match.string.startswith("--", match.end("low"))
    return sorted((low, -high if is_dash else high))


def _with_lost_minus(
    match: re.Match[str], value: float | None, low: float, high: float
) -> tuple[float, float]:
    """In `-1.65 (-1.98-1.32)` one hyphen serves as dash and minus: the value lies midway."""
    joined = match.string[match.end("low") : match.start("high")] == "-"
    midway = value is not None and abs(low - high - 2 * value) < 0.05 * -(low + high)
    return (low, -high) if joined and midway and high > -low / 10 else (low, high)


def _intervals(text: str) -> Iterator[re.Match[str]]:
    done = 0
    for named in _NAMED_INTERVAL.finditer(text):
        yield from _bare_intervals(text, done, named.start())
        yield named
        done = named.end()
    yield from _bare_intervals(text, done, len(text))


def _bare_intervals(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Three numbers are a value and its interval only if the first lies between the others."""
    while match := _BARE_INTERVAL.search(text, start, end):
        low, high = _bounds(match)
        fits = low != high and low <= number(match["value"]) <= high
        fits = fits and not (
            _ASIDE.search(_lead(match))
            or _COUNT_OF_STUDIES.match(text, match.end("low"))
            or _A_LIST.fullmatch(match[0])
        )
        start = match.end() if fits else match.end("value")
        if fits:
            yield match


def _value_before(
    text: str, floor: int, end: int, low: float, high: float
) -> tuple[float | None, int]:
    """The nearest number, unless it is a count or a time and an earlier one fits the interval."""
    nearest: tuple[float | None, int] = None, end
    for match in reversed(list(_VALUE.finditer(text, floor, end))[-5:]):
        if _ASIDE.search(_lead(match)) or _IN_A_WORD.match(text, match.end()):
            continue
        if _NO_VALUE.match(text, match.start()):
            continue
        value = number(match.group())
        if low <= value <= high:
            return value, match.start()
        if nearest[0] is None and end - match.end() < _NEAR:
            nearest = value, match.start()
        if "." in match.group() and text[match.end() : match.end() + 1] != "%":
            break
    return nearest


def _name_before(text: str, floor: int, end: int) -> tuple[Kind, tuple[int, int]]:
    """The last name before a value. A plain `difference` yields to a fuller name just before it."""
    kind: Kind = ""
    span = end, end
    # Some names are known only by the digit that follows them.
    for match in _NAME.finditer(text, floor, end + 1):
        if match.end() > end:
            break
        between = _CLOSED_BRACKETS.sub("", text[match.end() : end]).lstrip(" ([")
        # "No significant difference in pain, which was 3.1 with A" names no statistic.
        told = len(between) > _NEAR / 2 and _DENIED.search(_lead(match))
        if told or "(" in between or "[" in between:
            continue
        # A short form repeats the name before it; words correct it: "effect size (odds ratio".
        corrects = match.lastgroup in ("HR", "OR") or (
            match.lastgroup == "RR" and match[0].islower()
        )
        if kind and match.start() - span[1] < 3 and not (corrects and kind not in RATIOS):
            span = span[0], match.end()
        elif (
            not kind or match.lastgroup != "difference" or _DIGIT.search(text, span[1], match.end())
        ):
            kind, span = cast(Kind, match.lastgroup), match.span()
    return kind, span


def _lead(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 12) : match.start()]
