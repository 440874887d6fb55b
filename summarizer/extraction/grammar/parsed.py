"""What is known of a sentence before any pair in it is looked at."""

from collections.abc import Sequence
from functools import cached_property

from summarizer.extraction.grammar import masking
from summarizer.extraction.grammar.phrases import phrases
from summarizer.extraction.grammar.wording import Wording
from summarizer.records import Mention, Sentence


class Parsed:
    """A sentence as phrases, and as a row of words for the few proposals that need it."""

    def __init__(self, sentence: Sentence, mentions: Sequence[Mention]) -> None:
        self.sentence = sentence
        self._tokens, self._mentions = masking.tokens(sentence, mentions)
        self.phrases = phrases(self._tokens, self._mentions)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self._tokens, self._mentions)
