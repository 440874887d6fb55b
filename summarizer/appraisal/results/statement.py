"""A sentence made ready for reading: its estimates, its arms and its percentages."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from summarizer.appraisal.results.namings import Naming
from summarizer.appraisal.results.words import WORDS, lowered
from summarizer.records import Sentence
from summarizer.text.statistics import Estimate


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class Statement:
    """`text` is the sentence with plain signs, and every offset here indexes it."""

    sentence: Sentence
    text: str
    estimates: list[Estimate]
    namings: list[Naming]

    @cached_property
    def lower(self) -> str:
        return lowered(self.text)

    @cached_property
    def depths(self) -> list[int]:
        """How many brackets are open at each offset."""
        depths: list[int] = []
        depth = 0
        for bracket in _BRACKET.finditer(self.text):
            depths += [depth] * (bracket.end() - len(depths))
            depth = depth + 1 if bracket[0] in "([" else max(0, depth - 1)
        return depths + [depth] * (len(self.text) + 1 - len(depths))

    def closed(self, end: int) -> int:
        """The offset after the brackets, P value and unit that trail a number."""
        trail = WORDS["number_trail"].match(self.lower, end)
        return trail.end() if trail else end

    def runs_on(self, place: Span) -> bool:
        """Whether the words after a number go on with it, and not after a bracket that it ends."""
        return self.depths[self.closed(place.end)] == self.depths[place.start]

    def named(self, start: int, end: int) -> list[Naming]:
        return [naming for naming in self.namings if start <= naming.start < end]


_BRACKET = re.compile(r"[()\[\]]")
