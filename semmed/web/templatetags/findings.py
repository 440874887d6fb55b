"""What the trials found: the summary of findings, and what to read first."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html

from semmed.web import forest, wording
from semmed.web.evidence import Selection
from summarizer.appraisal.identity import registry_link
from summarizer.records import Answer, Comparison, Summary
from summarizer.summary.answers.comparisons import findings_between
from summarizer.summary.findings.finding import Finding
from summarizer.summary.findings.landmarks import landmarks
from summarizer.summary.findings.table import Findings, Outcome, findings_of

register = template.Library()
register.filter("registry_link", registry_link)

OPENING_ROWS = 6
OPENING_ROWS_AN_OUTCOME = 3


class Section(NamedTuple):
    """`rest` is folded away, and holds `more` rows."""

    title: str
    first: list[forest.Block]
    rest: list[forest.Block]
    more: int


@register.inclusion_tag("web/findings/table.html")
def findings_table(selection: Selection, summary: Summary, shared: bool = True) -> dict[str, Any]:
    pairs = (c for c in summary.comparisons if f"pair:{c.first.id}|{c.second.id}" == selection.key)
    if pair := next(pairs, None):
        names = wording.familiar(pair.first), wording.familiar(pair.second)
        return _table(findings_between(pair), *names) | {"shared": shared}
    if len({edge.subject.id for edge in selection.edges}) != 1 or not (
        selection.answer or len(selection.edges) == 1
    ):
        return {}
    name = wording.familiar(selection.edges[0].subject)
    return _table(findings_of(selection.edges), name, "the other arm") | {"shared": shared}


@register.inclusion_tag("web/findings/printed.html")
def findings_printed(answer: Answer) -> dict[str, Any]:
    findings = findings_of(answer.edges)
    name = wording.familiar(answer.edges[0].subject) if findings.all else ""
    return _table(findings, name, "the other arm")


@register.inclusion_tag("web/findings/landmarks.html")
def read_first(summary: Summary) -> dict[str, Any]:
    return landmarks(summary)._asdict()


@register.filter
def won_on(pair: Comparison) -> list[tuple[str, str]]:
    """Each winner's name, with the outcomes on which it won."""
    sides = (pair.first, pair.first_better), (pair.second, pair.second_better)
    return [
        (wording.familiar(concept), "; ".join(outcomes))
        for concept, pmids in sides
        if (outcomes := dict.fromkeys(filter(None, map(pair.outcomes.get, pmids))))
    ]


@register.filter
def per_thousand(difference: int) -> str:
    return f"{abs(difference):,} {'more' if difference > 0 else 'fewer'} per 1,000"


@register.filter
def with_whole_interval(finding: Finding) -> str:
    """Its words, marked so that no line ends within the estimate."""
    before, estimate, after = str(finding).rpartition(finding.estimate)
    return format_html("{}<span>{}</span>{}", before, estimate, after)


def _table(findings: Findings, name: str, other: str) -> dict[str, Any]:
    parts = {
        "Against placebo or usual care": findings.benefits(controlled=True),
        "Against another treatment, or one not named": findings.benefits(controlled=False),
        "Harms": findings.harms(),
    }
    sections = [_section(title, outcomes) for title, outcomes in parts.items() if outcomes]
    return {"findings": findings, "sections": sections, "name": name, "other": other}


def _section(title: str, outcomes: Sequence[Outcome]) -> Section:
    """Opens on main reports. Subgroups and later reports wait with the rest, under their trial."""
    first, rest, room = [], [], OPENING_ROWS
    has_main = any(not f.is_secondary for outcome in outcomes for f in outcome.findings)
    for name, findings in outcomes:
        main = [finding for finding in findings if not (has_main and finding.is_secondary)]
        shown = main[: min(room, OPENING_ROWS_AN_OUTCOME)]
        room -= len(shown)
        first.append(Outcome(name, shown))
        rest.append(Outcome(name, [f for f in findings if not any(f is one for one in shown)]))
    opening, folded = (
        list(forest.blocks([o for o in part if o.findings])) for part in (first, rest)
    )
    return Section(title, opening, folded, sum(len(block.rows) for block in folded))
