"""An article on its way to a digest."""

from dataclasses import dataclass
from typing import NamedTuple

from summarizer.records import Article, Concept, Mention, Part


class BodySentence(NamedTuple):
    """`paragraph` indexes the article's paragraphs; mentions' offsets index `text`."""

    text: str
    paragraph: int
    part: Part = ""
    mentions: tuple[Mention, ...] = ()

    @property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True, slots=True)
class Document:
    """An article split into sentences and mapped to concepts."""

    article: Article
    sentences: tuple[BodySentence, ...]
    title_concepts: frozenset[str]
    abbreviations: dict[str, str]


class Cluster(NamedTuple):
    """Concept ids. `members` includes `hubs`, which are most salient first."""

    hubs: tuple[str, ...]
    members: frozenset[str]


class Topic(NamedTuple):
    """A cluster as a reader sees it: its hub concepts, and the sentences that vote for it."""

    hubs: tuple[Concept, ...]
    sentences: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Digest:
    """`ranking` indexes the document's sentences, best first, so any length can be cut from it."""

    document: Document
    ranking: tuple[int, ...]
    topics: tuple[Topic, ...] = ()
