"""The heading that an answer stands under."""

import re
from pathlib import Path

from summarizer.records import Concept
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.type_groups import MEDICINE, types

_HEADINGS = [
    (row["heading"], types(row["types"]), re.compile(row["names"], re.IGNORECASE))
    for row in read_table(Path(__file__).parents[1] / "tables/groups.tsv")
]


def group_of(concept: Concept, vocabulary: Vocabulary) -> str:
    """A drug's class; a class stands with its members, and anything else with its kind."""
    if concept.type in MEDICINE:
        if drug_class := vocabulary.drug_class(concept.id):
            return vocabulary.label(drug_class.id)
        if vocabulary.is_class(concept.id):
            return vocabulary.label(concept.id)
    fitting = (
        heading
        for heading, kinds, names in _HEADINGS
        if concept.type in kinds and names.search(concept.name)
    )
    return next(fitting, "Other")
