"""An article's words and word pairs, which carry what the vocabulary does not cover."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from summarizer.digest.records import Document

Pair = tuple[str, str]

_CITATION = re.compile(r"\[[\d,–\- ]+\]")
_WORD = re.compile(r"[^\W_]+")
_STEM_LETTERS = 6


def stems(text: str) -> list[str]:
    """Words cut short, so that `randomised` and `randomization` agree."""
    words = _WORD.findall(_CITATION.sub("", text.lower()))
    return [word[:_STEM_LETTERS].rstrip("s") or word if word.isalpha() else word for word in words]


FUNCTION_WORDS = frozenset(
    stems(
        "a all also an and are as at be been between but by for from had has have in is it its no "
        "not of on or our than that the their there these this to was we were which with"
    )
)


@dataclass(frozen=True, slots=True)
class Wording:
    """`words` and `pairs` have a set a sentence; the counts are of sentences."""

    words: list[frozenset[str]]
    pairs: list[tuple[Pair, ...]]
    word_counts: Counter[str]
    pair_counts: Counter[Pair]
    title_words: frozenset[str]
    title_pairs: frozenset[Pair]

    @classmethod
    def of(cls, document: Document) -> Self:
        stemmed = [stems(sentence.text) for sentence in document.sentences]
        words = [frozenset(sentence) for sentence in stemmed]
        pairs = [tuple(dict.fromkeys(pairwise(sentence))) for sentence in stemmed]
        title = stems(document.article.title)
        return cls(
            words,
            pairs,
            Counter(word for sentence in words for word in sentence),
            Counter(pair for sentence in pairs for pair in sentence),
            _with_short_forms(frozenset(title) - FUNCTION_WORDS, document.abbreviations),
            frozenset(pairwise(title)),
        )


def _with_short_forms(title: frozenset[str], abbreviations: dict[str, str]) -> frozenset[str]:
    """A title spells out the very terms that the body abbreviates."""
    return title.union(
        *(
            stems(short)
            for short, long in abbreviations.items()
            if set(stems(long)) - FUNCTION_WORDS <= title
        )
    )
