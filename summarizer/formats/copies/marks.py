"""What identifies a paper, reduced to what its copies in different databases share."""

import hashlib
import re
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal, NamedTuple

from summarizer.records import Citation
from summarizer.tables import read_table
from summarizer.vocabulary.spelling import folded

Sign = Literal["PMID", "DOI", "title"]

_HERE = Path(__file__).parent
_NOTICES = [
    (row["kind"], set(row["types"].split("|")), re.compile(row["title"]))
    for row in read_table(_HERE / "notices.tsv")
]
_GENERIC = {w for row in read_table(_HERE / "generic_words.tsv") for w in row["words"].split()}
_WORD = re.compile(r"[^\W\d_]+|\d+")
# What one database adds to a title and another does not: "RETRACTED:", Ovid's "[Review] [45 refs]".
_ADDED = re.compile(
    r"^\[?(?:retracted|withdrawn)(?: article)? ?[:\]]|\(retracted article\. see .*"
    r"|(?<=[.?\]]) ?(?:\[[^\[\]]*\][ .]*)+$"
)
_INITIALS = re.compile(r"(?:[A-Z]\.?-? ?){1,4}|Jr\.?|Sr\.?|\d(?:nd|rd|th)")
_OPENING_LETTERS = 120
_FEWEST_LETTERS = 30
# Fewer words than this name a subject, as in "Migraine in children", and many papers share them.
_FEWEST_WORDS = 3


class Marks(NamedTuple):
    """Unknown parts are empty. `opening` is the abstract's; `notice` is a kind in `notices.tsv`."""

    doi: str
    title: str
    year: int | None
    author: str
    opening: str
    notice: str
    translated: bool

    def hashes(self) -> list[tuple[int, Sign]]:
        """Copies share one of these, so that finding them takes no comparing of all with all."""
        words = self.title.split()
        letters = "".join(words)
        telling = len(words) >= _FEWEST_WORDS and not _GENERIC.issuperset(words)
        keys: list[tuple[object, Sign]] = [
            (self.doi, "DOI"),
            (telling and self.year and self.author and (letters, self.year, self.author), "title"),
            (letters and self.opening and (letters, self.opening), "title"),
        ]
        return [(_hashed(key), sign) for key, sign in keys if key]

    def agrees(self, other: "Marks", sign: Sign) -> bool:
        """Whether records that share a key are one paper."""
        if self.notice != other.notice:
            return False
        if sign == "title":
            pairs = (self.doi, other.doi), (self.year, other.year), (self.author, other.author)
            return all(one == another or not (one and another) for one, another in pairs)
        # A meeting's abstracts may all have the DOI of their supplement.
        if self.opening and self.opening == other.opening and self.author == other.author != "":
            return True
        if (self.translated or other.translated) and self.author == other.author != "":
            return True
        return _alike(self.title.split(), other.title.split())

    def filled(self, other: "Marks") -> "Marks":
        return Marks._make(mine or theirs for mine, theirs in zip(self, other, strict=True))


def marks_of(citation: Citation) -> Marks:
    title = folded(citation.title[:1000])
    types = set(citation.publication_types)
    kinds = (kind for kind, named, sign in _NOTICES if types & named or sign.search(title))
    # Without labels, which databases set differently.
    start = " ".join(section.text[:200] for section in citation.abstract[:4])[:200]
    opening = "".join(_WORD.findall(folded(start)))[:_OPENING_LETTERS]
    return Marks(
        doi=citation.doi.lower(),
        title=" ".join(_WORD.findall(_ADDED.sub("", title))),
        year=citation.year,
        author=_surname(citation.authors[0]) if citation.authors else "",
        opening=opening if len(opening) >= _FEWEST_LETTERS else "",
        notice=next(kinds, ""),
        translated=title[:1] == "[" or citation.language[:2].lower() not in ("", "en"),
    )


def _surname(author: str) -> str:
    """Its last word, the same in "van der Lark AB", "Van Der Lark, Ann" and "Ann van der Lark"."""
    words = author.partition(",")[0].split()
    while len(words) > 1 and "," not in author and _INITIALS.fullmatch(words[-1]):
        words.pop()
    parts = _WORD.findall(folded(" ".join(words)).replace("'", ""))
    return str(parts[-1]) if parts and parts[-1] != "anonymous" else ""


def _alike(one: list[str], other: list[str]) -> bool:
    """One title may add words, such as a subtitle, or spell them otherwise; it may not swap any."""
    shorter, longer = sorted((one, other), key=len)
    if "".join(shorter) in "".join(longer) and len(shorter) >= _FEWEST_WORDS:
        return True
    extra = set(longer) - set(shorter)
    return all(
        word.isalpha() and any(_respelt(word, another) for another in extra)
        for word in set(shorter) - set(longer)
    )


def _respelt(word: str, other: str) -> bool:
    """As "randomised" is "randomized"; "hypertension" is not "hypotension"."""
    if min(len(word), len(other)) < 5 or word[0] != other[0]:
        return False
    same = sum(block.size for block in SequenceMatcher(None, word, other).get_matching_blocks())
    return max(len(word), len(other)) - same <= 1


def _hashed(key: object) -> int:
    digest = hashlib.blake2b(repr(key).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)
