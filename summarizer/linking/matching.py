"""Finds the vocabulary's terms in a text: the longest at each word, from left to right."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, compress, count, islice
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.spelling import Memo

# What may stand between the words of one term: "IL-6", "1,25-", "poly(ADP", "5'-", "E. coli".
_JOINS = re.compile(r"['’]?[^\S\n]*|\S{1,4}|[-+)\]] |\s*[-‐‑–]\s*")
_JOINING: Memo[str, bool] = Memo(
    lambda gap: bool(_JOINS.fullmatch(gap)) and gap not in (" - ", " – ", "--", "—")
)
_GLIMPSE = 3
_FUNCTION_WORDS = frozenset(
    f"{word} "
    for word in ("of", "the", "and", "with", "to", "was", "were", "for", "or", "by", "is")
)
_INDUCED = spelling.key("induced")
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


@dataclass(frozen=True, slots=True, eq=False)
class Meaning:
    """No candidates means that the words are known to name no concept.

    `shares` are the candidates' prior weights. A `doubtful` term is linked only where the rest of
    the text supports a candidate.
    """

    candidates: tuple[Concept, ...] = ()
    shares: tuple[float, ...] = ()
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
    cased: bool = False
    spelled: bool = False


class _Opening(NamedTuple):
    """Whether a word is a term, and the first letters of the words that can follow it in one."""

    is_term: bool
    next_words: frozenset[str]


class Words:
    """A text as words with their keys. `gaps[n]` stands before word n."""

    def __init__(self, text: str) -> None:
        parts = spelling.WORD.split(text)
        offsets = list(accumulate(map(len, parts)))
        self.text = text
        self.words, self.gaps = parts[1::2], parts[::2]
        self.starts, self.ends = offsets[:-1:2], offsets[1::2]
        self.keys = list(map(spelling.WORD_KEYS.__getitem__, self.words))
        self._near_gene_cues: dict[int, set[tuple[str, ...]]] = {}

    def numbers(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word of a span of the text."""
        return bisect_left(self.starts, start), bisect_left(self.starts, end) - 1

    def surface(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]

    def is_called_a_gene(self, first: int, last: int) -> bool:
        """Whether these words stand anywhere in the text beside one such as "gene"."""
        size = last + 1 - first
        if size not in self._near_gene_cues:
            self._near_gene_cues[size] = {
                tuple(self.words[at : at + size])
                for cue in compress(count(), map(_GENE_CUES.__contains__, self.keys))
                for at in range(max(0, cue - size - 1), cue + 4)
            }
        return tuple(self.words[first : last + 1]) in self._near_gene_cues[size]


class Matcher:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._steps = Memo(self._step, 100_000)
        self._openings = Memo(self._opening, 100_000)

    def matches(self, words: Words, keys: Sequence[str]) -> list[Match]:
        """`keys` stand for the words; a term passes over a word whose key is empty."""
        found = []
        free = 0
        openings = list(map(self._openings.__getitem__, keys))
        for first in compress(count(), openings):
            if first < free:
                continue
            opening = openings[first]
            assert opening
            # Most words start no term with the word after them, and need no search.
            if keys[first + 1 : first + 2] and keys[first + 1][:_GLIMPSE] not in opening.next_words:
                if not opening.is_term:
                    continue
                match = self.longest(words, keys, first, first + 1)
            # In "drug-induced hypotension", the hypotension was not induced on purpose.
            elif keys[first] == _INDUCED and words.gaps[first] != " ":
                continue
            else:
                match = self.longest(words, keys, first, len(keys))
            if match:
                found.append(match)
                free = match.last + 1
        return found

    def meaning(self, key: str) -> Meaning | None:
        """What a whole term means, whatever its case."""
        step = self._steps[key]
        return step.plain if step else None

    def longest(self, words: Words, keys: Sequence[str], first: int, limit: int) -> Match | None:
        """The longest term from word `first` that ends before word `limit`."""
        best = None
        key, last, gaps = keys[first], first, words.gaps
        while step := self._steps[key]:
            meaning = _in_case(step, words, first, last) if step.cased else step.plain
            if meaning and ((gaps[first] and gaps[last + 1]) or _is_whole(words, first, last)):
                best = Match(first, last, meaning)
            last += 1
            while last < limit and not keys[last]:
                last += 1
            if last >= limit or not step.continues:
                break
            if not (_JOINING[gaps[last]] or (gaps[last] == ". " and key in _INITIALS)):
                break
            key += keys[last]
        return best

    def _opening(self, key: str) -> _Opening | None:
        step = self._steps[key] if key and key not in _FUNCTION_WORDS else None
        if not step:
            return None
        start, end = len(key), len(key) + _GLIMPSE
        glimpses = {longer[start:end] for longer in self._vocabulary.keys_from(key)}
        # A key may be shorter than a glimpse.
        glimpses |= {glimpse[:size] for glimpse in glimpses for size in range(_GLIMPSE)}
        return _Opening(bool(step.plain or step.cased), frozenset(glimpses))

    def _step(self, key: str) -> _Step | None:
        nearest = list(islice(self._vocabulary.keys_from(key), 2))
        if not nearest:
            return None
        continues = nearest != [key]
        senses = [sense for sense in self._vocabulary.senses(key) if sense.use != "lookup"]
        if not senses:
            return _PASSING if continues else None
        symbols: dict[str, Meaning] = {}
        genes: dict[str, Meaning] = {}
        for sense in senses:
            meanings = genes if sense.use == "gene" else symbols
            known = meanings.setdefault(sense.symbol, Meaning(doubtful=sense.use == "context"))
            if concept := self._vocabulary.concept(sense.id):
                shares = (*known.shares, float(sense.share))
                meanings[sense.symbol] = Meaning(
                    (*known.candidates, concept), shares, known.doubtful
                )
        plain = symbols.pop("", None)
        spelled = any(symbol.startswith("=") for symbol in symbols)
        return _Step(
            plain, symbols or _NONE, genes or _NONE, continues, bool(symbols or genes), spelled
        )


_NONE: Mapping[str, Meaning] = {}
_PASSING = _Step(None, _NONE, _NONE, True)


def _in_case(step: _Step, words: Words, first: int, last: int) -> Meaning | None:
    surface = words.surface(first, last)
    if step.spelled and (spelled := step.symbols.get(spelling.exactly(surface))):
        return spelled
    if surface.islower() and surface.isalpha():
        return step.plain
    symbol = spelling.symbol(surface)
    meaning = step.symbols.get(symbol)
    gene = step.genes.get(symbol)
    if not (meaning or gene):
        return step.plain
    # "Part 1" is not the gene PART1.
    if meaning and " " in surface and any(c.type == "gngm" for c in meaning.candidates):
        return step.plain
    # "SF-36" is not "SF".
    if words.gaps[last + 1] == "-" and "".join(words.words[last + 1 : last + 2]).isdigit():
        return None
    is_free = not meaning or meaning.doubtful
    # A text that once speaks of "the APC gene" means the gene by APC throughout.
    if gene and is_free and len(symbol) > 2 and words.is_called_a_gene(first, last):
        return gene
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
