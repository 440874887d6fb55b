"""Finds the vocabulary's terms in a text, longest first and left to right."""

import re
from itertools import accumulate
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.spelling import Memo
from summarizer.vocabulary.store import Sense


class Match(NamedTuple):
    """No candidates means that the words are known to name no concept."""

    start: int
    end: int
    candidates: tuple[Concept, ...]


class Matcher:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._steps = Memo(self._step)

    def _step(self, key: str) -> tuple[list[Sense], bool]:
        senses = [sense for sense in self._vocabulary.senses(key) if sense.use == "text"]
        return senses, self._vocabulary.continues(key)

    def matches(self, text: str) -> list[Match]:
        parts = spelling.WORD.split(text)
        offsets = list(accumulate(map(len, parts)))
        keys = list(map(spelling.WORD_KEYS.__getitem__, parts[1::2]))
        found, first = [], 0
        while first < len(keys):
            key, last, best = "", first, None
            while last < len(keys):
                key += keys[last]
                senses, more = self._steps[key]
                if senses:
                    start, end = offsets[2 * first], offsets[2 * last + 1]
                    symbol = spelling.symbol(text[start:end])
                    ids = [s.id for s in senses if s.symbol in ("", symbol)]
                    if ids:
                        best = (
                            last,
                            Match(
                                start, end, tuple(filter(None, map(self._vocabulary.concept, ids)))
                            ),
                        )
                if not more or re.search(r"[.;:,(]\s|\s\(", parts[2 * last + 2]):
                    break
                last += 1
            if best:
                first = best[0]
                found.append(best[1])
            first += 1
        return found
