"""One result, seen from the treatment that a reader has chosen."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from summarizer.appraisal.designs import DESIGNS
from summarizer.appraisal.results.arms import is_control_arm
from summarizer.records import Paper, Result
from summarizer.summary.findings.arms import result_key
from summarizer.summary.findings.trials import Reports

Verdict = Literal["better", "worse", "no-difference", "unsure"]

RATIOS = frozenset({"HR", "RR", "OR"})
_SIGNS = {"intervention": 1, "comparator": -1}


class Finding(NamedTuple):
    """`side` is 1 where the treatment is the result's intervention, and -1 where its comparator.

    The estimate is never turned round: `arms` and `numbers` stay in the paper's order.
    """

    study: Reports
    paper: Paper
    result: Result
    side: int

    @property
    def key(self) -> str:
        return result_key(self.paper, self.result)

    @property
    def other(self) -> str:
        return self.result.comparator if self.side > 0 else self.result.intervention

    @property
    def is_controlled(self) -> bool:
        """Against placebo, usual care or nothing, and not against another treatment."""
        return is_control_arm(self.other)

    @property
    def is_secondary(self) -> bool:
        later = self.paper.trial.secondary or self.paper is not self.study.main
        return later or bool(self.result.subgroup)

    @property
    def is_pooled(self) -> bool:
        return self.paper.study.design.endswith("meta-analysis")

    @property
    def caveat(self) -> str:
        """That it is a preprint; or its design, where that is not a randomized trial."""
        design = self.paper.study.design
        return self.paper.kind or {"rct": "", "unknown": "design not known"}.get(
            design, DESIGNS[design].lower()
        )

    @property
    def verdict(self) -> Verdict:
        if self.result.favours == "neither":
            return "no-difference"
        if self.result.favours is None:
            return "unsure"
        return "better" if _SIGNS[self.result.favours] == self.side else "worse"

    @property
    def good_side(self) -> int:
        """The side of no effect that favours the treatment: -1 below, 1 above, 0 if unsure."""
        lower = self.result.lower_is_better
        return 0 if lower is None else self.side * (-1 if lower else 1)

    @property
    def arms(self) -> str:
        result = self.result
        return f"{result.intervention or 'unnamed'} v {result.comparator or 'its comparator'}"

    @property
    def rates(self) -> str:
        rates = self.result.rates or ()
        return " v ".join(f"{rate:.{_places(rates)}f}%" for rate in rates)

    @property
    def estimate(self) -> str:
        """Such as `HR 0.83 (0.71–0.97)`. An interval's level is named unless it is 95%."""
        result = self.result
        if result.estimate is None or result.low is None or result.high is None:
            return ""
        numbers = result.estimate, result.low, result.high
        places = _places(numbers)
        value, low, high = (f"{number:.{places}f}".replace("-", "−") for number in numbers)
        level = f"{result.level:g}% CI " if result.level not in (None, 95) else ""
        name = "" if result.measure in (None, "OTHER") else f"{result.measure} "
        unit = "%" * (result.measure == "RRR")
        return f"{name}{value}{unit} ({level}{low}{' to ' if result.low < 0 else '–'}{high})"

    @property
    def numbers(self) -> str:
        return ", ".join(filter(None, [self.rates, self.estimate]))

    @property
    def per_thousand(self) -> int | None:
        """The intervention's rate less the comparator's, where the interval excludes no effect."""
        result = self.result
        if not result.rates or result.estimate is None or result.favours == "neither":
            return None
        return round(10 * (result.rates[0] - result.rates[1])) or None

    def __str__(self) -> str:
        outcome = self.result.outcome or "an unnamed outcome"
        people = f", in {self.result.subgroup}" if self.result.subgroup else ""
        told = f"{outcome[0].upper()}{outcome[1:]}{people}: {self.arms}"
        return f"{', '.join(filter(None, [told, self.numbers]))} ({self.study.name})"


def _places(numbers: Iterable[float]) -> int:
    """The decimals of the most exact, since a float has lost the 0 of `12.0`."""
    return max(len(f"{number:.6f}".rstrip("0").partition(".")[2]) for number in numbers)
