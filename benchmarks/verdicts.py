"""The judge: the page's verdicts, large trials by their primary end point, and speed.

SEMMED_BENCH_SPACY names a Python interpreter that has spaCy and `en_core_web_sm`.
"""

import json
import os
import resource
import subprocess
from collections import defaultdict
from pathlib import Path

import summarizer
from benchmarks.common import DATA, SEMMED, report, score
from benchmarks.linking import installed_vocabulary
from summarizer.export.appraisal_output import appraisal_to_dict
from summarizer.formats import read_citations
from summarizer.tables import read_table

LARGE_TRIALS = Path(__file__).with_name("large_trials.tsv")
SCORED = DATA / "verdicts/citations.nbib.gz"
_SPACY = "import json, sys, spacy; list(spacy.load('en_core_web_sm').pipe(json.load(sys.stdin)))"


def accuracy() -> None:
    figures = score("verdicts")
    report("Verdicts for", figures["for"], "P ≥ .85, R ≥ .68")
    report("Verdicts against", figures["against"], "P ≥ .70, R ≥ .55")
    report("Against, shown as for", figures["against_shown_as_for"], "≤ .08")
    report("Treatments outside the vocabulary, found", figures["unlinked_found"], "≥ .40")
    report("Answers that match no labelled candidate", figures["unjudged"], "≤ 20")


def large_trials() -> None:
    labels = {row["pmid"]: row["end_point"] for row in read_table(LARGE_TRIALS)}
    citations = [c for c in read_citations(DATA / "corpus.nbib.gz") if c.pmid in labels]
    vocabulary, readings = installed_vocabulary(), defaultdict(list)
    for paper in summarizer.appraise(summarizer.extract(citations, vocabulary), vocabulary):
        stances = {verdict["stance"] for verdict in appraisal_to_dict(paper)["verdicts"]}
        reading = "against" if "against" in stances else "only for" if "for" in stances else ""
        readings[labels[paper.citation.pmid]].append(reading)
    for end_point, reading, target in (
        ("missed", "against", "≥ 70%"),
        ("missed", "only for", "≤ 14%"),
        ("met", "only for", "≥ 82%"),
        ("met", "against", ""),
    ):
        count, total = readings[end_point].count(reading), len(readings[end_point])
        measure = f"Large trials that {end_point} their end point, read as {reading}"
        report(measure, f"{count} of {total}, {count / total:.0%}", target)


def speed() -> None:
    texts = [citation.text for citation in read_citations(SCORED)]
    ours = cpu_seconds([*SEMMED, "extract", str(SCORED), "--appraise", "--format", "jsonl"])
    report(f"extract --appraise on {len(texts)} abstracts, whole process", f"{ours:.1f} CPU s")
    if interpreter := os.environ.get("SEMMED_BENCH_SPACY"):
        theirs = cpu_seconds([interpreter, "-c", _SPACY], json.dumps(texts))
        report("spaCy en_core_web_sm on the same", f"{theirs:.1f} CPU s", "slower than ours")
    else:
        report("Against spaCy", "not measured: set SEMMED_BENCH_SPACY")


def cpu_seconds(command: list[str], given: str = "") -> float:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.check_output(command, input=given, text=True, env=one_thread)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    accuracy()
    large_trials()
    speed()
