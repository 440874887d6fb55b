"""From an extraction to its results."""

from typing import cast

from summarizer.records import Extraction, Measure, Result
from summarizer.text.sentences import sentences
from summarizer.text.statistics import estimates


def read_results(extraction: Extraction) -> list[Result]:
    return [
        Result(
            sentence,
            measure=cast(Measure, found.kind),
            estimate=found.value,
            low=found.low,
            high=found.high,
            level=found.level,
        )
        for sentence in sentences(extraction.citation)
        for found in estimates(sentence.text)
        if found.is_sound and found.kind in ("HR", "RR", "OR", "RD", "MD", "SMD", "RRR")
    ]
