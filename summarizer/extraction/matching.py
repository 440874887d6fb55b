"""Finds the vocabulary's terms in a text: the longest at each word, from left to right."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.spelling import Memo

# What may stand between the words of one term: "IL-6", "1,25-", "poly(ADP", "5'-", "E. coli".
_JOINS = re.compile(r"['’]?[^\S\n]*|\S{1,4}|[-+)\]] |\s*[-‐‑–]\s*")
_JOINING = Memo(lambda gap: bool(_JOINS.fullmatch(gap)) and gap not in (" - ", " – ", "--", "—"))
_INITIALS = frozenset([*(f"{letter} " for letter in "abcehklmnps"), "st "])
_GENE_CUES = frozenset(
    spelling.key(cue)
    for cues in (
        "gene locus allele genotype haplotype polymorphism SNP rs variant mutation mutant mutated",
        "expression overexpression mRNA protein promoter methylation phosphorylation signaling",
        "knockdown knockout silencing deletion amplification fusion encoding pathway",
    )
    for cue in cues.split()
)


class Meaning(NamedTuple):
    """No candidates means that the words are known to name no concept.

    A `doubtful` term is linked only where the rest of the text supports a candidate.
    """

    candidates: tuple[Concept, ...]
    doubtful: bool = False


class Match(NamedTuple):
    """`first` and `last` number words, and both belong to the match."""

    first: int
    last: int
    meaning: Meaning


class _Step(NamedTuple):
    """What a key means in any case, as each symbol and as a gene, and whether terms go on."""

    plain: Meaning | None
    symbols: Mapping[str, Meaning]
    genes: Mapping[str, Meaning]
    continues: bool


class Words:
    """A text as words with their keys. `gaps[n]` stands before word n."""

    def __init__(self, text: str) -> None:
        parts = spelling.WORD.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.text = text
        self.words, self.gaps = parts[1::2], parts[::2]
        self.starts, self.ends = offsets[:-1:2], offsets[1::2]
        self.keys = list(map(spelling.WORD_KEYS.__getitem__, self.words))

    def numbers(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word of a span of the text."""
        return bisect_left(self.starts, start), bisect_left(self.starts, end) - 1

    def surface(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]


class Matcher:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._steps = Memo(self._step, 150_000)

    def matches(self, words: Words, keys: Sequence[str]) -> list[Match]:
        """`keys` stand for the words; a term passes over a word whose key is empty."""
        found = []
        free = 0
        steps = self._steps
        for first in [number for number, key in enumerate(keys) if key and steps[key]]:
            if first >= free and (match := self.longest(words, keys, first)):
                found.append(match)
                free = match.last + 1
        return found

    def meaning(self, key: str) -> Meaning | None:
        """What a whole term means, whatever its case."""
        step = self._steps[key]
        return step.plain if step else None

    def longest(self, words: Words, keys: Sequence[str], first: int) -> Match | None:
        best = None
        key, last, gaps, count = keys[first], first, words.gaps, len(keys)
        while step := self._steps[key]:
            meaning = step.plain
            if step.symbols or step.genes:
                meaning = _in_case(step, words, first, last)
            if meaning and ((gaps[first] and gaps[last + 1]) or _is_whole(words, first, last)):
                best = Match(first, last, meaning)
            following = last + 1
            while following < count and not keys[following]:
                following += 1
            if not step.continues or following == count:
                break
            gap = gaps[following]
            if not (_JOINING[gap] or (gap == ". " and key in _INITIALS)):
                break
            last = following
            key += keys[last]
        return best

    def _step(self, key: str) -> _Step | None:
        senses = [sense for sense in self._vocabulary.senses(key) if sense.use != "lookup"]
        continues = self._vocabulary.continues(key)
        if not senses:
            return _PASSING if continues else None
        symbols: dict[str, Meaning] = {}
        genes: dict[str, Meaning] = {}
        for sense in senses:
            meanings = genes if sense.use == "gene" else symbols
            known = meanings.get(sense.symbol, Meaning((), sense.use == "context"))
            concept = self._vocabulary.concept(sense.id)
            candidates = (*known.candidates, concept) if concept else known.candidates
            meanings[sense.symbol] = Meaning(candidates, known.doubtful)
        plain = symbols.pop("", None)
        return _Step(plain, symbols or _NONE, genes or _NONE, continues)


_NONE: Mapping[str, Meaning] = {}
_PASSING = _Step(None, _NONE, _NONE, True)


def _in_case(step: _Step, words: Words, first: int, last: int) -> Meaning | None:
    symbol = spelling.symbol(words.surface(first, last))
    meaning = step.symbols.get(symbol)
    gene = step.genes.get(symbol)
    if not (meaning or gene):
        return step.plain
    # "SF-36" is not "SF".
    if words.gaps[last + 1] == "-" and "".join(words.words[last + 1 : last + 2]).isdigit():
        return None
    if gene and (not meaning or meaning.doubtful) and len(symbol) > 2:
        nearby = words.keys[max(0, first - 3) : last + 3]
        if not _GENE_CUES.isdisjoint(nearby):
            return Meaning(gene.candidates[:1])
    return meaning or step.plain


def _is_whole(words: Words, first: int, last: int) -> bool:
    """Not the "CD" of "CD4". A word may still carry an isotope's or a reference's number."""
    cut_before = first > 0 and not words.gaps[first]
    cut_after = last + 1 < len(words.keys) and not words.gaps[last + 1]
    if cut_after and words.words[last + 1] == "+":
        cut_after = False
    return not (
        (cut_before and len(words.words[first]) < 6) or (cut_after and len(words.words[last]) < 6)
    )
