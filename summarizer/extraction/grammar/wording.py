"""A sentence as a plain row of words, for where its tree says too little."""

from collections.abc import Sequence

from summarizer.extraction.grammar.lexicon import (
    FIRST_MARK,
    LAST_MARK,
    NAMES,
    PATH_CODES,
    WORDS,
    kind_of,
)
from summarizer.records import Mention
from summarizer.vocabulary.spelling import Memo

STEM = 6
_MENTION = "@"
_IN_A_LIST = frozenset({",", "and", "or", "/", "(", ")", "0"})


def _stem(token: str) -> str:
    if FIRST_MARK <= ord(token[0]) <= LAST_MARK:
        return _MENTION
    word = token.lstrip("-")
    tag = WORDS[word].tag if word in WORDS else ""
    return "0" if word[0].isdigit() or tag in ("#", "u") else word[:STEM]


_STEMS: Memo[str, str] = Memo(_stem)


class Wording:
    """Each word is its stem, a quantity is `0`, and a concept is its kind, such as `<drug>`.

    A list of one kind is one word, so that all its members have the same neighbours. `positions`
    gives a mention's word by where the mention starts.
    """

    __slots__ = ("positions", "stems", "words")

    def __init__(self, tokens: Sequence[str], mentions: Sequence[Mention]) -> None:
        words: list[str] = []
        self.positions: dict[int, int] = {}
        remaining = iter(mentions)
        last = -1
        for stem in map(_STEMS.__getitem__, tokens):
            if stem == _MENTION:
                mention = next(remaining)
                word = f"<{NAMES[PATH_CODES[kind_of(mention.concept)]]}>"
                if last >= 0 and words[last] == word and _IN_A_LIST.issuperset(words[last + 1 :]):
                    del words[last:]
                self.positions[mention.start] = last = len(words)
                words.append(word)
            elif stem != "0" or words[-1:] != ["0"]:
                words.append(stem)
        self.words = words
        self.stems = frozenset(words)
