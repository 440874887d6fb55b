"""The kinds of population: a group such as children, a condition, or a condition's subtype."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from summarizer.queries.names import names, plain
from summarizer.queries.terms import all_of, any_of, naming, phrase, phrases
from summarizer.records import Concept, Paper
from summarizer.summary.seeds import counts_under
from summarizer.tables import read_table
from summarizer.vocabulary import Vocabulary, spelling
from summarizer.vocabulary.type_groups import CONDITION, INTERVENTION

Span = tuple[int, int]

_TABLES = Path(__file__).parents[1] / "tables"
# Words that may part a qualifier from its condition, as in "severe uncontrolled asthma".
_GAP = 2
_REACH = 70
_GROWN = 18
_SUBTYPE_NAMES = 2


@dataclass(frozen=True)
class Population:
    """People who are described by some words. Its kinds know more ways to find them."""

    name: str

    def spans(self, paper: Paper, text: str) -> list[Span]:
        """Where the paper's `text`, in lower case, names them."""
        pattern = rf"\b{_loosely(self.name.removesuffix('s'))}s?\b"
        return [found.span() for found in re.finditer(pattern, text)]

    def clause(self, library: bool = False) -> str:
        """The part of a query that finds papers on them."""
        return phrase(plain(self.name), library)


@dataclass(frozen=True)
class Group(Population):
    """A row of `populations.tsv`."""

    typed: tuple[str, ...]
    written: re.Pattern[str]
    ages: tuple[float, ...]
    headings: tuple[str, ...]
    words: tuple[str, ...]
    untried: bool

    def spans(self, paper: Paper, text: str) -> list[Span]:
        return [found.span() for found in self.written.finditer(text)]

    def clause(self, library: bool = False) -> str:
        if not self.words:
            # Papers on adults seldom say so, and so it is those on children alone that are known.
            return ""
        indexed = [] if library else [f'"{heading}"[mh]' for heading in self.headings]
        if indexed and self.ages:
            # MeSH gives a heading for each age that anyone had: most trials of adults have Aged.
            others = "Middle Aged" if self.ages[0] > _GROWN else "Adult"
            indexed = [f'({any_of(indexed)} NOT "{others}"[mh])']
        return any_of([*indexed, *phrases(self.words, library)])


@dataclass(frozen=True)
class Patients(Population):
    """Those with a condition, or after a procedure. Each of `qualifiers` lists its wordings."""

    concept: Concept
    vocabulary: Vocabulary
    qualifiers: tuple[tuple[str, ...], ...] = ()

    def spans(self, paper: Paper, text: str) -> list[Span]:
        found = [
            (mention.start, mention.end)
            for mention in paper.mentions
            if counts_under(mention.concept, self.concept, self.vocabulary)
        ]
        broader, written = _DEFINITIONS.get(self.concept.id, ("", None))
        if written and any(mention.concept.id == broader for mention in paper.mentions):
            found += [match.span() for match in written.finditer(text)]
        for wordings in self.qualifiers:
            found = list(_qualified(found, wordings, text))
        return found

    def clause(self, library: bool = False) -> str:
        if not self.qualifiers:
            return naming(self.concept, self.vocabulary, library, self.name)
        if library or len(self.qualifiers) > 1:
            qualified = (any_of(phrases(wordings, library)) for wordings in self.qualifiers)
            return all_of(naming(self.concept, self.vocabulary, library), *qualified)
        # "Resistant" finds "drug-resistant" too.
        [wordings] = self.qualifiers
        words = [word for word in wordings if word.partition("-")[2] not in wordings]
        pairs = product(words, names(self.concept)[:_SUBTYPE_NAMES])
        return any_of(phrase(f"{word} {name}", gap=_GAP) for word, name in pairs)


def _group(row: Mapping[str, str]) -> Group:
    typed, headings, words = (
        tuple(filter(None, row[column].split("|"))) for column in ("typed", "headings", "words")
    )
    written = re.compile(rf"\b(?:{row['written']})\b")
    ages = tuple(map(float, filter(None, row["ages"].split("-"))))
    return Group(row["name"], typed, written, ages, headings, words, bool(row["untried"]))


GROUPS = {row["name"]: _group(row) for row in read_table(_TABLES / "populations.tsv")}
GROUPS_BY_KEY = {
    spelling.key(words): group for group in GROUPS.values() for words in (group.name, *group.typed)
}
_DEFINITIONS = {
    row["id"]: (row["broader"], re.compile(row["written"]))
    for row in read_table(_TABLES / "definitions.tsv")
}
QUALIFIERS = {
    spelling.key(word): tuple(row["words"].split("|"))
    for row in read_table(_TABLES / "qualifiers.tsv")
    for word in row["words"].split("|")
}


def population(words: str, vocabulary: Vocabulary) -> Population:
    """A group's name, a condition with any words that narrow it, or any other words."""
    words = " ".join(words.split())
    if group := GROUPS_BY_KEY.get(spelling.key(words)):
        return group
    whole = vocabulary.concept(words) or _condition(words, vocabulary)
    for qualifiers, rest in _qualifiers(spelling.WORD.findall(words)):
        broader = _condition(rest, vocabulary)
        if broader and not (whole and is_own_concept(whole, broader, qualifiers[0])):
            return Patients(words, broader, vocabulary, qualifiers)
    if whole:
        return Patients(whole.name if words == whole.id else words, whole, vocabulary)
    each = words.split()
    for count in range(1, len(each)):
        if broader := _condition(" ".join(each[count:]), vocabulary):
            own = tuple(QUALIFIERS.get(spelling.key(word), (plain(word),)) for word in each[:count])
            return Patients(words, broader, vocabulary, own)
    return Population(words)


def is_own_concept(whole: Concept, rest: Concept, first_words: Sequence[str]) -> bool:
    """Whether a name's first word is part of it, and does not merely narrow the `rest`.

    Chronic pain has a heading. Chronic migraine is filed under migraine, and an ontology's rare
    subtypes are not found in abstracts as often as their words are.
    """
    if whole == rest:
        return any(word in whole.name.lower() for word in first_words)
    return whole.id.startswith("MESH:D")


def _condition(name: str, vocabulary: Vocabulary) -> Concept | None:
    return next((c for c in vocabulary.lookup(name) if c.type in CONDITION | INTERVENTION), None)


def _qualifiers(words: Sequence[str]) -> Iterator[tuple[tuple[tuple[str, ...], ...], str]]:
    """Each way to take qualifiers off the front, the fewest first, with what is left."""
    for count in range(len(words) - 1, 0, -1):
        if wordings := QUALIFIERS.get(spelling.key(" ".join(words[:count]))):
            yield (wordings,), " ".join(words[count:])
            for more, rest in _qualifiers(words[count:]):
                yield (wordings, *more), rest
            return


def _qualified(spans: Sequence[Span], wordings: Sequence[str], text: str) -> Iterator[Span]:
    # The insulin-resistant do not have resistant hypertension.
    either = rf"(?<!\w-)\b(?:{'|'.join(map(_loosely, wordings))})\b"
    between = (
        rf"(?:[ ,-]+(?!(?:in|with|for|of|on|nor|treatment|therapy)\b)[\w']+){{0,{_GAP}}}[ ,-]+"
    )
    before, within = re.compile(rf"{either}{between}$"), re.compile(either)
    after = re.compile(rf" (?:that (?:is|was) )?{either} to ")
    for start, end in spans:
        if found := before.search(text, max(0, start - _REACH), start):
            yield found.start(), end
        elif within.search(text, start, end) or after.match(text, end):
            yield start, end


def _loosely(words: str) -> str:
    return r"[\s-]?".join(map(re.escape, re.split(r"[\s-]+", words.lower())))
