"""Finds the word that a misspelled one was meant to be."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from summarizer.questions.lexicon import TABLES, Meaning, is_name, meaning_of
from summarizer.vocabulary import Vocabulary, spelling

WORDS = TABLES / "words.tsv"
_MOST_UNKNOWN = 6
_NEIGHBOURS = 2
# A short word is a slip of the finger from too many others: never, fever.
_SHORTEST = 4
_SHORTEST_ALONE = 5
_SHORTEST_BESIDE_A_CONCEPT = 6
_SHORTEST_FOR_TWO_SLIPS = 8
_LONGEST = 30
_LIKENESS = 0.8
_ENDINGS = ("", "s", "ly")
_OPPOSITES = ("hyper", "hypo")


class Correction(NamedTuple):
    """`place` counts words. `rival` is another word that is just as near."""

    place: int
    typed: str
    meant: str
    rival: str = ""

    @property
    def note(self) -> str:
        rival = f"; if you meant {self.rival}, ask again" if self.rival else ""
        return f"“{self.typed}” was read as {self.meant}{rival}"


class _Guess(NamedTuple):
    """Ordered best first: one that completes a longer name, then the nearer, then the commoner."""

    shortness: int
    slips: int
    rarity: int
    place: int
    word: str
    meaning: Meaning


def best_correction(
    words: Sequence[str], unknown: Sequence[int], has_concept: bool, vocabulary: Vocabulary
) -> Correction | None:
    """Of the `unknown` words, given by place, the one with the most convincing correction."""
    places = [p for p in unknown if _may_be_misspelled(words[p])][:_MOST_UNKNOWN]
    guesses = [g for place in places for g in _guesses(words, place, has_concept, vocabulary)]
    if not guesses:
        return None
    best, *others = sorted(guesses, key=lambda guess: guess[:5])
    rivals = (
        other.word
        for other in others
        if (other[:2], other.place) == (best[:2], best.place) and other.meaning != best.meaning
    )
    return Correction(best.place, words[best.place], best.word, next(rivals, ""))


def _may_be_misspelled(word: str) -> bool:
    return word.isascii() and _SHORTEST <= len(word) <= _LONGEST and not word.isdecimal()


def _is_word(word: str) -> bool:
    stems = {word.removesuffix(ending) for ending in _ENDINGS}
    return not _words().isdisjoint(stems)


@cache
def _words() -> frozenset[str]:
    return frozenset(WORDS.read_text(encoding="utf-8").splitlines())


def _guesses(
    words: Sequence[str], place: int, has_concept: bool, vocabulary: Vocabulary
) -> Iterator[_Guess]:
    typed = words[place].lower()
    shortest = _SHORTEST_BESIDE_A_CONCEPT if has_concept else _SHORTEST_ALONE
    # A real word is changed only to complete a name, as in "heard failure".
    may_stand_alone = len(typed) >= shortest and not _is_word(typed)
    windows = [
        (words[first:place], words[place + 1 : last + 1])
        for first in range(max(0, place - _NEIGHBOURS), place + 1)
        for last in range(place, min(len(words), place + _NEIGHBOURS + 1))
        if first < last or may_stand_alone
    ]
    keys = [(spelling.key(" ".join(a)), spelling.key(" ".join(b))) for a, b in windows]
    for word, slips in _near(typed, vocabulary).items():
        key = spelling.key(word)
        # One letter for another turns many a short word into another: strike, stroke.
        is_swap = len(word) == len(typed) == shortest and sorted(word) != sorted(typed)
        for (before, after), (start, end) in zip(windows, keys, strict=True):
            is_doubtful = is_swap and has_concept and not (before or after)
            if not is_doubtful and is_name(start + key + end, vocabulary):
                meaning = meaning_of([*before, word, *after], vocabulary)
                length = len(before) + 1 + len(after)
                if meaning and _is_likely(typed, word, length, meaning, vocabulary):
                    seen = vocabulary.citations(meaning.concept.id) if meaning.concept else 0
                    # "Diabetes" is as near to "diabetis" as "diabetic" is, and is the name.
                    named = bool(meaning.concept and word in meaning.concept.name.lower())
                    yield _Guess(-length, slips, -seen - named, place, word, meaning)


def _is_likely(
    typed: str, word: str, length: int, meaning: Meaning, vocabulary: Vocabulary
) -> bool:
    if not meaning.concept:
        return len(word) > _SHORTEST_BESIDE_A_CONCEPT and word[0] == typed[0]
    id = meaning.concept.id
    is_disease = meaning.kind == "condition" and id.startswith("MESH:D")
    is_known = vocabulary.citations(id) or vocabulary.drug_class(id) or is_disease
    return bool(is_known) and (length > 1 or word[0] == typed[0] or len(word) > len(typed) > 6)


def _near(typed: str, vocabulary: Vocabulary) -> dict[str, int]:
    """Words with how many slips away they are."""
    near = dict.fromkeys(_one_slip(typed), 1)
    if len(typed) >= _SHORTEST_FOR_TWO_SLIPS:
        alike = [w for w in _first_words(typed[0], vocabulary) if abs(len(w) - len(typed)) <= 2]
        for word in get_close_matches(typed, alike, cutoff=_LIKENESS):
            opposed = all(any(w.startswith(start) for w in (word, typed)) for start in _OPPOSITES)
            if not opposed and not near.keys().isdisjoint(_one_slip(word)):
                near.setdefault(word, 2)
    near.pop(typed, None)
    return near


def _one_slip(word: str) -> Iterator[str]:
    """A letter left out, swapped with the next, mistyped or added."""
    for place in range(len(word) + 1):
        start, rest = word[:place], word[place:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        for letter in ascii_lowercase:
            yield start + letter + rest[1:]
            yield start + letter + rest


@lru_cache(maxsize=32)
def _first_words(letter: str, vocabulary: Vocabulary) -> list[str]:
    return sorted({name.partition(" ")[0] for name in vocabulary.common_names(letter)})
