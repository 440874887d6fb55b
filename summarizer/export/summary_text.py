"""A summary for a person at a terminal."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from summarizer.records import Answer, Comparison, Summary
from summarizer.summary import DESIGNS, FLAGS, METHODS, VIEWS
from summarizer.summary.answers.warnings import warnings_of
from summarizer.summary.details import details_of
from summarizer.summary.findings.table import findings_of

_WIDTH = 100
_NAME_WIDTH = 40
_SHOWN_ANSWERS = 40
_SHOWN_APART = 10
_SHOWN_HARMS = 3
_CAVEAT = (
    "Counts are of papers, not of effect size. Claims are machine-read from abstracts and are not"
    " clinical advice; approval, dose and interactions are not checked."
)


def summary_to_text(summary: Summary, provenance: Sequence[str] = ()) -> str:
    """Warnings are left to the caller, which prints them apart from the result."""
    answers = summary.answers
    blocks = [
        [*_heading(summary), *provenance],
        list(_by_group(answers[:_SHOWN_ANSWERS], summary.found_view)) or ["No answers."],
        _more(len(answers) - _SHOWN_ANSWERS),
        _titled(
            "Listed apart: mostly failed, weak or only studied",
            _rows(_apart(summary.unsupported), summary.found_view),
        ),
        _titled("Head to head", map(_comparison, summary.comparisons[:_SHOWN_APART])),
        textwrap.wrap(_CAVEAT, _WIDTH),
    ]
    lines = (line for block in blocks if block for line in (*block, ""))
    # A name from a file must not steer the terminal.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _heading(summary: Summary) -> Iterator[str]:
    seeds = " + ".join(seed.name for seed in summary.seeds) or "No seed"
    view = VIEWS[summary.found_view].label + " (found)" * (summary.found_view != summary.view)
    yield f"{seeds} · {view} · {METHODS[summary.method].label} method"
    papers = f"{summary.citations:,} citation{'s' * (summary.citations != 1)}"
    if summary.included < summary.citations:
        papers = f"{summary.included:,} of {papers} pass the filters"
    yield papers + (f", {'–'.join(map(str, sorted(set(summary.years))))}" if summary.years else "")
    if summary.narrower:
        names = "; ".join(concept.name for concept in summary.narrower)
        yield textwrap.shorten(f"Includes: {names}", _WIDTH, placeholder=" …")
    yield f"Background: {summary.background}"


def _by_group(answers: Sequence[Answer], view: str) -> Iterator[str]:
    groups: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        groups[answer.group].append(answer)
    if groups:
        yield f"{'':{_NAME_WIDTH + 2}}  for against studied  best design"
    for group, members in groups.items():
        yield from _titled(group, _rows(members, view))


def _apart(unsupported: Sequence[Answer]) -> list[Answer]:
    by_papers = sorted(unsupported, key=lambda a: (-len(a.tally.against), -len(a.tally.studied)))
    return by_papers[:_SHOWN_APART]


def _rows(answers: Iterable[Answer], view: str) -> Iterator[str]:
    for answer in answers:
        tally = answer.tally
        notes = [FLAGS[flag].label.lower() for flag in answer.flags]
        notes += [f"{len(tally.retracted)} retracted"] * bool(tally.retracted)
        counts = f"{len(tally.supporting):5}{len(tally.against):8}{len(tally.studied):8}"
        design = DESIGNS[answer.best_design] + (f" ({', '.join(notes)})" if notes else "")
        name = answer.concept.name
        if len(name) > _NAME_WIDTH:
            yield f"  {name}"
            name = ""
        yield f"  {name:{_NAME_WIDTH}}{counts}  {design}"
        yield from (f"      {line}" for line in _findings(answer))
        if harms := _harms(answer):
            yield f"      reported harms: {'; '.join(harms[:_SHOWN_HARMS])}"
        if conditions := _contraindications(answer):
            yield f"      said to be contraindicated in: {'; '.join(conditions)}"
        others = (w for w in warnings_of(answer) if w.flag != "contraindicated")
        yield from (f"      warning: {warning}" for warning in others)
        yield from (f"      {detail}" for detail in islice(details_of(answer, view), 2))


def _findings(answer: Answer) -> list[str]:
    findings = findings_of(answer.edges)
    told = [str(findings.count)] * bool(findings.trials) + [str(findings.best)] * bool(
        findings.best
    )
    return textwrap.wrap(". ".join(told), _WIDTH - 6)


def _harms(answer: Answer) -> list[str]:
    """Each harm once, whether it is said to be caused or predisposed to, with its papers."""
    pmids: dict[str, set[str]] = defaultdict(set)
    for edge in answer.harms:
        pmids[edge.object.name].update(edge.tally.supporting)
    return [f"{name} {len(papers)}" for name, papers in pmids.items() if papers]


def _contraindications(answer: Answer) -> list[str]:
    return sorted(
        {
            edge.object.name
            for edge in answer.harms
            if any(item.predication.qualifier == "contraindicated" for item in edge.evidence)
        }
    )


def _comparison(c: Comparison) -> str:
    outcomes = {
        f"favour {c.first.name}": c.first_better,
        f"favour {c.second.name}": c.second_better,
        "no difference": c.no_difference,
        "no verdict": c.compared,
    }
    found = ", ".join(f"{words} {len(pmids)}" for words, pmids in outcomes.items() if pmids)
    return f"  {c.first.name} v {c.second.name}: {found}"


def _titled(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return [title, *body] if body else []


def _more(count: int) -> list[str]:
    return [f"… and {count:,} more; --format csv lists them all."] if count > 0 else []
