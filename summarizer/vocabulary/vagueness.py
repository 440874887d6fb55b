"""Concepts too general to tell a clinician anything."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from summarizer.records import Concept
from summarizer.tables import read_table
from summarizer.vocabulary.reader import Vocabulary

_ROWS = read_table(Path(__file__).parent / "tables/too_general.tsv")
_NAMES = frozenset(row["name"].casefold() for row in _ROWS)


def vagueness(vocabulary: Vocabulary) -> Callable[[Concept], bool]:
    """A test of whether a concept is vague, which remembers its answers."""
    branches = {c.id for row in _ROWS if row["below"] for c in vocabulary.lookup(row["name"])[:1]}

    @cache
    def is_vague(concept: Concept) -> bool:
        return (
            concept.name.casefold() in _NAMES
            or vocabulary.is_vague(concept.id)
            # MeSH files some drugs under a dosage form too.
            or (
                concept.id.startswith("MESH:D")
                and not vocabulary.drug_class(concept.id)
                and not branches.isdisjoint(vocabulary.ancestors(concept.id))
            )
        )

    return is_vague
