"""How well results are read, and what reading them costs."""

import time
from collections.abc import Sequence
from dataclasses import replace

from benchmarks.common import DATA, report, score
from benchmarks.linking import installed_vocabulary
from summarizer.appraisal.identity import trial_of
from summarizer.appraisal.results import read_results
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.formats import read_citations
from summarizer.records import Extraction

SAMPLE_EVERY = 20
LENGTHS = 1, 4, 16


def cost(extractions: Sequence[Extraction]) -> float:
    """CPU milliseconds an abstract, once the patterns have been compiled."""
    for _ in range(2):
        started = time.process_time()
        for extraction in extractions:
            read_results(extraction)
            trial_of(extraction.citation)
    return 1000 * (time.process_time() - started) / len(extractions)


def main() -> None:
    figures = score("results")
    for part in ("estimates", "fields", "harms", "size"):
        report(f"Results: {part}", figures[part])
    extractor = BuiltinExtractor(installed_vocabulary())
    for name, every in (("corpus.nbib.gz", SAMPLE_EVERY), ("results/citations.nbib.gz", 1)):
        citations = list(read_citations(DATA / name))[::every]
        report(f"CPU an abstract of {name}", f"{cost(list(extractor.extract(citations))):.2f} ms")
    for times in LENGTHS:
        longer = [replace(c, abstract=c.abstract * times) for c in citations[:20]]
        each = cost(list(extractor.extract(longer))) / times
        report(f"CPU for each copy, with an abstract repeated {times} times", f"{each:.2f} ms")


if __name__ == "__main__":
    main()
