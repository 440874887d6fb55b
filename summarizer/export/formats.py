"""A summary in each format that it can be taken away in."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from summarizer.errors import SemMedError
from summarizer.export.naming import with_familiar_names
from summarizer.export.results_output import results_to_csv
from summarizer.export.summary_csv import summary_to_csv
from summarizer.export.summary_json import summary_to_dict
from summarizer.export.summary_ris import summary_to_ris
from summarizer.export.summary_text import summary_to_text
from summarizer.records import Summary
from summarizer.vocabulary import Vocabulary

NOTICE = (
    "Claims are machine-read from abstracts and are not clinical advice. Every number is one "
    "paper's own, and nothing is pooled; approval, dose and interactions are not checked."
)
CREDIT = "PubMed and MeSH data: Courtesy of the U.S. National Library of Medicine."


class Format(NamedTuple):
    """`encoding` is for a download: Excel reads UTF-8 only after a byte-order mark."""

    label: str
    media_type: str
    suffix: str
    write: Callable[[Summary, Sequence[str]], str]
    encoding: str = "utf-8"


def write(
    summary: Summary,
    vocabulary: Vocabulary,
    format: str,
    provenance: Sequence[str] = (),
    formats: Mapping[str, Format] | None = None,
) -> str:
    """`provenance` says what was searched. It and the notice stand in every format."""
    formats = formats or FORMATS
    if format not in formats:
        raise SemMedError(f"there is no format {format!r}; choose from {', '.join(formats)}")
    return formats[format].write(with_familiar_names(summary, vocabulary), provenance)


def _notes(provenance: Sequence[str]) -> list[str]:
    return [*provenance, NOTICE, CREDIT]


def _json(summary: Summary, provenance: Sequence[str]) -> str:
    extras = {"provenance": list(provenance), "notice": NOTICE, "credit": CREDIT}
    return json.dumps(summary_to_dict(summary) | extras) + "\n"


def _csv(summary: Summary, provenance: Sequence[str]) -> str:
    return summary_to_csv(summary, _notes(provenance))


def _results(summary: Summary, provenance: Sequence[str]) -> str:
    return results_to_csv(summary, _notes(provenance))


def _ris(summary: Summary, provenance: Sequence[str]) -> str:
    return summary_to_ris(summary, _notes(provenance))


# This imports late, which spares the other formats a slow start.
def _graphml(summary: Summary, provenance: Sequence[str]) -> str:
    from summarizer.export.summary_graphml import summary_to_graphml

    return summary_to_graphml(summary, _notes(provenance))


FORMATS = {
    "text": Format("Text", "text/plain", ".txt", summary_to_text),
    "json": Format("JSON", "application/json", ".json", _json),
    "csv": Format("CSV", "text/csv", ".csv", _csv, "utf-8-sig"),
    "results": Format("Results", "text/csv", "-results.csv", _results, "utf-8-sig"),
    "ris": Format("RIS", "application/x-research-info-systems", ".ris", _ris),
    "graphml": Format("GraphML", "application/graphml+xml", ".graphml", _graphml),
}
