"""A summary as the JSON of the command line and the API."""

from collections.abc import Iterator
from typing import Any

from summarizer.export.results_output import findings_to_dict
from summarizer.export.safety_json import safety_of
from summarizer.records import Answer, Comparison, Edge, Summary, Tally
from summarizer.summary.answers.warnings import as_stated, stated_as

Json = dict[str, Any]


def summary_to_dict(summary: Summary) -> Json:
    return {
        "seed": summary.seeds[0]._asdict() if summary.seeds else None,
        "seeds": [seed._asdict() for seed in summary.seeds],
        "narrower": [concept._asdict() for concept in summary.narrower],
        "view": summary.view,
        "found_view": summary.found_view,
        "method": summary.method,
        "citations": summary.citations,
        "included": summary.included,
        "years": list(summary.years) if summary.years else None,
        "background": summary.background,
        "warnings": list(summary.warnings),
        "stages": dict(summary.stages),
        "patterns": [pattern._asdict() for pattern in summary.patterns],
        "answers": [_answer(a) | safety_of(a, summary.found_view) for a in summary.answers],
        "unsupported": [_answer(a) | safety_of(a, summary.found_view) for a in summary.unsupported],
        "edges": [named for edge in summary.edges for named in _as_named(edge)],
        "comparisons": list(map(_comparison, summary.comparisons)),
    }


def _tally(tally: Tally) -> Json:
    return {
        "for": list(tally.supporting),
        "against": list(tally.against),
        "studied": list(tally.studied),
        "retracted": list(tally.retracted),
    }


def _as_named(edge: Edge) -> Iterator[Json]:
    """An edge for each concept that the sentences named, so a narrower one keeps its own name."""
    for named in edge.named or (edge,):
        yield {
            "subject": named.subject._asdict(),
            "predicate": named.predicate,
            "object": named.object._asdict(),
            **_tally(named.tally),
            "contested": named.contested,
            "warnings": sorted({stated_as(item.predication) for item in named.evidence} - {""}),
        }


def _answer(answer: Answer) -> Json:
    return {
        **answer.concept._asdict(),
        **_tally(answer.tally),
        "score": answer.score,
        "parts": dict(answer.parts),
        "group": answer.group,
        "best_design": answer.best_design,
        "limited": "limited" in answer.flags,
        "flags": list(answer.flags),
        "papers_by_year": {str(year): count for year, count in answer.papers_by_year.items()},
        "harms": [named for edge in answer.harms for named in _as_named(as_stated(edge))],
        **findings_to_dict(answer),
    }


def _comparison(comparison: Comparison) -> Json:
    return {
        "first": comparison.first._asdict(),
        "second": comparison.second._asdict(),
        "first_better": list(comparison.first_better),
        "second_better": list(comparison.second_better),
        "no_difference": list(comparison.no_difference),
        "compared": list(comparison.compared),
        "outcomes": dict(comparison.outcomes),
    }
