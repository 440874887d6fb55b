"""The ranked list as a spreadsheet, a row an answer."""

import csv
import io
from collections.abc import Sequence

from summarizer.files.strings import spreadsheet_cell
from summarizer.records import Answer, Summary
from summarizer.summary.answers.warnings import warnings_of
from summarizer.summary.details import details_of
from summarizer.summary.withdrawals import withdrawn_seeds

_COLUMNS = (
    "rank",
    "list",
    "name",
    "id",
    "group",
    "for",
    "against",
    "studied",
    "best_design",
    "flags",
    "reported_harms",
    "pmids_for",
    "pmids_against",
    "pmids_studied",
    "pmids_retracted",
    "example_sentence",
    "example_stance",
    "example_pmid",
    "seed",
    "view",
    "method",
    "notes",
    "warnings",
    "details",
)


def summary_to_csv(summary: Summary, notes: Sequence[str]) -> str:
    """The notes fill a column, since a line above or below the table would break it."""
    common = {
        "seed": "; ".join(seed.name for seed in summary.seeds),
        "view": summary.found_view,
        "method": summary.method,
        "notes": " | ".join([*withdrawn_seeds(summary.seeds), *notes]),
    }
    rows = [
        {"rank": rank, "list": "answers", **_row(answer, summary.found_view)}
        for rank, answer in enumerate(summary.answers, 1)
    ]
    rows += [
        {"list": "unsupported", **_row(answer, summary.found_view)}
        for answer in summary.unsupported
    ]
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS)
    writer.writeheader()
    for row in rows or [{}]:
        writer.writerow({column: safe_cell(value) for column, value in (row | common).items()})
    return output.getvalue()


def safe_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    return spreadsheet_cell(value) if isinstance(value, str) else value


def _row(answer: Answer, view: str) -> dict[str, object]:
    tally = answer.tally
    row: dict[str, object] = {
        "name": answer.concept.name,
        "id": answer.concept.id,
        "group": answer.group,
        "for": len(tally.supporting),
        "against": len(tally.against),
        "studied": len(tally.studied),
        "best_design": answer.best_design,
        "flags": "; ".join(answer.flags),
        "reported_harms": "; ".join(
            f"{edge.predicate.lower()} {edge.object.name} ({len(edge.tally.supporting)})"
            for edge in answer.harms
            if edge.tally.supporting
        ),
        "warnings": " | ".join(map(str, warnings_of(answer))),
        "details": " | ".join(map(str, details_of(answer, view))),
        "pmids_for": "; ".join(tally.supporting),
        "pmids_against": "; ".join(tally.against),
        "pmids_studied": "; ".join(tally.studied),
        "pmids_retracted": "; ".join(tally.retracted),
    }
    for edge in answer.edges:
        for paper, predication, stance in edge.evidence:
            if paper.citation.pmid not in tally.retracted:
                return row | {
                    "example_sentence": predication.sentence.text,
                    "example_stance": stance,
                    "example_pmid": paper.citation.pmid,
                }
    return row
