"""The labelled text that the judge learns from. All of it is model-labelled."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import DATA
from scripts.judge.contrasts import contrasts
from summarizer.appraisal.verdicts.candidates import Candidates
from summarizer.appraisal.verdicts.unlisted import PREFIX
from summarizer.formats import read_citations
from summarizer.records import Citation, Section
from summarizer.tables import read_table
from summarizer.text.sentences import sentences

# The judge sees neither name, so any will do.
_STAND_INS = {
    "A": "aspirin",
    "B": "warfarin",
    "C": "metformin",
    "P": "acupuncture",
    "Q": "hypnosis",
}
_MARKS = {"+": "for", "-": "against", "?": "either", "0": "none"}


class Labels(NamedTuple):
    """One paper's labels for one condition. `prevents` is None where they do not say."""

    by_treatment: Mapping[str, str]
    sentence_start: int | None = None
    prevents: bool | None = None


# Gives a paper's labels by the condition's id, once its candidates are known.
Labeller = Callable[[Candidates], Mapping[str, Labels]]


def labelled() -> Iterator[tuple[Citation, Labeller]]:
    with gzip.open(DATA / "verdicts-train/gold.jsonl.gz") as lines:
        given = {row["pmid"]: row for row in map(json.loads, lines)}
    own = _own_labels()
    for citation in read_citations(DATA / "verdicts-train/citations.nbib.gz"):
        ours = own.pop((citation.pmid, ""), {})
        yield citation, partial(_given, given[citation.pmid], ours, citation)
    corpus = {citation.pmid: citation for citation in read_citations(DATA / "corpus.nbib.gz")}
    for (pmid, excerpt), labels in own.items():
        citation = _excerpt(corpus[pmid], int(excerpt)) if excerpt else corpus[pmid]
        yield citation, lambda _, labels=labels: labels
    yield from invented()


def invented() -> Iterator[tuple[Citation, Labeller]]:
    for number, row in enumerate(read_table(Path(__file__).with_name("invented.tsv"))):
        yield _invented(number, row)


def contrasted() -> Iterator[tuple[Citation, Labeller]]:
    for number, row in enumerate(contrasts()):
        yield _invented(number, row)


def _own_labels() -> dict[tuple[str, str], dict[str, Labels]]:
    found: dict[tuple[str, str], dict[str, Labels]] = defaultdict(dict)
    for row in read_table(Path(__file__).with_name("labels.tsv")):
        by_treatment = {id: name for name in ("for", "against", "none") for id in row[name].split()}
        start = int(row["sentence"]) if row["sentence"] else None
        prevents = row["predicate"] == "PREVENTS" if row["predicate"] else None
        found[row["pmid"], row["excerpt"]][row["condition"]] = Labels(by_treatment, start, prevents)
    return found


def _excerpt(citation: Citation, start: int) -> Citation:
    """One sentence as a whole record, like a bare title or a few words of abstract."""
    text = next((s.text for s in sentences(citation) if s.start == start), "")
    if not start:
        return Citation(citation.pmid, text)
    # Varied, so that neither a title nor a label is needed for a verdict.
    title, label = ("", "A report.")[start % 2], ("", "RESULTS", "CONCLUSIONS")[start % 3]
    return Citation(citation.pmid, title, (Section(label, text),))


def _given(
    row: Mapping[str, Any], ours: Mapping[str, Labels], citation: Citation, named: Candidates
) -> dict[str, Labels]:
    """The training set's labels for its one condition; ours add the rest, and prevention."""
    condition = row["condition"]["id"]
    second = ours.get(condition, Labels({}))
    by_treatment = {c["id"]: c["label"] for c in row["candidates"]}
    labels = set(by_treatment.values())
    # The set adds an unlisted treatment only if it has a verdict, so another may be `either`.
    other = "either" if "either" in labels and labels.isdisjoint(["for", "against"]) else "none"
    for id, name, _ in (own[0].concept for own in named.treatments):
        if id.startswith(PREFIX):
            alike = (c["label"] for c in reversed(row["candidates"]) if _alike(name, c["words"]))
            by_treatment[id] = next(alike, second.by_treatment.get(id, other))
    start = citation.text.find((row.get("sentence") or "\0")[:60])
    first = Labels(by_treatment, start if start >= 0 else second.sentence_start, second.prevents)
    return {condition: first} | {id: its for id, its in ours.items() if id != condition}


def _alike(first: str, second: str) -> bool:
    a, b = ({w.rstrip("s") for w in re.findall(r"\w+", name.lower())} for name in (first, second))
    return len(a & b) > min(len(a), len(b)) / 2


def _invented(number: int, row: Mapping[str, str]) -> tuple[Citation, Labeller]:
    def filled(part: str) -> str:
        text = re.sub(r"{(\w)}", lambda letter: _STAND_INS[letter[1]], row.get(part, ""))
        text = re.sub(r"[][]", "", text)
        return text[:1].upper() + text[1:]

    parts = [part for part in ("background", "methods", "results", "conclusions") if row.get(part)]
    sections = [Section(part.upper(), filled(part)) for part in parts]
    if number % 3 == 0:
        sections = [Section("", " ".join(section.text for section in sections))]
    citation = Citation(f"invented-{number}", filled("title"), tuple(sections))
    marks = {_STAND_INS[a]: _MARKS[b] for a, b in re.findall(r"([A-Z])(\S)", row["labels"])}
    condition = re.findall(r"\[(.+?)]", " ".join(row.values()))[0].lower()

    def label(named: Candidates) -> dict[str, Labels]:
        text = citation.text.lower()
        by_treatment = {
            m.concept.id: marks.get(
                text[m.start : m.end], "none" if m.concept.id.startswith(PREFIX) else "either"
            )
            for m, *_ in named.treatments
        }
        labels = Labels(by_treatment, prevents=row["labels"].endswith(" p"))
        meant = (m for m, *_ in named.conditions if text[m.start : m.end] in condition)
        return {m.concept.id: labels for m in meant}

    return citation, label
