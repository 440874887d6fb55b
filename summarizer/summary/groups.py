"""The heading that an answer stands under."""

from summarizer.records import Concept
from summarizer.summary.type_groups import MEDICINE, TABLES, types
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary

_ROWS = read_table(TABLES / "groups.tsv")
_BY_TYPE = {kind: row["heading"] for row in reversed(_ROWS) for kind in types(row["types"])}


def group_of(concept: Concept, vocabulary: Vocabulary) -> str:
    """A drug's class; a class stands with its members, and anything else with its kind."""
    if concept.type in MEDICINE:
        if drug_class := vocabulary.drug_class(concept.id):
            return vocabulary.label(drug_class.id)
        if vocabulary.is_class(concept.id):
            return vocabulary.label(concept.id)
    return _BY_TYPE.get(concept.type, "Other")
