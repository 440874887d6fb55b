"""What a summary comes to at a glance, and how it was arrived at."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from semmed.web.evidence import Selection
from semmed.web.listing import Row, year_bars
from semmed.web.shelves import failed_title, failures
from summarizer.records import Summary
from summarizer.summary import FORMULA, METHODS, SCORE_PARTS, STAGES
from summarizer.vocabulary.semantic_types import type_name

GLANCE_ROWS = 6
PATTERNS_A_TIER = 15
EVIDENCE_YEAR_BARS = 40
_DISPUTED = {"contested", "divided"}


class Glance(NamedTuple):
    """The last `more` rows are shown on request."""

    heading: str
    rows: Sequence[Row]
    more: int


class Years(NamedTuple):
    """`papers` is an SVG path, and `described` the same in words."""

    first: int
    last: int
    papers: str
    described: str


def glance(answers: Sequence[Row], unsupported: Sequence[Row], view: str) -> list[Glance]:
    everything = *answers, *unsupported
    sections = {
        "Best supported": answers[:GLANCE_ROWS],
        "Safety warnings": [row for row in everything if row.warnings],
        "Contested or divided": [row for row in everything if _DISPUTED & {*row.answer.flags}],
        failed_title(view): failures(unsupported),
    }
    return [
        Glance(heading, rows, max(0, len(rows) - GLANCE_ROWS))
        for heading, rows in sections.items()
        if rows
    ]


def by_year(selection: Selection, summary: Summary) -> Years | None:
    citations = {
        card.paper.citation.pmid: card.paper.citation
        for group in selection.groups
        for card in group.cards
    }
    counts = Counter(c.year for c in citations.values() if c.year and not c.retracted)
    if not summary.years or summary.years[0] == summary.years[1] or counts.total() < 2:
        return None
    described = ", ".join(f"{year}: {count}" for year, count in sorted(counts.items()))
    return Years(*summary.years, year_bars(counts, summary.years, EVIDENCE_YEAR_BARS), described)


def why(summary: Summary) -> dict[str, Any]:
    most = max([1, *summary.stages.values()])
    stages = [
        (STAGES[name], count, round(100 * count / most, 1))
        for name, count in summary.stages.items()
    ]
    parts = summary.answers[0].parts if summary.answers else {}
    return {
        "stages": stages,
        "method": METHODS[summary.method],
        "formula": FORMULA if len(parts) > 1 else "",
        "score_parts": [SCORE_PARTS[name] for name in parts],
        "tiers": [_tier(summary, tier) for tier in ("relevance", "connectivity")],
    }


def _tier(summary: Summary, tier: str) -> dict[str, Any]:
    patterns = [pattern for pattern in summary.patterns if pattern.tier == tier]
    patterns.sort(key=lambda pattern: (not pattern.kept, -pattern.combo))
    shown = [
        (type_name(p.subject_type), type_name(p.object_type), p) for p in patterns[:PATTERNS_A_TIER]
    ]
    return {"name": STAGES[tier].label, "count": len(patterns), "patterns": shown}
