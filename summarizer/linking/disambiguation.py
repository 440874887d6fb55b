"""Chooses among a term's senses by Personalized PageRank (Agirre and Soroa, 2009).

On an undirected graph, the rank that a walk from the context gives a sense, divided by the sense's
degree, equals the rank that a walk from the sense gives the context, divided by the context's
degrees. The store holds that walk for every ambiguous sense, so a decision is a dot product,
which is then weighted by how common the sense is.
"""

from collections.abc import Collection, Mapping

from summarizer.errors import SemMedError
from summarizer.linking.matching import Meaning
from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary
from summarizer.vocabulary.spelling import Memo

METHODS = ("none", "ppr", "w2w")
# The least score at which a text supports a doubtful term.
_SUPPORT = 1.5e-5
# Lets the senses' shares decide where the text says nothing.
_FLOOR = 1e-9


class Disambiguator:
    """`ppr` restarts at every candidate in the text; `w2w` leaves out the term being decided."""

    def __init__(self, vocabulary: Vocabulary, method: str) -> None:
        if method not in METHODS:
            raise SemMedError(f"no disambiguation is called {method!r}; use {', '.join(METHODS)}")
        self._method = method
        self._walks = Memo(vocabulary.walk, 1500)

    def choose(self, meanings: Collection[Meaning]) -> dict[Meaning, Concept | None]:
        """A concept, or none, for each of the distinct meanings found in one text."""
        open_ = [m for m in meanings if m.doubtful or len(m.candidates) > 1]
        chosen: dict[Meaning, Concept | None] = {m: m.candidates[0] for m in meanings}
        if self._method == "none" or not open_:
            return chosen
        restart: dict[str, float] = {}
        for meaning in meanings:
            for concept in meaning.candidates:
                restart[concept.id] = restart.get(concept.id, 0) + _mass(meaning)
        for meaning in open_:
            scores = self._scores(meaning, restart)
            best = max(scores)
            supported = best >= _SUPPORT or not meaning.doubtful
            chosen[meaning] = meaning.candidates[scores.index(best)] if supported else None
        return chosen

    def _scores(self, meaning: Meaning, restart: Mapping[str, float]) -> list[float]:
        own = meaning.candidates if self._method == "w2w" else ()
        scores = []
        for candidate, share in zip(meaning.candidates, meaning.shares, strict=True):
            walk = self._walks[candidate.id]
            score = sum(walk[id] * restart[id] for id in walk.keys() & restart.keys())
            score -= _mass(meaning) * sum(walk.get(concept.id, 0) for concept in own)
            scores.append(share * (round(score, 12) + _FLOOR))
        return scores


def _mass(meaning: Meaning) -> float:
    return (0.2 if meaning.doubtful else 1) / len(meaning.candidates)
