"""Joins SemRep's concepts to the vocabulary's, so that one drug is one node."""

from dataclasses import replace
from functools import lru_cache

from summarizer.records import Concept, Extraction, Mention
from summarizer.vocabulary import Vocabulary


class Joiner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.concept = lru_cache(maxsize=100_000)(self._concept)

    def extraction(self, extraction: Extraction) -> Extraction:
        predications = [
            p._replace(subject=self._mention(p.subject), object=self._mention(p.object))
            for p in extraction.predications
        ]
        mentions = list(map(self._mention, extraction.mentions))
        return replace(extraction, mentions=mentions, predications=predications)

    def _mention(self, mention: Mention) -> Mention:
        return Mention(self.concept(mention.concept), mention.start, mention.end)

    def _concept(self, concept: Concept) -> Concept:
        """The semantic type stays SemRep's, because Combo's patterns are made of it."""
        known = self.vocabulary.by_xref(concept.id) or self._by_name(concept)
        return known._replace(type=concept.type) if known else concept

    def _by_name(self, concept: Concept) -> Concept | None:
        senses = self.vocabulary.lookup(concept.name)
        return senses[0] if len(senses) == 1 else None
