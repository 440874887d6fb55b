"""The queries that find a concept's literature from a point of view."""

import re
from collections.abc import Sequence
from pathlib import Path

from summarizer.records import Concept
from summarizer.tables import read_table

# Publication types come with indexing, so the words of a new trial must do as well.
_TRIALS = (
    '("clinical trial"[pt] OR "randomized controlled trial"[pt] OR "practice guideline"[pt]'
    ' OR "meta-analysis"[pt] OR "systematic review"[pt] OR randomized[tiab] OR randomised[tiab])'
)
_WORDINGS = [
    (re.compile(row["heading"]), row["wordings"].split("|"))
    for row in read_table(Path(__file__).parent / "tables/wordings.tsv")
]


def pubmed_query(concept: Concept, subheading: str, cues: Sequence[str], trials: bool) -> str:
    """By MeSH for indexed citations, and by the point of view's `cues` for the rest."""
    phrases = [f'"{phrase}"[tiab]' for phrase in _phrases(concept)]
    words = " OR ".join(f"{_quoted(word)}[tiab]" for word in cues)
    if not concept.id.startswith("MESH:"):
        query = _both(_any_of(phrases), words)
    elif concept.id.startswith("MESH:C"):
        query = _both(_any_of([f'"{concept.name}"[nm]', *phrases]), words)
    elif subheading:
        query = f'("{concept.name}/{subheading}"[mh] OR ({_both(_any_of(phrases), words)}))'
    else:
        query = _both(_any_of([f'"{concept.name}"[mh]', *phrases]), words)
    return f"{query} AND {_TRIALS}" if trials else query


def library_query(concept: Concept, cues: Sequence[str]) -> str:
    name = _any_of([_quoted(phrase) for phrase in _phrases(concept)])
    return _both(name, " OR ".join(word for word in cues if " " not in word))


def _phrases(concept: Concept) -> list[str]:
    """A heading as authors write it: `Neoplasms, Breast` is also `breast cancer`."""
    name = " ".join(reversed(concept.name.lower().split(", ")))
    name = " ".join(re.sub(r'["*()\[\]]', " ", name).split())
    others = (
        pattern.sub(wording, name)
        for pattern, wordings in _WORDINGS
        if pattern.search(name)
        for wording in wordings
    )
    return [name, *others]


def _any_of(terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"


def _quoted(words: str) -> str:
    return words if re.fullmatch(r"\w+\*?", words) else f'"{words}"'


def _both(topic: str, words: str) -> str:
    return f"{topic} AND ({words})" if words else topic
