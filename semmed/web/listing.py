"""Lays out the ranked list: its order, its headings and the small charts in each row."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from semmed.web import wording
from semmed.web.basis import unlisted_badges
from semmed.web.harms import badges_of, harms_of
from summarizer.records import Answer, Summary
from summarizer.summary.findings.finding import Finding
from summarizer.summary.findings.table import findings_of

BAR_WIDTH = 64
YEAR_BARS = 16
# A full bar is at least this many papers, so that one paper never looks like many.
FULL_BAR = 10
# A class opens on up to three members that rank in the top 30, or on more where classes are few,
# and on any of the top 30 that is contested.
LEADING_RANK = 30
LEADING_MEMBERS = 3
OPENING_ROWS = 16
_DATED = "no-recent-papers"


class Order(NamedTuple):
    label: str
    key: Callable[[Answer], Any]


ORDERS: Mapping[str, Order] = {
    "class": Order("By class", lambda a: 0),
    "rank": Order("By rank", lambda a: 0),
    "papers": Order("Most papers for", lambda a: -len(a.tally.supporting)),
    "against": Order("Most papers against", lambda a: -len(a.tally.against)),
    "newest": Order("Newest paper", lambda a: -max(a.papers_by_year, default=0)),
    "name": Order("By name", lambda a: a.concept.name.casefold()),
}


@dataclass(frozen=True, slots=True)
class Row:
    """Numbers are ready to print, since templates are slow to format hundreds of rows."""

    answer: Answer
    rank: int
    supporting: str
    against: str
    bars: tuple[str, str]
    years: str
    period: str
    design: str
    harms: str
    badges: list[wording.Badge]
    new: int
    trials: str = ""
    best: Finding | None = None

    @property
    def alerts(self) -> list[wording.Badge]:
        return [badge for badge in self.badges if badge.level]

    @property
    def warnings(self) -> list[wording.Badge]:
        return [badge for badge in self.badges if badge.shows]

    @property
    def remarks(self) -> list[wording.Badge]:
        return [badge for badge in self.badges if not badge.level and badge.flag != _DATED]

    @property
    def dated(self) -> bool:
        return _DATED in self.answer.flags


class Heading(NamedTuple):
    name: str
    tone: str
    rows: list[tuple[Row, bool]]
    more: int
    more_contested: int


def rows(answers: Sequence[Answer], summary: Summary, new: Set[str] = frozenset()) -> list[Row]:
    """In rank order. Bars share one scale, and years one axis, across the whole summary."""
    everything = (*summary.answers, *summary.unsupported)
    most = max((len(a.tally.supporting) + len(a.tally.against) for a in everything), default=0)
    most = max(most, FULL_BAR)
    return [_row(answer, rank, most, summary.years, new) for rank, answer in enumerate(answers, 1)]


def headings(listed: Sequence[Row], order: str) -> list[Heading]:
    """Each class where its best member ranks; in any other order, one list with no heading."""
    if order != "class":
        ordered = sorted(listed, key=lambda row: ORDERS[order].key(row.answer))
        return [Heading("", "", [(row, True) for row in ordered], 0, 0)] if listed else []
    classes: dict[str, list[Row]] = defaultdict(list)
    for row in listed:
        classes[row.answer.group].append(row)
    return [_heading(name, members, len(classes)) for name, members in classes.items()]


def year_bars(counts: Mapping[int, int], years: tuple[int, int] | None, bars: int) -> str:
    """An SVG path of columns in a box 100 wide and 20 high, each for a run of years."""
    if not years or not counts:
        return ""
    span = years[1] - years[0] + 1
    step = ceil(span / bars)
    width = 100 / max(ceil(span / step), bars / 2)
    columns: dict[int, int] = defaultdict(int)
    for year, count in counts.items():
        columns[(years[1] - year) // step] += count
    tallest = max(3, *columns.values())
    return "".join(
        f"M{100 - (back + 1) * width:.1f} 20v-{max(2, 20 * count / tallest):.0f}"
        f"h{width * 0.8:.1f}V20z"
        for back, count in columns.items()
    )


def _heading(name: str, members: list[Row], classes: int) -> Heading:
    most = max(LEADING_MEMBERS, OPENING_ROWS // classes)
    leading = max(1, sum(row.rank <= LEADING_RANK for row in members[:most]))
    shown = [
        place < leading or (row.rank <= LEADING_RANK and "contested" in row.answer.flags)
        for place, row in enumerate(members)
    ]
    # "1 more" would save next to no room.
    if shown.count(False) == 1:
        shown = [True] * len(members)
    placed = list(zip(members, shown, strict=True))
    rest = [row for row, is_shown in placed if not is_shown]
    contested = sum("contested" in row.answer.flags for row in rest)
    return Heading(name, wording.kind(members[0].answer.concept).tone, placed, len(rest), contested)


def _reported(answer: Answer) -> list[str]:
    """A contraindication has a badge of its own."""
    return [harm.name for harm in harms_of(answer) if "contraindicated" not in harm.flags]


def _row(answer: Answer, rank: int, most: int, years: tuple[int, int] | None, new: Set[str]) -> Row:
    tally, dated, findings = answer.tally, answer.papers_by_year, findings_of(answer.edges)
    supporting, against = (
        max(1.5, BAR_WIDTH * len(pmids) / most) if pmids else 0
        for pmids in (tally.supporting, tally.against)
    )
    return Row(
        answer=answer,
        rank=rank,
        supporting=f"{len(tally.supporting):,}",
        against=f"{len(tally.against):,}",
        bars=(
            f"M0 0h{supporting:.1f}v8H0z",
            f"M{supporting:.1f} 0h{against:.1f}v8h-{against:.1f}z",
        ),
        years=year_bars(dated, years, YEAR_BARS),
        period="–".join(map(str, sorted({min(dated), max(dated)}))) if dated else "",
        design=wording.design(answer.best_design),
        harms="; ".join(_reported(answer)[:4]),
        badges=[*badges_of(answer), *unlisted_badges(answer.concept)],
        new=len(new & {*tally.supporting, *tally.against, *tally.studied}) if new else 0,
        trials=str(findings.count) if findings.trials else "",
        best=findings.best,
    )
