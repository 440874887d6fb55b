"""Summaries: every method against the references, the study readers, and speed."""

import csv
import gzip
import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

import django

from benchmarks.common import DATA, report
from summarizer.appraisal.designs import design_from_text
from summarizer.formats import read_citations
from summarizer.records import Citation, Options, Paper, Summary
from summarizer.summary import METHODS, Corpus, summarize, to_paper
from summarizer.text.significance import significance
from summarizer.vocabulary import Vocabulary

# As the scorer has it: a drug named in fewer citations is not expected.
MIN_CITATIONS_FOR_RECALL = 3
LARGE_SEARCH = 12_000
TARGETS = {"treatment": "F1 ≥ .85", "prevention": "F1 ≥ .79"}
Figures = tuple[float, float, float]


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    django.setup()
    from semmed import runtime
    from semmed.management.summary_files import read_papers

    topics = rows(DATA / "topics/topics.tsv")
    papers = {
        topic["topic"]: list(
            read_papers([DATA / "topics" / topic["topic"] / "citations.nbib.gz"], lambda _: None)
        )
        for topic in topics
    }
    methods(topics, papers, runtime.vocabulary())
    findings()
    citations = list(read_citations(DATA / "corpus.nbib.gz"))
    designs(citations)
    everything = (paper for own in papers.values() for paper in own)
    speed(topped_up(everything, citations, runtime.vocabulary()), runtime.vocabulary())


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def with_f1(precision: float, recall: float) -> Figures:
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def shown(figures: Iterable[float]) -> str:
    return "P {:.3f}  R {:.3f}  F1 {:.3f}".format(*figures)


def methods(
    topics: Sequence[dict[str, str]], papers: dict[str, list[Paper]], vocabulary: Vocabulary
) -> None:
    """The measure of `score.py summaries`, in one process so that five methods extract once."""
    results: dict[tuple[str, str], list[Figures]] = defaultdict(list)
    for topic in topics:
        name, view = topic["topic"], topic["view"]
        corpus = Corpus(papers[name], vocabulary)
        for method in METHODS:
            summary = summarize(corpus, Options((topic["seed_id"],), view, method))
            figures = judged(summary, rows(DATA / "topics" / name / "reference.tsv"))
            results[view, method].append(figures)
            if method == "evidence":
                report(f"Summary of {name}", shown(figures))
    for (view, method), own in results.items():
        target = TARGETS[view] if method == "evidence" else ""
        report(f"Summaries, {view}, {method}", shown(map(fmean, zip(*own, strict=True))), target)


def judged(summary: Summary, reference: Sequence[dict[str, str]]) -> Figures:
    listed = {answer.concept.id for answer in summary.answers} & {row["id"] for row in reference}
    good = {row["id"]: int(row["citations"]) for row in reference if row["established"] == "yes"}
    wanted = {id for id, citations in good.items() if citations >= MIN_CITATIONS_FOR_RECALL}
    return with_f1(len(listed & set(good)) / (len(listed) or 1), len(listed & wanted) / len(wanted))


def findings() -> None:
    with gzip.open(DATA / "trial-findings.jsonl.gz", "rt", encoding="utf-8") as lines:
        cases = [case for case in map(json.loads, lines) if case["split"] == "test"]
    for name, told, target in ("given the outcome", True, "≥ .88"), ("statement alone", False, ""):
        accuracy = fmean(
            (significance(case["evidence"], case["outcome"] * told) == "no-difference")
            == (case["finding"] == "no difference")
            for case in cases
        )
        report(f"No difference, {len(cases)} test statements, {name}", f"{accuracy:.3f}", target)


def typed_randomized(citation: Citation) -> bool:
    return "Randomized Controlled Trial" in citation.publication_types


def indexed_randomized(citation: Citation) -> bool:
    headings = {heading.name for heading in citation.headings}
    by_mesh = "Humans" in headings and headings & {"Random Allocation", "Double-Blind Method"}
    return typed_randomized(citation) or bool(by_mesh)


def designs(citations: Iterable[Citation]) -> None:
    """On odd PMIDs: the cues were written looking at the errors on even ones."""
    held_out = [
        citation
        for citation in citations
        if citation.abstract and citation.headings and int(citation.pmid) % 2
    ]
    typed = [citation for citation in held_out if citation.publication_types]
    randomized("publication type", typed, typed_randomized, "")
    randomized("publication type or MeSH", typed, indexed_randomized, "F1 ≥ .85")
    # Most records since 1980 have lost their publication types, so only recall can be judged.
    later = [c for c in held_out if (c.year or 0) >= 1980 and indexed_randomized(c)]
    recall = fmean(design_from_text(citation) == "rct" for citation in later)
    report(f"RCT from text, recall on {len(later):,} indexed since 1980", f"{recall:.3f}")


def randomized(
    by: str, citations: Sequence[Citation], is_rct: Callable[[Citation], bool], target: str
) -> None:
    wanted = {citation.pmid for citation in citations if is_rct(citation)}
    found = {citation.pmid for citation in citations if design_from_text(citation) == "rct"}
    right = len(wanted & found)
    figures = with_f1(right / len(found), right / len(wanted))
    report(
        f"RCT from text, against {by} ({len(wanted)} of {len(citations):,})", shown(figures), target
    )


def speed(papers: Sequence[Paper], vocabulary: Vocabulary) -> None:
    """The slowest of several requests, on even samples of the papers."""
    requests = [
        Options(("Hypertension",)),
        Options(("Heart Failure",), "auto", "combo"),
        Options(("Hypertension",), method="schema"),
        Options(("Hypertension",), method="baseline"),
        Options(("Enalapril",), "adverse-effects"),
        Options(("Hypertension",), year_from=1995, humans_only=True),
    ]
    for stride in 4, 2, 1:
        corpus = Corpus(papers[::stride], vocabulary)
        slowest = max(seconds(corpus, options) for options in requests)
        measure = f"New seed, view or filter over {len(corpus):,} citations"
        report(measure, f"{slowest:.2f} s", "under 1 s" * (stride == 1))


def topped_up(
    papers: Iterable[Paper], citations: Sequence[Citation], vocabulary: Vocabulary
) -> list[Paper]:
    """The topics' papers, and enough others to make a large search."""
    from semmed import runtime

    held = {paper.citation.pmid: paper for paper in papers}
    others = [c for c in citations if c.abstract and c.pmid not in held][::3]
    extractions = list(runtime.extractor().extract(others[: LARGE_SEARCH - len(held)]))
    started = time.process_time()
    appraised = [to_paper(extraction, vocabulary) for extraction in extractions]
    each = (time.process_time() - started) / len(appraised)
    report("Appraising one citation", f"{each * 1000:.2f} ms")
    return [*held.values(), *appraised]


def seconds(corpus: Corpus, options: Options) -> float:
    started = time.process_time()
    summarize(corpus, options)
    return time.process_time() - started


if __name__ == "__main__":
    main()
