"""Which arm of a result a concept is, and how a reader names a result that is wrong."""

import re
from collections.abc import Container, Set
from dataclasses import replace
from functools import lru_cache

from summarizer.records import Mention, Paper, Result
from summarizer.vocabulary.type_groups import INTERVENTION

_NOT_LETTERS = re.compile(r"[\W_]+")


def treatments_in(paper: Paper, arm: str) -> list[Mention]:
    """A mention of each treatment that the arm was given. `No aspirin` was given none."""
    words = _words(arm)
    text = paper.citation.text
    spellings = {
        _words(text[mention.start : mention.end]): mention
        for mention in reversed(paper.mentions)
        if mention.concept.type in INTERVENTION
    }
    given = [
        spelling
        for spelling in spellings
        if spelling in words and not any(f" {no}{spelling}" in words for no in ("no", "non"))
    ]
    return [spellings[s] for s in given if not any(s in other and s != other for other in given)]


def side_of(paper: Paper, result: Result, ids: Container[str]) -> int:
    """1 if one of the concepts is the intervention, -1 if the comparator; 0 if neither or both."""
    tested, compared = (
        any(mention.concept.id in ids for mention in treatments_in(paper, arm))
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
