"""The terms that queries are made of, for PubMed and for the library."""

import re
from collections.abc import Iterable

from summarizer.queries.names import names, spoken
from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.kinship import members

# Publication types come with indexing, so the words of a new trial must do as well.
TRIALS = (
    '("clinical trial"[pt] OR "randomized controlled trial"[pt] OR "practice guideline"[pt]'
    ' OR "meta-analysis"[pt] OR "systematic review"[pt] OR randomized[tiab] OR randomised[tiab])'
)
# A preprint has not been reviewed, and is counted again when it is published.
NOT_PREPRINTS = "NOT preprint[pt]"
# The branch of MeSH whose headings are what drugs do, and so have no drugs below them.
_ACTIONS = "D27"
_MOST_MEMBERS = 6


def phrase(words: str, library: bool = False, gap: int = 0) -> str:
    """PubMed finds a quoted phrase only if it is in its phrase index, but a proximity always."""
    if re.fullmatch(r"\w+\*", words):
        return words if library else f"{words}[tiab]"
    if library:
        return f'"{words}"'
    is_phrase = re.search(r"\w[ /-]\w", words) and "*" not in words
    return f'"{words}"[tiab:~{gap}]' if is_phrase else f'"{words}"[tiab]'


def phrases(wordings: Iterable[str], library: bool = False) -> list[str]:
    return [phrase(words, library) for words in wordings]


def heading(concept: Concept, subheading: str = "") -> list[str]:
    """How PubMed indexes it, if it does."""
    name = concept.name.replace('"', " ")
    if concept.id.startswith("MESH:D"):
        return [f'"{name}/{subheading}"[mh]' if subheading else f'"{name}"[mh]']
    return [f'"{name}"[nm]'] if concept.id.startswith("MESH:C") else []


def wordings_of(concept: Concept, vocabulary: Vocabulary, typed: str = "") -> list[str]:
    """Its names, and for a class those of its drugs, whose papers often do not name the class."""
    return [*names(concept, typed), *map(spoken, members(concept, vocabulary)[:_MOST_MEMBERS])]


def naming(concept: Concept, vocabulary: Vocabulary, library: bool = False, typed: str = "") -> str:
    """Finds every citation that names the concept or is indexed under it."""
    words = phrases(wordings_of(concept, vocabulary, typed), library)
    if library:
        return any_of(words)
    is_action = any(tree.startswith(_ACTIONS) for tree in vocabulary.tree_numbers(concept.id))
    return any_of([*heading(concept), *[f'"{concept.name}"[pa]'] * is_action, *words])


def any_of(terms: Iterable[str]) -> str:
    found = list(dict.fromkeys(terms))
    return f"({' OR '.join(found)})" if len(found) > 1 else "".join(found)


def all_of(*clauses: str) -> str:
    return " AND ".join(filter(None, clauses))
