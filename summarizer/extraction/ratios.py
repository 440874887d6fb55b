"""Reads a risk, hazard or odds ratio and its confidence interval from a sentence."""

import re
from typing import Literal

Direction = Literal["lower", "higher", "either", ""]

_NUMBER = r"(\d{0,2}[.·]\d{1,3})"
_RATIO = re.compile(
    r"(?:\b(?:HR|RR|OR)\b|(?i:(?:hazard|risk|odds|rate) ratio|relative risk(?! reduction)))"
    rf"\D{{0,40}}?{_NUMBER}\D{{1,8}}(?:9\d ?%\D{{1,40}}?)?{_NUMBER} ?(?:[-–,]|to) ?{_NUMBER}"
)


def direction(text: str) -> Direction:
    """Where the interval lies against 1. Nothing, unless the text gives exactly one ratio."""
    found = _RATIO.findall(text) if "(" in text or "[" in text else []
    if len(found) != 1:
        return ""
    ratio, low, high = (float(number.replace("·", ".")) for number in found[0])
    if not low <= ratio <= high:
        return ""
    return "lower" if high < 1 else "higher" if low > 1 else "either" if low < 1 < high else ""
