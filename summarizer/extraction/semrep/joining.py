"""Joins SemRep's concepts to the vocabulary's, so that one drug is one node."""

import re
from dataclasses import replace
from functools import lru_cache

from summarizer.linking.linker import Linker
from summarizer.records import Concept, Extraction, Mention, Sentence
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.semantic_types import group

# How the UMLS names a human gene and its product.
_GENE = re.compile(r"(\S+) (?:gene|protein, human|wt Allele)")


class Joiner:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.concept = lru_cache(maxsize=100_000)(self._concept)
        self._link = lru_cache(maxsize=16)(Linker(vocabulary, wsd="none").link)

    def extraction(self, extraction: Extraction) -> Extraction:
        joined = {
            end: self._mention(end, p.sentence)
            for p in extraction.predications
            for end in (p.subject, p.object)
        }
        predications = [
            p._replace(subject=joined[p.subject], object=joined[p.object])
            for p in extraction.predications
        ]
        mentions = [
            joined.get(mention) or self._mention(mention) for mention in extraction.mentions
        ]
        return replace(extraction, mentions=mentions, predications=predications)

    def _mention(self, mention: Mention, sentence: Sentence | None = None) -> Mention:
        concept = self.concept(mention.concept)
        if sentence and mention.start == mention.end:
            # Plain output and SemMedDB omit the words, which a synonym may yet find.
            for found, start, end in self._link(sentence.text):
                if found.id == concept.id:
                    return Mention(concept, sentence.start + start, sentence.start + end)
        return Mention(concept, mention.start, mention.end)

    def _concept(self, concept: Concept) -> Concept:
        """The semantic type stays SemRep's, because Combo's patterns are made of it."""
        known = self.vocabulary.by_xref(concept.id) or self._by_name(concept)
        return known._replace(type=concept.type) if known else concept

    def _by_name(self, concept: Concept) -> Concept | None:
        """The one sense with this very name, or else the one of its kind: `Pes` is no gene."""
        gene = _GENE.fullmatch(concept.name)
        if gene or concept.id.startswith("NCBIGene:"):
            symbol = gene[1] if gene else concept.name
            senses = self.vocabulary.lookup(symbol)
            return next((s for s in senses if s.id.startswith("HGNC:") and s.name == symbol), None)
        senses = self.vocabulary.lookup(concept.name)
        akin = [sense for sense in senses if _kind(sense) == _kind(concept)]
        name = spelling.key(concept.name)
        named = [sense for sense in akin or senses if spelling.key(sense.name) == name]
        # A gene's symbol may spell a word; MeSH's heading is the one that searches use.
        named = [s for s in named if s.id.startswith("MESH:")] or [s for s in named if s in akin]
        candidates = named or akin
        return candidates[0] if len(candidates) == 1 else None


def _kind(concept: Concept) -> str:
    """SemRep reads a protein as its gene, and a gene as its protein."""
    return "CHEM" if group(concept.type) == "GENE" else group(concept.type)
