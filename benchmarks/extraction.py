"""The built-in extractor: accuracy, speed against spaCy, memory, start-up and growth with length.

SEMMED_BENCH_SPACY names a Python interpreter that has spaCy and `en_core_web_sm`.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import extraction_accuracy
from benchmarks.common import DATA, SEMMED, report
from benchmarks.linking import installed_vocabulary
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.formats import read_citations
from summarizer.records import Citation, Section

CORPUS = DATA / "corpus.nbib.gz"
SPACY_ABSTRACTS = 400
_SPACY = """
import json, sys, time, spacy
nlp, texts = spacy.load("en_core_web_sm"), json.load(sys.stdin)
start = time.process_time()
for _ in nlp.pipe(texts):
    pass
print(time.process_time() - start)
"""


def seconds_for(extractor: BuiltinExtractor, citations: Sequence[Citation]) -> float:
    start = time.process_time()
    errors = [e.error for e in extractor.extract(citations) if e.error]
    if errors:
        sys.exit(f"{len(errors)} citations failed, the first with {errors[0]}")
    return time.process_time() - start


def timed(command: Sequence[str | Path]) -> tuple[float, float]:
    """Seconds by the clock, and of CPU time in the command and all its processes."""
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4])


def speed(citations: Sequence[Citation]) -> None:
    clock, cpu = timed([*SEMMED, "extract", CORPUS, "--format", "jsonl"])
    rates = len(citations) / clock, len(citations) / cpu
    report("Abstracts a second as a whole process: clock, CPU", "{:.0f}, {:.0f}".format(*rates))
    interpreter = os.environ.get("SEMMED_BENCH_SPACY")
    if not interpreter:
        report("Against spaCy", "not measured: set SEMMED_BENCH_SPACY")
        return
    texts = [citation.text for citation in citations[:: len(citations) // SPACY_ABSTRACTS]]
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [interpreter, "-c", _SPACY]
    seconds = subprocess.check_output(command, input=json.dumps(texts), text=True, env=one_thread)
    spacy_rate = len(texts) / float(seconds)
    report(f"spaCy en_core_web_sm, abstracts a CPU second, over {len(texts)}", f"{spacy_rate:.1f}")
    times = ", ".join(f"{rate / spacy_rate:.1f}" for rate in rates)
    report("Times faster than spaCy: clock, CPU", times, ">= 12")


def growth(extractor: BuiltinExtractor, citations: Sequence[Citation]) -> None:
    words = " ".join(citation.text for citation in citations[:1500]).split()
    shapes: dict[str, Callable[[int], str]] = {
        "running text": lambda count: " ".join(words[:count]),
        "one sentence": lambda count: " ".join(words[:count]).replace(".", ","),
        "a list of drugs": lambda count: "aspirin, heparin, " * (count // 2) + "treat pain.",
    }
    for name, text in shapes.items():
        short, long = (
            seconds_for(extractor, [Citation("1", abstract=(Section("", text(count)),))])
            for count in (50_000, 200_000)
        )
        report(f"CPU seconds for 50,000 and 200,000 words of {name}", f"{short:.2f}, {long:.2f}")


def command_line() -> None:
    """Runs first, so that the largest child process so far is the one measured."""
    with tempfile.TemporaryDirectory() as scratch:
        one = Path(scratch, "one.nbib")
        one.write_text("PMID- 1\nTI  - Metformin in type 2 diabetes.\n", encoding="utf-8")
        start = time.perf_counter()
        subprocess.run([*SEMMED, "extract", one], stdout=subprocess.DEVNULL, check=True)
    report(
        "`semmed extract` on one citation, seconds", f"{time.perf_counter() - start:.2f}", "<= 2"
    )
    topic = DATA / "topics/hypertension/citations.nbib.gz"
    subprocess.run([*SEMMED, "extract", topic], stdout=subprocess.DEVNULL, check=True)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    report("Peak memory of a process of `semmed extract`, 2,300 citations, MB", megabytes, "<= 500")


def main() -> None:
    command_line()
    extraction_accuracy.main()
    citations = [citation for citation in read_citations(CORPUS) if citation.abstract]
    speed(citations)
    growth(BuiltinExtractor(installed_vocabulary()), citations)


if __name__ == "__main__":
    main()
