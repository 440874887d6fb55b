"""Splits an article into sentences and maps it to concepts (section 4.1)."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from summarizer.digest.headings import part_of
from summarizer.digest.records import Article, BodySentence, Document
from summarizer.extraction.linking import Linker
from summarizer.extraction.sentences import split_sentences
from summarizer.records import Mention

GENERAL_TYPES = frozenset("qnco qlco tmco ftcn idcn inpr menp spco lang".split())


def identify_concepts(article: Article, linker: Linker) -> Document:
    """The article is linked whole, so that its abbreviations and senses hold throughout."""
    sentences = split_article(article)
    texts = [article.title, *(sentence.text for sentence in sentences)]
    whole = "\n".join(texts)
    specific = [m for m in linker.link(whole) if m.concept.type not in GENERAL_TYPES]
    in_title, *in_body = _by_line(specific, texts)
    return Document(
        article,
        tuple(s._replace(mentions=tuple(m)) for s, m in zip(sentences, in_body, strict=True)),
        title_concepts=frozenset(mention.concept.id for mention in in_title),
        abbreviations={},
    )


def split_article(article: Article) -> list[BodySentence]:
    return [
        BodySentence(paragraph.text[start:end], number, part_of(paragraph.headings))
        for number, paragraph in enumerate(article.paragraphs)
        for start, end in split_sentences(paragraph.text)
    ]


def _by_line(mentions: Sequence[Mention], lines: Sequence[str]) -> list[list[Mention]]:
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    found: list[list[Mention]] = [[] for _ in lines]
    for concept, start, end in mentions:
        line = bisect_right(starts, start) - 1
        if end < starts[line + 1]:
            found[line].append(Mention(concept, start - starts[line], end - starts[line]))
    return found
