"""An answer's warnings and details, as the JSON of the command line and the API."""

from typing import Any

from summarizer.records import Answer
from summarizer.summary.answers.warnings import warnings_of
from summarizer.summary.details import details_of


def safety_of(answer: Answer, view: str) -> dict[str, Any]:
    return {
        "warnings": [w._asdict() | {"pmids": list(w.pmids)} for w in warnings_of(answer)],
        "details": [
            {"text": text, "pmid": paper.citation.pmid, "sentence": sentence.text}
            for text, paper, sentence in details_of(answer, view)
        ],
    }
