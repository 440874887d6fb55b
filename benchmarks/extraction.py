"""The built-in extractor: accuracy, speed against spaCy, memory, start-up and growth with length.

SEMMED_BENCH_SPACY names a Python interpreter that has spaCy and `en_core_web_sm`. Speed is
measured on every fourth abstract of the corpus, or on all with `--whole-corpus`.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.common import DATA, SEMMED, report, score
from benchmarks.linking import installed_vocabulary
from summarizer.extraction.builtin import BuiltinExtractor
from summarizer.formats import read_citations
from summarizer.records import Citation, Section
from summarizer.tables import read_table

READING = Path(__file__).with_name("extraction_reading.tsv")
SPACY_ABSTRACTS = 400
_SPACY = """
import json, sys, time, spacy
nlp, texts = spacy.load("en_core_web_sm"), json.load(sys.stdin)
start = time.process_time()
for _ in nlp.pipe(texts):
    pass
print(time.process_time() - start)
"""


def accuracy() -> None:
    gold, target = score("predications"), "F1 >= .52 at precision >= .60"
    report("SemRep gold standard, clinical predicates", gold.pop("clinical"), target)
    report("SemRep gold standard, all predicates", gold, target)
    report("BC5CDR, chemical causes disease", score("cdr")["causes"], "F1 >= .50 at P >= .65")
    report("Clinical statements", score("sentences"), "32 of 32")


def reading(extractor: BuiltinExtractor, citations: Sequence[Citation]) -> None:
    """The recorded verdicts, and how many of their predications are still made."""
    rows = read_table(READING)
    pmids = {row["pmid"] for row in rows}
    made = {
        (extraction.citation.pmid, str(p.subject.start), p.predicate, str(p.object.start))
        for extraction in extractor.extract(c for c in citations if c.pmid in pmids)
        for p in extraction.predications
    }
    right = sum(row["verdict"] == "right" for row in rows)
    kept = sum((r["pmid"], r["subject"], r["predicate"], r["object"]) in made for r in rows)
    figure = f"{right} of {len(rows)} right; {kept} are still extracted"
    report("Random asserted TREATS and PREVENTS (model-labelled)", figure, ">= 85%")


def seconds_for(extractor: BuiltinExtractor, citations: Sequence[Citation]) -> float:
    start = time.process_time()
    errors = [e.error for e in extractor.extract(citations) if e.error]
    if errors:
        sys.exit(f"{len(errors)} citations failed, the first with {errors[0]}")
    return time.process_time() - start


def speed(extractor: BuiltinExtractor, citations: Sequence[Citation]) -> None:
    rate = len(citations) / seconds_for(extractor, citations)
    report(f"Abstracts a CPU second, over {len(citations):,}", f"{rate:.0f}")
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
    report("Times faster than spaCy", f"{rate / spacy_rate:.1f}", ">= 10")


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
    report("Peak memory of `semmed extract` on 2,300 citations, MB", megabytes, "<= 500")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole-corpus", action="store_true")
    step = 1 if parser.parse_args().whole_corpus else 4
    command_line()
    accuracy()
    extractor = BuiltinExtractor(installed_vocabulary())
    corpus = list(read_citations(DATA / "corpus.nbib.gz"))
    citations = [citation for citation in corpus if citation.abstract]
    speed(extractor, citations[::step])
    reading(extractor, corpus)
    growth(extractor, citations)


if __name__ == "__main__":
    main()
