"""Results as JSON, and as a spreadsheet with one row a result."""

import csv
import io
from collections.abc import Sequence
from math import log
from statistics import NormalDist
from typing import Any

from summarizer.export.summary_csv import safe_cell
from summarizer.records import Answer, Result, Summary
from summarizer.summary.answers.warnings import warnings_of
from summarizer.summary.findings.finding import RATIOS, Finding
from summarizer.summary.findings.table import findings_of

Json = dict[str, Any]

USUAL_LEVEL = 95
_COLUMNS = (
    *("answer", "answer_id", "answer_arm", "study", "registrations", "pmid", "year", "design"),
    *("size", "secondary_report", "subgroup", "intervention", "comparator", "outcome"),
    *("primary", "harm", "measure", "estimate", "low", "high", "level", "log_estimate"),
    *("standard_error", "rate_intervention", "rate_comparator", "per_1000", "favours"),
    *("sentence", "seed", "notes", "warnings"),
)


def findings_to_dict(answer: Answer) -> Json:
    findings = findings_of(answer.edges)
    return {
        "trials": [
            {
                "name": trial.name,
                "registrations": list(trial.registrations),
                "size": trial.size,
                "pmids": [paper.citation.pmid for paper in trial.papers],
            }
            for trial in findings.trials
        ],
        "people": findings.count.people,
        "best_result": findings.best.key if findings.best else None,
        "results": list(map(finding_to_dict, findings.all)),
    }


def finding_to_dict(finding: Finding) -> Json:
    result = finding.result
    return result._asdict() | {
        "key": finding.key,
        "pmid": finding.paper.citation.pmid,
        "study": finding.study.name,
        "answer_arm": "intervention" if finding.side > 0 else "comparator",
        "secondary_report": finding.is_secondary,
        "rates": list(result.rates) if result.rates else None,
        "per_1000": finding.per_thousand,
        "sentence": result.sentence.text,
    }


def results_to_csv(summary: Summary, notes: Sequence[str]) -> str:
    """The notes fill a column, since a line above or below the table would break it."""
    common = {"seed": "; ".join(seed.name for seed in summary.seeds), "notes": " | ".join(notes)}
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    answers = *summary.answers, *summary.unsupported
    rows = [_row(a, finding) for a in answers for finding in findings_of(a.edges).all]
    for row in rows or [{}]:
        writer.writerow({column: safe_cell(value) for column, value in (row | common).items()})
    return output.getvalue()


def for_meta_analysis(result: Result) -> tuple[float | None, float | None]:
    """A ratio's logarithm and that logarithm's standard error; a difference's own standard error.

    The error is the interval's width over twice the normal quantile of its level.
    """
    if result.estimate is None or result.low is None or result.high is None:
        return None, None
    numbers = result.estimate, result.low, result.high
    is_ratio = result.measure in RATIOS or result.measure == "RRR"
    if result.measure == "RRR":
        numbers = 1 - result.estimate / 100, 1 - result.high / 100, 1 - result.low / 100
    if result.measure == "OTHER" or (is_ratio and numbers[1] <= 0):
        return None, None
    value, low, high = map(log, numbers) if is_ratio else numbers
    quantile = NormalDist().inv_cdf(0.5 + (result.level or USUAL_LEVEL) / 200)
    return round(value, 6) if is_ratio else None, round((high - low) / (2 * quantile), 6)


def _row(answer: Answer, finding: Finding) -> Json:
    paper, rates = finding.paper, finding.result.rates or (None, None)
    logarithm, error = for_meta_analysis(finding.result)
    return finding_to_dict(finding) | {
        "answer": answer.concept.name,
        "answer_id": answer.concept.id,
        "warnings": " | ".join(map(str, warnings_of(answer))),
        "registrations": "; ".join(finding.study.registrations),
        "year": paper.citation.year,
        "design": paper.study.design,
        "size": paper.study.size,
        "log_estimate": logarithm,
        "standard_error": error,
        "rate_intervention": rates[0],
        "rate_comparator": rates[1],
    }
