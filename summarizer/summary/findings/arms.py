"""Which arm of a result a concept is, and how a reader names a result that is wrong."""

import re
from collections.abc import Container, Set
from dataclasses import replace
from functools import lru_cache

from summarizer.records import Concept, Paper, Result
from summarizer.vocabulary.type_groups import INTERVENTION

_NOT_LETTERS = re.compile(r"[\W_]+")


class Treatments:
    """The treatments that one paper names, by its own spellings of them."""

    def __init__(self, paper: Paper) -> None:
        text = paper.citation.text
        named = {
            (text[a:b], concept) for concept, a, b in paper.mentions if concept.type in INTERVENTION
        }
        self._concepts = {_words(spelling): concept for spelling, concept in sorted(named)}
        self._arms: dict[str, set[Concept]] = {}

    def given(self, arm: str) -> set[Concept]:
        """What an arm was given. `No aspirin` was given none."""
        if arm not in self._arms:
            words = _words(arm)
            found = [
                spelling
                for spelling in self._concepts
                if spelling in words
                and not any(f" {no}{spelling}" in words for no in ("no", "non"))
            ]
            longest = (s for s in found if not any(s in other and s != other for other in found))
            self._arms[arm] = {self._concepts[spelling] for spelling in longest}
        return self._arms[arm]

    def side(self, result: Result, ids: Container[str]) -> int:
        """1 if a concept is in the intervention, -1 if in the comparator; 0 if in both or none."""
        tested, compared = (
            any(concept.id in ids for concept in self.given(arm))
            for arm in (result.intervention, result.comparator)
        )
        return tested - compared


def result_key(paper: Paper, result: Result) -> str:
    """Names a result by its sentence and numbers, as `Evidence.key` names a statement."""
    numbers = (result.estimate, result.low, result.high, *(result.rates or ()))
    printed = ",".join(f"{number:g}" for number in numbers if number is not None)
    return f"{paper.citation.pmid}|{result.sentence.start}|result|{printed}"


def without_hidden(paper: Paper, hidden: Set[str]) -> Paper:
    kept = tuple(result for result in paper.results if result_key(paper, result) not in hidden)
    return paper if len(kept) == len(paper.results) else replace(paper, results=kept)


@lru_cache(maxsize=8192)
def _words(text: str) -> str:
    return f" {_NOT_LETTERS.sub(' ', text.casefold()).strip()} "
