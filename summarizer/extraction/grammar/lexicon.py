"""Word classes, cues and argument kinds.

Each cue and kind has a one-character code, so that the path between two concepts is a short
string and a rule is a regular expression over it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count, pairwise, product
from pathlib import Path
from typing import NamedTuple

from summarizer.records import Concept
from summarizer.tables import read_table

TABLES = Path(__file__).parents[1] / "tables"
HEDGED, QUESTION, DOUBT = 1, 2, 4
# While a sentence is cut up, each mention is one character of the private-use area.
FIRST_MARK, LAST_MARK = 0xE000, 0xF8FF

_WORD_ROWS = read_table(TABLES / "words.tsv")
_KIND_ROWS = read_table(TABLES / "kinds.tsv")
_MOODS = {"MAY": HEDGED, "WHETHER": QUESTION, "DOUBT": DOUBT}
# What the parser adds to a path; docs/extraction.md explains each.
_STRUCTURE = ["up", "joined", "aka", "colon", "number"]
_CUES = [cue for row in _WORD_ROWS for cue in row["cues"].split() if cue not in _MOODS]
_NAMES = dict.fromkeys([*(row["kind"] for row in _KIND_ROWS), *_STRUCTURE, *_CUES])

CODES = {name: chr(0x80 + index) for index, name in enumerate(_NAMES)}
NAMES = {code: name for name, code in CODES.items()}
FAMILIES = {CODES[row["kind"]]: row["family"] for row in _KIND_ROWS} | {CODES["placebo"]: "agent"}
PATH_CODES = {CODES[row["kind"]]: CODES[row["cue"] or row["kind"]] for row in _KIND_ROWS}
_KINDS = {
    member: CODES[row["kind"]] * (row["kind"] != "none")
    for row in _KIND_ROWS
    for member in row["members"].split()
}

# One letter a word class, so that a sentence's classes can be searched as a string.
_TAGS = {
    "adjective": "j",
    "adverb": "r",
    "article": "A",
    "be": "b",
    "both": "a",
    "conjunction": "c",
    "contrast": "k",
    "determiner": "d",
    "example": "z",
    "finite": "v",
    "gerund": "g",
    "have": "h",
    "ignored": "",
    "linking": "I",
    "modal": "x",
    "noun": "n",
    "number": "#",
    "participle": "q",
    "past": "e",
    "preposition": "p",
    "pronoun": "i",
    "relative": "w",
    "subordinator": "s",
    "that": "T",
    "to": "t",
    "unit": "u",
    "verb": "v",
}
# Guesses for other words. Context later settles S (noun or verb) and y (adjective or gerund).
_ENDINGS = (
    ("", ("ly",)),
    ("e", ("ed",)),
    ("y", ("ing",)),
    ("v", ("izes", "ises", "ifies")),
    ("n", ("ss", "us", "is")),
    ("S", ("s",)),
    ("j", ("al", "ic", "ive", "ous", "ary", "able", "ible", "ular", "ant")),
)


class Word(NamedTuple):
    tag: str
    codes: str = ""
    mood: int = 0


_IGNORED = Word("")


def _inflect(word: str, word_class: str) -> Iterator[tuple[str, str]]:
    """Each form of a word with its tag. Forms that English lacks are harmless."""
    tag = _TAGS[word_class]
    yield word, tag
    if word_class not in ("noun", "verb", "both"):
        return
    stem = word[:-1] + "i" if word[-1] == "y" and word[-2] not in "aeiou" else word
    yield stem + ("es" if stem.endswith(("i", "s", "x", "sh", "ch", "go")) else "s"), tag
    if word_class != "noun":
        for doubled in ("", word[-1]):
            yield stem.removesuffix("e") + doubled + "ed", "e"
            yield word.removesuffix("e") + doubled + "ing", "g"


def _read_words() -> dict[str, Word]:
    listed = {mark: Word(mark) for mark in ",;:()"}
    inflected: dict[str, Word] = {}
    for row in _WORD_ROWS:
        cues = row["cues"].split()
        codes = "".join(CODES[cue] for cue in cues if cue not in _MOODS)
        mood = sum(_MOODS.get(cue, 0) for cue in cues)
        for lemma in row["words"].split(", "):
            for form, tag in _inflect(lemma, row["class"]):
                forms = listed if form == lemma else inflected
                forms[form] = forms[form.replace("iz", "is")] = Word(tag, codes, mood)
    return inflected | listed


WORDS = _read_words()
# The first two tokens of each entry that has several, with the length of the longest.
_PHRASES = {
    (first + parts[0], second + parts[1]): len(parts)
    for parts in sorted((entry.split() for entry in WORDS if " " in entry), key=len)
    for first, second in product(("", "-"), repeat=2)
}


def look_up(tokens: list[str]) -> list[Word]:
    """The words that matter among these tokens, with each phrase of the table as one."""
    words = list(map(_word, tokens))
    resume = 0
    for start in compress(count(), map(_PHRASES.__contains__, pairwise(tokens))):
        parts = tokens[start : start + _PHRASES[tokens[start], tokens[start + 1]]]
        while start >= resume and len(parts) > 1:
            if entry := WORDS.get(" ".join(parts).replace("-", "")):
                resume = start + len(parts)
                words[start:resume] = [entry, *[_IGNORED] * (len(parts) - 1)]
            parts.pop()
    return [word for word in words if word.tag]


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> Word:
    """A token's entry, or a guess. After a hyphen ("drug-induced") a word is a modifier."""
    if token in WORDS:
        return WORDS[token]
    if FIRST_MARK <= ord(token[0]) <= LAST_MARK:
        return Word("m")
    if token[0] == "-":
        word = _word(token[1:])
        return word if word.tag in "#u" else Word("-", word.codes * (word.tag in "nejgaqISy"))
    if token[0].isdigit():
        return Word("#")
    guesses = (tag for tag, endings in _ENDINGS if len(token) > 4 and token.endswith(endings))
    return Word(next(guesses, "n"))


def kind_of(concept: Concept) -> str:
    """The code of the concept's kind, or nothing if it is never an argument."""
    return _KINDS.get(concept.id, _KINDS.get(concept.type, ""))
