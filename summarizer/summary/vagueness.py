"""Concepts too general to tell a clinician anything."""

from summarizer.records import Concept
from summarizer.summary.type_groups import TABLES
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_NAMES = frozenset(row["name"].casefold() for row in read_table(TABLES / "vague.tsv"))


def is_vague(concept: Concept, vocabulary: Vocabulary) -> bool:
    return concept.name.casefold() in _NAMES or vocabulary.is_vague(concept.id)
