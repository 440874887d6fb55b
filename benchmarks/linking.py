"""Concept linking: accuracy on BC5CDR, abbreviations on Ab3P, disambiguation, speed and memory."""

import gzip
import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from benchmarks.common import DATA, report
from summarizer.extraction.abbreviations import Definition, definitions
from summarizer.extraction.linking import Linker
from summarizer.formats import read_citations
from summarizer.records import Citation, Concept, Mention
from summarizer.vocabulary import Vocabulary, spelling

_START = """
import time
start = time.process_time()
from benchmarks.linking import Linker, installed_vocabulary
opening = time.process_time()
vocabulary = installed_vocabulary()
opened = time.process_time()
Linker(vocabulary).link("Metformin lowers HbA1c in type 2 diabetes.")
print(opened - opening, time.process_time() - start)
"""


def installed_vocabulary() -> Vocabulary:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "semmed.settings")
    from semmed import runtime

    return runtime.vocabulary()


def is_held_out(citation: Citation) -> bool:
    """One citation in five is in none of the counts that the vocabulary ships."""
    return citation.pmid.endswith(("0", "5"))


def defined_senses(
    text: str, mentions: Sequence[Mention]
) -> Iterator[tuple[Definition, Concept | None]]:
    """Each definition, with the concept that its whole long form names."""
    by_span = {(mention.start, mention.end): mention.concept for mention in mentions}
    for definition in definitions(text):
        spans = (span for span in by_span if span[0] <= definition.long_start < span[1])
        start, end = next(spans, (0, 0))
        if (start, end) == (definition.long_start, definition.long_end):
            yield definition, by_span[start, end]
        # A longer term around the long form hides what the long form alone means.
        elif not end or (start == definition.long_start and end < definition.long_end):
            yield definition, None


def cdr(linker: Linker, vocabulary: Vocabulary) -> None:
    """As the scorer counts: a labelled mention is right if a link that overlaps it has its id."""
    counts: Counter[str] = Counter()
    with gzip.open(DATA / "cdr/gold.jsonl.gz") as file:
        for gold in map(json.loads, file):
            mentions = linker.link(gold["text"])
            for known in (mention for mention in gold["mentions"] if mention["ids"]):
                ids = {f"MESH:{id}" for id in known["ids"]}
                here = {
                    m.concept.id
                    for m in mentions
                    if m.start < known["end"] and known["start"] < m.end
                }
                retired = not any(map(vocabulary.concept, ids))
                counts.update(wanted=1, found=bool(here), right=bool(here & ids))
                counts.update(retired=retired, retired_found=retired and bool(here))
    right, found, wanted = counts["right"], counts["found"], counts["wanted"]
    report("BC5CDR linking, precision", f"{right / found:.3f}", ">= .88")
    report("BC5CDR linking, recall", f"{right / wanted:.3f}", ">= .80")
    found, wanted = found - counts["retired_found"], wanted - counts["retired"]
    report(
        f"  without the {counts['retired']} labels whose ids MeSH has retired, P / R",
        f"{right / found:.3f} / {right / wanted:.3f}",
    )


def ab3p_passages() -> Iterator[tuple[str, set[tuple[str, str]]]]:
    with gzip.open(DATA / "abbreviations-ab3p.xml.gz") as file:
        for passage in ElementTree.parse(file).iter("passage"):
            forms = {a.get("id"): a.findtext("text", "") for a in passage.iter("annotation")}
            pairs = (
                {node.get("role"): forms[node.get("refid")] for node in relation.iter("node")}
                for relation in passage.iter("relation")
            )
            yield passage.findtext("text", ""), {(p["ShortForm"], p["LongForm"]) for p in pairs}


def ab3p() -> None:
    """A pair is right only if both forms are exactly the labelled ones."""
    right = found = wanted = 0
    for text, gold in ab3p_passages():
        pairs = {(d.short, text[d.long_start : d.long_end]) for d in definitions(text)}
        right, found, wanted = right + len(pairs & gold), found + len(pairs), wanted + len(gold)
    report("Ab3P abbreviations, precision", f"{right / found:.3f}", ">= .95")
    report("Ab3P abbreviations, recall", f"{right / wanted:.3f}", ">= .82")


def hidden_definitions(
    vocabulary: Vocabulary, citations: Sequence[Citation]
) -> Iterator[tuple[str, int, str, list[str]]]:
    """Text with a long form replaced by its short form throughout; its place; truth; senses."""
    linker = Linker(vocabulary, wsd="none")
    for citation in filter(is_held_out, citations):
        text = citation.text
        for definition, concept in defined_senses(text, linker.link(text)):
            short, long = definition.short, text[definition.long_start : definition.long_end]
            senses = [
                sense.id
                for sense in vocabulary.senses(spelling.key(short))
                if sense.symbol == spelling.symbol(short) and sense.use in ("text", "context")
            ]
            if concept and any(senses):
                pattern = rf"{re.escape(long)}(?:\s*[(\[]{re.escape(short)}[)\]])?"
                hidden = re.sub(pattern, short.replace("\\", ""), text, flags=re.IGNORECASE)
                if found := re.search(rf"\b{re.escape(short)}\b", hidden):
                    yield hidden, found.start(), concept.id, senses


def disambiguation(vocabulary: Vocabulary, citations: Sequence[Citation]) -> None:
    # The other held-out citations, whose PMIDs end in 0, served to choose the parameters.
    cases = list(hidden_definitions(vocabulary, [c for c in citations if c.pmid.endswith("5")]))
    ambiguous = [case for case in cases if len(case[3]) > 1 and case[2] in case[3]]
    report("Ambiguous abbreviations with the definition hidden, cases", len(ambiguous))
    # The store lists an abbreviation's senses by how often they were defined.
    frequent = sum(truth == senses[0] for *_, truth, senses in ambiguous)
    report("  most frequent sense, accuracy", f"{frequent / len(ambiguous):.3f}")
    for method in ("none", "ppr", "w2w"):
        right, linked = _outcomes(Linker(vocabulary, wsd=method), ambiguous)
        figure = f"{right / len(ambiguous):.3f} ({right / linked:.3f} of those linked)"
        report(f"  {method}, accuracy", figure, ">= .80" if method == "w2w" else "")
    right, linked = _outcomes(Linker(vocabulary), cases)
    report(
        f"  w2w on all {len(cases)} known abbreviations, any sense, P / R",
        f"{right / linked:.3f} / {right / len(cases):.3f}",
    )


def _outcomes(linker: Linker, cases: Sequence[tuple[str, int, str, list[str]]]) -> tuple[int, int]:
    right = linked = 0
    for text, at, truth, _ in cases:
        here = [m.concept.id for m in linker.link(text) if m.start <= at < m.end]
        right, linked = right + (truth in here), linked + len(here)
    return right, linked


def speed(vocabulary: Vocabulary, citations: Sequence[Citation]) -> None:
    texts = [citation.text for citation in citations if citation.abstract]
    linker = Linker(vocabulary)
    start = time.process_time()
    for text in texts:
        linker.link(text)
    each = 1000 * (time.process_time() - start) / len(texts)
    report(f"Linking with w2w, {len(texts):,} abstracts, ms of CPU each", f"{each:.2f}")
    printed = subprocess.check_output([sys.executable, "-c", _START], text=True)
    opening, first = map(float, printed.split())
    report("Loading the settings and opening the vocabulary, s of CPU", f"{opening:.2f}")
    report("From a new process to the first link, s of CPU", f"{first:.2f}", "<= 2")


def main() -> None:
    vocabulary = installed_vocabulary()
    cdr(Linker(vocabulary), vocabulary)
    ab3p()
    citations = list(read_citations(DATA / "corpus.nbib.gz"))
    disambiguation(vocabulary, citations)
    speed(vocabulary, citations)


if __name__ == "__main__":
    main()
