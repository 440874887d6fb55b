"""Links the words of a document to concepts."""

from summarizer.extraction.matching import Matcher
from summarizer.records import Mention
from summarizer.vocabulary import Vocabulary


class Linker:
    def __init__(self, vocabulary: Vocabulary, wsd: str = "w2w") -> None:
        self._matcher = Matcher(vocabulary)
        self.version = f"{vocabulary.version}-{wsd}"

    def link(self, text: str) -> list[Mention]:
        found = self._matcher.matches(text)
        return [Mention(m.candidates[0], m.start, m.end) for m in found if m.candidates]
