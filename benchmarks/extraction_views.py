"""Prints the top ten answers of each view on a few topics, to be read against their sentences.

    python -m benchmarks.extraction_views [VIEW...]

A topic is the corpus's abstracts that name the seed and use the view's words, titles first.
"""

import re
import sys
from collections.abc import Sequence

from benchmarks.common import DATA
from benchmarks.linking import installed_vocabulary
from summarizer import api
from summarizer.formats import read_citations
from summarizer.records import Answer, Citation
from summarizer.summary.details import details_of
from summarizer.summary.voting import strongest_first

MOST_ABSTRACTS = 100
# For each view, its words; then each seed, with how abstracts name it.
TOPICS = {
    "adverse-effects": (
        "adverse|side.effect|toxic|safety|induced",
        {"amlodipine": "amlodipine", "tramadol": "tramadol"},
    ),
    "interactions": (
        "interact|co-?administ|concomitant",
        {"digoxin": "digoxin", "ketoconazole": "ketoconazole"},
    ),
    "diagnosis": (
        r"sensitivity|specificity|\bAUC|diagnos",
        {"Alzheimer disease": "alzheimer", "dengue": "dengue"},
    ),
    "genetics": (
        r"mutation|polymorphism|variant|\bgenes?\b",
        {"colorectal cancer": "colorectal", "hypertrophic cardiomyopathy": "hypertrophic cardio"},
    ),
    "pharmacogenomics": (
        "pharmacogen|polymorphism|genotyp|allele|metaboli[sz]ers",
        {
            "tolterodine": "tolterodine",
            "hepatitis C": "hepatitis c",
            "clopidogrel": "clopidogrel",
            "asthma": "asthma",
        },
    ),
    "risk-factors": (
        "risk factor|predictor|risk of",
        {"dementia": "dementia", "atrial fibrillation": "atrial fibrillation"},
    ),
}


def topic(citations: Sequence[Citation], name: str, words: str) -> list[Citation]:
    patterns = [re.compile(pattern, re.IGNORECASE) for pattern in (name, words)]
    found = [c for c in citations if all(pattern.search(c.text) for pattern in patterns)]
    found.sort(key=lambda c: [not pattern.search(c.title) for pattern in patterns])
    return found[:MOST_ABSTRACTS]


def show(answer: Answer, view: str) -> None:
    supporting = answer.tally.supporting
    paper, p, _ = strongest_first(item for edge in answer.edges for item in edge.evidence)[0]
    print(
        f"{answer.concept.name}, {len(supporting)} for: {p.sentence.text} ({paper.citation.pmid})"
    )
    own = (d for d in details_of(answer, view) if d.paper.citation.pmid in supporting)
    if detail := next(own, None):
        print(f"    {detail}", "" if detail.sentence == p.sentence else detail.sentence.text)


def main() -> None:
    vocabulary = installed_vocabulary()
    citations = [c for c in read_citations(DATA / "corpus.nbib.gz") if c.abstract]
    for view in sys.argv[1:] or TOPICS:
        words, seeds = TOPICS[view]
        for seed, name in seeds.items():
            extractions = api.extract(topic(citations, name, words), vocabulary)
            papers = api.appraise(extractions, vocabulary)
            print(f"\n{view} of {seed}, from {len(papers)} abstracts")
            for answer in api.summarize(papers, vocabulary, seed, view=view).answers[:10]:
                show(answer, view)


if __name__ == "__main__":
    main()
