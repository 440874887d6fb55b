"""Reduces a term to the key that its spellings share: case, plurals, hyphens, British forms."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from summarizer.tables import read_table

K = TypeVar("K")
V = TypeVar("V")

# Letters and digits part, so that IL6 is IL-6. A possessive or a loose accent stays with its word.
WORD = re.compile(r"([^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*(?:['’]s\b)?|\d+|\+)")
SUBSTITUENTS = frozenset(
    {"methyl", "dimethyl", "ethyl", "propyl", "butyl", "phenyl", "benzyl", "acetyl", "methylene"}
    | {"hydroxy", "methoxy", "deoxy", "chloro", "fluoro", "bromo", "nitro", "amino", "dihydro"}
)
# These join the next word, so that non-steroidal is nonsteroidal.
_PREFIXES = SUBSTITUENTS | frozenset(
    {"anti", "co", "extra", "hyper", "inter", "intra", "multi", "myo", "neo", "non", "oro", "peri"}
    | {"poly", "post", "pre", "re", "semi", "sub", "supra"}
)
SALTS = frozenset(
    salt
    for row in read_table(Path(__file__).parent / "tables/salts.tsv")
    for salt in row["salts"].split("|")
)
_GREEK = {"α": "alpha", "β": "beta", "ß": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon"}
_LETTERS = str.maketrans({**_GREEK, "κ": "kappa", "μ": "mu", "ω": "omega", "’": "'"})
_EQUIVALENTS = {
    variant: row["word"]
    for row in read_table(Path(__file__).parent / "tables/words.tsv")
    for variant in row["variants"].split("|")
}
_BRITISH = re.compile(
    r"ae(?=[a-z]{2})|oe(?:(?<=^oe)|(?<=^[cf]oe)|(?=a$)|(?=ic$)(?<=[hn]oe)|(?=dem)(?<!angioe))"
    r"|our(?<=[a-z]{6})|sulph|leuc(?=[oe])|is(?<=.....)(?=e$|ed$|ing|at)"
)
_AMERICAN = {"ae": "e", "oe": "e", "our": "or", "sulph": "sulf", "leuc": "leuk", "is": "iz"}
_ENDINGS = (
    *(("ss", "ss"), ("us", "us"), ("sis", "sis"), ("tis", "tis"), ("ies", "y"), ("sses", "ss")),
    *(("noses", "nosis"), ("boses", "bosis"), ("choses", "chosis"), ("roses", "rosis")),
    *(("stases", "stasis"), ("yses", "ysis"), ("theses", "thesis"), ("iruses", "irus")),
    *(("tuses", "tus"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("ae", "a"), ("s", "")),
)
_NAMED_BY_SYMBOL = re.compile(r"[A-Z]{3,7} (?:syndrome|disease)")
_LOWER_RUN = re.compile(r"[a-z]{4}")


class Memo(dict[K, V]):
    """A function's results as a mapping, which is faster than a call. It empties when full."""

    def __init__(self, function: Callable[[K], V], size: int = 200_000) -> None:
        self._function, self._size = function, size

    def __missing__(self, argument: K) -> V:
        if len(self) >= self._size:
            self.clear()
        self[argument] = result = self._function(argument)
        return result


def folded(text: str) -> str:
    """In lower case, without accents, and with Greek letters spelled out."""
    text = text.lower()
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text).translate(_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _word_key(word: str) -> str:
    if len(word) == 3 and word[-1] == "s" and word[:2].isupper():
        word = word[:2]
    word = folded(word).removesuffix("'s")
    if word in _PREFIXES:
        return word
    if len(word) > 3 and word not in _EQUIVALENTS:
        word = _BRITISH.sub(_american, _singular(word))
    # A combining form joins the next word too: thrombo-embolism.
    return word if len(word) > 3 and word[-1] == "o" else _EQUIVALENTS.get(word, word) + " "


def _american(british: re.Match[str]) -> str:
    return _AMERICAN[british[0]]


def _singular(word: str) -> str:
    if word.endswith(("s", "ae")):
        for plural, singular in _ENDINGS:
            if word.endswith(plural):
                return word.removesuffix(plural) + singular
    return word


WORD_KEYS = Memo(_word_key)


def key(term: str) -> str:
    """The keys of a term's words, each but a prefix ending in a space."""
    return "".join(map(WORD_KEYS.__getitem__, WORD.findall(term)))


def is_symbol(term: str) -> bool:
    """Whether a term is an abbreviation or code, whose case matters: AIDS, HbA1c, Na."""
    if _LOWER_RUN.search(term) or term.islower():
        return bool(_NAMED_BY_SYMBOL.fullmatch(term))
    letters = sum(map(str.isalpha, term))
    return letters <= 2 or (letters <= 8 and not (term.istitle() and term.isalpha()))


def symbol(term: str) -> str:
    """A symbol without its punctuation or plural, in its own case."""
    letters = "".join(WORD.findall(term)).removesuffix("'s").removesuffix("’s")
    return letters.removesuffix("s") if len(letters) > 2 else letters


def as_typed(term: str) -> str:
    """Folded, with single spaces for punctuation. Unlike a key, its start can be typed."""
    return " ".join(WORD.findall(folded(term).replace("'s", "")))


def exactly(term: str) -> str:
    """Stands in for a symbol where spelling alone parts two headings: Insulin and Insulins."""
    return f"={as_typed(term)}"
