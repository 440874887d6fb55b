"""Which way a sentence's risk, hazard or odds ratio points."""

import re
from functools import lru_cache
from typing import Literal

from summarizer.text.statistics import RATIOS, estimates

Direction = Literal["lower", "higher", "either", ""]

# Most sentences name no ratio, and this is much cheaper than parsing them.
_MAY_NAME_RATIO = re.compile(r"[HOR]R|aPR|[Rr]atio\b|[Rr]elative")


@lru_cache(maxsize=16)
def direction(text: str) -> Direction:
    """Where the interval lies against 1. Nothing, unless the text gives exactly one ratio."""
    if not _MAY_NAME_RATIO.search(text):
        return ""
    ratios = [found for found in estimates(text) if found.kind in RATIOS]
    if len(ratios) != 1 or not ratios[0].is_sound or ratios[0].low < 0:
        return ""
    low, high = ratios[0].low, ratios[0].high
    return "lower" if high < 1 else "higher" if low > 1 else "either" if low < 1 < high else ""
