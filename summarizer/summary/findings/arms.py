"""Which arm of a result a concept is, and how a reader names a result that is wrong."""

import re
from collections.abc import Container, Set
from dataclasses import replace
from functools import lru_cache

from summarizer.appraisal.results.arms import is_control_arm
from summarizer.records import Concept, Paper, Result
from summarizer.text.statistics import estimates, plain
from summarizer.vocabulary.type_groups import INTERVENTION

# An arm that the vocabulary does not know is believed if it looks like a code, a dose or a regimen.
_CODE = re.compile(r"[A-Z]{2}|\d|dose|intensive|tight|care|therapy|treatment|intervention|program")
_OTHER_RIVAL = re.compile(
    r"(?:[Cc]ompared (?:with|to)|versus|vs\.?) (?!none|th[eo]|[a-z]+ [(\[]\d)[a-z]"
)
_A_CONTROL = re.compile(r"placebo|control|care|sham|standard|usual|conventional|\bno\b|without")
_ALLOCATION = re.compile(r"(?:randomi[sz]ed|assigned|allocated) (?:to|in)\b.{0,250}")
_NOT_LETTERS = re.compile(r"[\W_]+")


class Treatments:
    """The treatments that one paper names, by its own spellings of them."""

    def __init__(self, paper: Paper) -> None:
        text = paper.citation.text
        named = {
            (text[a:b], concept) for concept, a, b in paper.mentions if concept.type in INTERVENTION
        }
        self._concepts = {_words(spelling): concept for spelling, concept in sorted(named)}
        self._paper, self._text = paper, text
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
        """1 if a concept is in the intervention, -1 if in the comparator; 0 if in doubt."""
        tested, compared = (
            any(concept.id in ids for concept in self.given(arm))
            for arm in (result.intervention, result.comparator)
        )
        return tested - compared if self.are_plain(result) else 0

    def are_plain(self, result: Result) -> bool:
        """Whether the paper leaves little doubt that these are the arms that the result compares.

        The reader takes a sentence that names no arms to be about the two most prominent. That
        suits a trial of one treatment against a control; anything else must be borne out.
        """
        tested, other = self.given(result.intervention), self.given(result.comparator)
        here = self._named_in(result.sentence.start, result.sentence.end)
        near = here | self._named_in(0, len(self._paper.citation.title))
        drugs = {concept for concept in here if concept.type == "phsu"}
        if drugs and drugs.isdisjoint(tested | other) and not _is_spelled_in(result):
            return False
        if self._paper.study.design != "rct" and not self._is_stated(result, tested, other):
            return False
        if is_control_arm(result.intervention):
            return bool(other & here)
        if not result.comparator or is_control_arm(result.comparator):
            said = result.sentence.text
            if result.comparator and _OTHER_RIVAL.search(said) and not _A_CONTROL.search(said):
                return False
            return self._paper.study.design == "rct" or not (tested and tested.isdisjoint(near))
        if not (tested and other):
            return all(_CODE.search(arm) or self.given(arm) for arm in result[1:3])
        if len(tested) == len(other) == 1 and "combin" in result.sentence.text:
            return False
        return not (tested.isdisjoint(near) or other.isdisjoint(near | self._allocated()))

    def _is_stated(self, result: Result, tested: Set[Concept], other: Set[Concept]) -> bool:
        """Outside a trial, a ratio is as often a risk factor's or a third treatment's."""
        sentence, title = result.sentence, self._named_in(0, len(self._paper.citation.title))
        printed = (e.start for e in estimates(plain(sentence.text)) if e.value == result.estimate)
        before = self._named_in(sentence.start, sentence.start + next(printed, len(sentence.text)))
        arms = tested | other
        if {c for c in before if c.type == "phsu"} - arms - self.given(result.outcome):
            return False
        if other and not is_control_arm(result.comparator):
            here = self._named_in(sentence.start, sentence.end)
            return bool(tested & here and other & here and arms & before)
        if self._paper.study.design == "meta-analysis":
            return bool(arms & (title | before))
        return bool(arms & title & before)

    def _named_in(self, start: int, end: int) -> set[Concept]:
        return {concept for concept, at, _ in self._paper.mentions if start <= at < end}

    def _allocated(self) -> set[Concept]:
        found = _ALLOCATION.search(self._text) if self._paper.study.design == "rct" else None
        return self._named_in(*found.span()) if found else set()


def _is_spelled_in(result: Result) -> bool:
    return bool(result.intervention) and _words(result.intervention) in _words(result.sentence.text)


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
