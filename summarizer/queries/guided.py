"""The queries that find a concept's literature from a point of view."""

from collections.abc import Sequence

from summarizer.queries.names import names
from summarizer.queries.terms import TRIALS, all_of, any_of, heading, phrases
from summarizer.records import Concept


def pubmed_query(
    concept: Concept,
    subheading: str,
    cues: Sequence[str],
    trials: bool,
    wordings: Sequence[str] = (),
) -> str:
    """By MeSH for indexed citations, and by its `wordings` and the view's `cues` for the rest."""
    written, words = phrases(wordings or names(concept)), any_of(phrases(cues))
    if subheading and concept.id.startswith("MESH:D"):
        query = any_of([*heading(concept, subheading), f"({all_of(any_of(written), words)})"])
    else:
        query = all_of(any_of([*heading(concept), *written]), words)
    return all_of(query, TRIALS if trials else "")


def library_query(concept: Concept, cues: Sequence[str], wordings: Sequence[str] = ()) -> str:
    written = phrases(wordings or names(concept), library=True)
    return all_of(any_of(written), any_of(phrases(cues, library=True)))
