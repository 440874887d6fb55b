"""The strip above a summary: the reply to the question, and in whom the answers hold."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.http import urlencode

from semmed import runtime, searches
from semmed.web.forms import ANYONE, OptionsForm
from semmed.web.results import Result
from summarizer.questions.reply import Line, reply
from summarizer.records import Summary
from summarizer.summary.cautions import population_note
from summarizer.summary.populations import GROUPS


class Shown(NamedTuple):
    """`key` selects what was found. With none, `papers` is the address of those that name it."""

    line: Line
    key: str
    papers: str


def strip(result: Result, parameters: QueryDict) -> dict[str, Any]:
    """The context of `reply.html`."""
    summary, options = result.summary, options_in(parameters)
    lines = [
        Shown(line, _key(line), papers_address(options, naming=[c.id for c in line.concepts]))
        for line in reply(summary, runtime.vocabulary())
    ]
    standings = {
        name: {"count": len(pmids), "address": papers_address(options, list=name)}
        for name, pmids in summary.standings.items()
    }
    return {
        "lines": lines,
        "opening": next((shown.key for shown in lines if shown.key), ""),
        "standings": standings,
        "readings": searches.plan_of(result.search).readings,
        "groups": GROUPS,
        "anyone": ANYONE,
        "missed": papers_address(options),
    }


def said_in_strip(summary: Summary) -> list[str]:
    """The warnings that need not be shown again."""
    return [population_note(summary.populations, summary.standings)] if summary.standings else []


def options_in(parameters: QueryDict) -> list[tuple[str, str]]:
    """The part of an address that the summary depends on."""
    names = ("seed", *OptionsForm.base_fields)
    return [(name, value) for name in names for value in parameters.getlist(name)]


def papers_address(options: Iterable[tuple[str, str]], **which: str | list[str]) -> str:
    return f"papers?{urlencode([*options, *which.items()], doseq=True)}"


def _key(line: Line) -> str:
    if line.comparison:
        return f"pair:{line.comparison.first.id}|{line.comparison.second.id}"
    if not line.answers:
        return ""
    best = line.answers[0]
    is_class = runtime.vocabulary().is_class(line.concepts[0].id)
    if is_class and len(line.answers) > 1 and all(a.group == best.group for a in line.answers):
        return f"class:{best.group}"
    own = next((answer for answer in line.answers if answer.concept == line.concepts[0]), best)
    return f"node:{own.concept.id}"
