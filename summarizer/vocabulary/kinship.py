"""Which concepts are kinds of another, by the hierarchy or as the drugs of a class."""

from summarizer.records import Concept
from summarizer.vocabulary.reader import Vocabulary

# MeSH's Therapeutic Uses. ChEBI's other roles are too loose: to it, ibuprofen is an antioxidant.
_USES = "D27.505.954."


def is_kind_of(concept_id: str, broader_id: str, vocabulary: Vocabulary) -> bool:
    """Whether it is that concept, one below it, or a drug of that class."""
    if concept_id == broader_id or broader_id in vocabulary.ancestors(concept_id):
        return True
    if not (vocabulary.is_class(broader_id) and (own := vocabulary.drug_class(concept_id))):
        return False
    is_use = any(tree.startswith(_USES) for tree in vocabulary.tree_numbers(broader_id))
    return (
        own.id == broader_id
        or broader_id in vocabulary.ancestors(own.id)
        or (is_use and broader_id in vocabulary.related(concept_id))
    )


def members(concept: Concept, vocabulary: Vocabulary) -> list[Concept]:
    """The drugs of a class that are often written about, the best known first."""
    if not vocabulary.is_class(concept.id):
        return []
    ids = [
        id
        for id in {*vocabulary.related(concept.id), *vocabulary.children(concept.id)}
        if vocabulary.citations(id) and vocabulary.drug_class(id) and not vocabulary.is_class(id)
        if is_kind_of(id, concept.id, vocabulary)
    ]
    ids.sort(key=lambda id: (-vocabulary.citations(id), id))
    return list(filter(None, map(vocabulary.concept, ids)))
