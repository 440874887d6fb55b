"""Lays out a forest plot: a small SVG for each result, on an axis that the rows above share.

Numbers are drawn as the paper printed them, so it is the axis's labels that change sides.
"""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log, log10
from typing import NamedTuple

from summarizer.summary.findings.finding import RATIOS, Finding
from summarizer.summary.findings.table import Outcome

WIDTH = 120
MIDDLE = WIDTH / 2
_REACH = MIDDLE - 6
_RATIO_LIMITS = 2, 4, 10
_UNITS = {"RD": "risk difference", "MD": "difference", "SMD": "SMD", "RRR": "% reduction"}


class Axis(NamedTuple):
    """From `1 / limit` to `limit` on a log scale, or from `-limit` to `limit`."""

    is_log: bool
    limit: float
    good_side: int
    unit: str

    @property
    def ticks(self) -> tuple[str, str, str]:
        if self.is_log:
            return f"{1 / self.limit:g}", "1", f"{self.limit:g}"
        return f"{-self.limit:g}".replace("-", "−"), "0", f"{self.limit:g}".replace("-", "−")

    def place(self, value: float) -> float:
        """As a share of the way from no effect to the edge; beyond 1 is off the plot."""
        if self.is_log:
            return log(max(value, 1e-9)) / log(self.limit)
        return value / self.limit


class Mark(NamedTuple):
    """SVG paths in a box `WIDTH` wide and 20 high."""

    line: str
    shape: str


class Row(NamedTuple):
    """`axis` is set where it differs from that of the row before."""

    finding: Finding
    mark: Mark | None
    axis: Axis | None


class Block(NamedTuple):
    name: str
    rows: list[Row]


def blocks(outcomes: Sequence[Outcome]) -> Iterator[Block]:
    ratios = [f for outcome in outcomes for f in outcome.findings if _is_ratio(f)]
    widest = max((abs(log(f.result.estimate or 1)) * 1.3 for f in ratios), default=0)
    limit = next((n for n in _RATIO_LIMITS if log(n) >= widest), _RATIO_LIMITS[-1])
    last = None
    for name, findings in outcomes:
        axes = [_axis(finding, findings, limit) for finding in findings]
        rows = []
        # Rows on one axis stay together, in the order in which the axes first appear.
        for finding, axis in sorted(
            zip(findings, axes, strict=True), key=lambda r: axes.index(r[1])
        ):
            rows.append(Row(finding, axis and _mark(finding, axis), None if axis == last else axis))
            last = axis or last
        yield Block(name, rows)


def _is_ratio(finding: Finding) -> bool:
    result = finding.result
    return result.measure in RATIOS and (result.estimate or 0) > 0 and (result.low or 0) >= 0


def _axis(finding: Finding, beside: Sequence[Finding], ratio_limit: float) -> Axis | None:
    if _is_ratio(finding):
        return Axis(True, ratio_limit, finding.good_side, "ratio")
    measure = finding.result.measure
    if measure is None or measure not in _UNITS:
        return None
    # Two papers may give one outcome in different units.
    alike = [
        other.result
        for other in beside
        if other.result.measure == measure
        and (measure in ("SMD", "RRR") or other.paper is finding.paper)
    ]
    most = max(abs(bound or 0) for result in alike for bound in (result.low, result.high)) or 1
    step = 10 ** floor(log10(most))
    # A reduction runs leftwards, as the ratio that it restates would.
    way = -1 if measure == "RRR" else 1
    return Axis(False, way * ceil(most / step) * step, way * finding.good_side, _UNITS[measure])


def _mark(finding: Finding, axis: Axis) -> Mark:
    result = finding.result
    places = sorted(axis.place(n or 0) for n in (result.low, result.estimate, result.high))
    low, value, high = (round(MIDDLE + _REACH * max(-1, min(1, place)), 1) for place in places)
    line = f"M{low} 10H{high}"
    line += f"M{low + 3:g} 7l-3 3 3 3" * (places[0] < -1)
    line += f"M{high - 3:g} 7l3 3-3 3" * (places[2] > 1)
    if abs(places[1]) > 1:
        return Mark(line, "")
    if finding.is_pooled:
        return Mark(line, f"M{low} 10L{value} 5L{high} 10L{value} 15z")
    half = min(4.5, max(2, log10(finding.paper.study.size or 1)))
    return Mark(
        line, f"M{value - half:.1f} {10 - half:.1f}h{2 * half:.1f}v{2 * half:.1f}h-{2 * half:.1f}z"
    )
